"""What the table page asks of its scorer, as JSON in and JSON out.

The server and the browser app both run this, so it imports nothing but NumPy and sheetscan's
rules and reader. `static/table/types.d.ts` describes the JSON.
"""
