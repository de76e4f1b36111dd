"""What the networks' outputs mean. A change here needs retrained weights."""

from sheetscan.rules.boxes import COLOURS

LOCATOR_STRIDE = 8
LOCATOR_MULTIPLE = 64  # of the sides of its view
LOCATOR_FRAME = (4, 2)  # a frame's width and height in its votes

FINDER_STRIDE = 4
BOX_KINDS = ("number", "lock", "circle", "penalty", "total", "extra", "small", "label")
TOTAL_FIELDS = (*COLOURS, "bonus", "penalties", "total")
FINDER_KIND = slice(0, 8)
FINDER_OFFSET = slice(8, 10)
FINDER_LOG_SIZE = slice(10, 12)
FINDER_ROW = slice(12, 16)  # counted from the top
FINDER_FIELD = slice(16, 23)
FINDER_SIZE_UNIT = 16

SIGNS = ("nothing", "cross", "slash", "tick", "circle", "filled", "dot", "line", "other")
"""A box's own ink. A line is a level dash, or any stroke that passes through from a neighbour."""
ADDITIONS = ("second pen", "ring", "second cross")
"""What may lie in a box besides its sign."""
PRINTED = ("nothing", "lock", *map(str, range(2, 17)), "label")
CELL_COLOURS = (*COLOURS, "none")
"""Of a label: the colour that it names."""
DECORATIONS = ("none", "ring", "frame", "symbol", "double")

# The examiner gives the first two of the reader's outputs.
READER_SIGN = slice(0, 9)
READER_ADDITIONS = slice(9, 12)
READER_PEN = slice(12, 16)  # red, green and blue from 0 to 1, and the width in tenths of a column
READER_HIDDEN = 16
READER_LOG_BLUR = 17
READER_PRINTED = slice(18, 36)
READER_COLOUR = slice(36, 41)
READER_DECORATION = slice(41, 46)
READER_BLUR_UNIT = 0.03
READER_CONTEXT = 48

# Index 0 is the blank of connectionist temporal classification; "#" is a struck-out field.
WRITING = "_0123456789-#"
