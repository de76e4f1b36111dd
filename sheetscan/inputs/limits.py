"""The most that one file may hold. All but the count of sheets are checked before decoding."""

FILE_BYTES = 500_000_000
PHOTO_PIXELS = 260_000_000
"""For baseline JPEG and HEIC, in which phones save up to 200 megapixels."""
PIXELS = 150_000_000
"""For the other formats. An A4 page scanned at 1200 dpi has 139 million."""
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
