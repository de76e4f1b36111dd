"""What the networks' outputs mean. A change here needs retrained models."""

from sheetscan.rules.boxes import COLOURS

LOCATOR_STRIDE = 8
LOCATOR_MULTIPLE = 64  # of the sides of its view
LOCATOR_FRAME = (4, 2)  # a frame's width and height in its votes

FINDER_STRIDE = 4
BOX_KINDS = ("number", "lock", "circle", "penalty", "total", "extra")
TOTAL_FIELDS = (*COLOURS, "bonus", "penalties", "total")
FINDER_KIND = slice(0, 6)
FINDER_OFFSET = slice(6, 8)
FINDER_LOG_SIZE = slice(8, 10)
FINDER_ROW = slice(10, 14)
FINDER_FIELD = slice(14, 21)
FINDER_SIZE_UNIT = 16

PRINTED = ("nothing", "lock", *map(str, range(2, 17)))
CELL_COLOURS = (*COLOURS, "none")
DECORATIONS = ("none", "ring", "frame", "symbol")
READER_STATE = slice(0, 3)  # empty, marked, blacked out
READER_HIDDEN = 3
READER_LOG_BLUR = 4
READER_PRINTED = slice(5, 22)
READER_COLOUR = slice(22, 27)
READER_DECORATION = slice(27, 31)
READER_BLUR_UNIT = 0.03
READER_CONTEXT = 48

# Index 0 is the blank of connectionist temporal classification; "#" is a struck-out field.
WRITING = "_0123456789-#"
