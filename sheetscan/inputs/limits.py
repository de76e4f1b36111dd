"""The most that one file may hold. All but the count of sheets are checked before decoding."""

FILE_BYTES = 500_000_000
JPEG_PIXELS = 260_000_000
"""A baseline JPEG can be decoded at an eighth of its size, so it may be larger than the rest."""
PIXELS = 70_000_000
PAGES = 3000
PAGE_POINTS = 14_400
"""The longer side of a PDF page: 200 inches, the most that PDF readers commonly accept."""
ARCHIVE_FILES = 20_000
ARCHIVE_BYTES = 20_000_000_000
ARCHIVE_GROWTH = 50
ARCHIVE_SLACK_BYTES = 250_000_000
"""Photos hardly shrink in a ZIP file, so one may unpack to GROWTH times its size, plus this."""
SHEETS_PER_PICTURE = 24
UPLOAD_BYTES = 60_000_000
UPLOAD_PAGES = 50
