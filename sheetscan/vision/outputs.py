"""What the networks' outputs mean. A change here needs retrained weights."""

from sheetscan.rules.boxes import COLOURS

LOCATOR_STRIDE = 8
LOCATOR_MULTIPLE = 64  # of the sides of its view
LOCATOR_FRAME = (4, 2)  # a frame's width and height in its votes

FINDER_STRIDE = 4
BOX_KINDS = ("number", "lock", "circle", "penalty", "total", "extra", "small", "label", "word")
TOTAL_FIELDS = (*COLOURS, "bonus", "penalties", "total")
FINDER_KIND = slice(0, 9)
FINDER_OFFSET = slice(9, 11)
FINDER_LOG_SIZE = slice(11, 13)
FINDER_ROW = slice(13, 17)  # counted from the top
FINDER_FIELD = slice(17, 24)
FINDER_SIZE_UNIT = 16

PRINTED = ("nothing", "lock", *map(str, range(2, 17)), "label")
CELL_COLOURS = (*COLOURS, "none")
"""Of a label: the colour that it names."""
DECORATIONS = ("none", "ring", "frame", "symbol", "double")
PRINT_NUMBER = slice(0, 18)
PRINT_COLOUR = slice(18, 23)
PRINT_DECORATION = slice(23, 28)
PRINT_CLEAN, PRINT_BLOTTED, PRINT_HIDDEN, PRINT_LOG_BLUR = range(28, 32)
PRINT_BLUR_UNIT = 0.03
PRINT_OUTPUTS = 32

SIGNS: tuple[str, ...] = ("nothing", "cross", "slash", "tick", "circle", "filled", "dot", "line")
SIGNS += ("other", "struck", "writing", "shaded", "five")
"""A box's own ink. A line is a level dash, or any stroke that passes through from a neighbour.
Struck is a mark that was taken back, and five is a penalty written as a number."""
NO_MARKS = ("nothing", "dot", "line", "writing")
ADDITIONS = ("second pen", "ring", "second cross")
"""What may lie in a box besides its sign."""
INK_SIGN = slice(0, 13)
INK_ADDITIONS = slice(13, 16)
INK_PEN = slice(16, 19)  # only trained on: the pen's colour is taken from the pixels
INK_HIDDEN = 19
INK_OUTPUTS = 20
LAYERS = ("mark", "passing", "writing", "cover")
"""What a pixel of the ink layer may show. One that shows none is print."""
LAYER_STRIDE = 2

# Index 0 is the blank of connectionist temporal classification; "#" is a struck-out field.
DIGITS = "_0123456789-#"
LETTERS = "_abcdefghijklmnopqrstuvwxyz"
