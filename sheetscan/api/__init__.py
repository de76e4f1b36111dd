"""The Python API. `sheetscan/__init__.py` lists what is public. Heavy imports wait for a call."""
