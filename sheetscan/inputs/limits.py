"""The most that one file may hold or cost."""

FILE_BYTES = 500_000_000
PHOTO_PIXELS = 260_000_000
"""For baseline JPEG and HEIC, in which phones save up to 200 megapixels."""
PIXELS = 150_000_000
"""For the other formats. An A4 page scanned at 1200 dpi has 139 million."""
JPEG_SCANS = 100
"""Each is a pass over the whole picture, and may take ten bytes. Programs write up to 20."""
PAGES = 3000
PAGE_POINTS = 14_400
"""The longer side of a PDF page: 200 inches, the most that PDF readers commonly accept."""
PAGE_SECONDS = 15
PAGE_MEMORY = 2_000_000_000
"""Processor time and bytes, to decode one page of anything but a phone's photo."""
LOST_PAGES = 2
"""When so many have passed those limits or crashed, the rest of the document is given up."""
ARCHIVE_FILES = 20_000
ARCHIVE_BYTES = 20_000_000_000
ARCHIVE_GROWTH = 50
ARCHIVE_SLACK_BYTES = 250_000_000
"""Photos hardly shrink in a ZIP file, so one may unpack to GROWTH times its size, plus this."""
SHEETS_PER_PICTURE = 24
UPLOAD_BYTES = 60_000_000
UPLOAD_PAGES = 50
