"""Every tuning number of a scan, in the order of the stages, each with its unit and reason.

A *column* is the distance from one number to the next. A *nat* is a natural log of a ratio of
likelihoods. Sizes that the networks were trained with are in `views` and `outputs` instead.
docs/accuracy.md says which numbers were measured; the others are set by judgement.
"""

# Decoding

USUAL_SIDE = 1500
"""Pixels. A picture is halved while its longer side stays above this: enough for six sheets."""
ENOUGH_PIXELS_A_COLUMN = 36
"""With fewer, a larger picture is decoded again. The examiner's view has 33."""
SMALLEST_PICTURE = 60
"""Pixels. A narrower picture cannot hold four rows."""
LARGEST_STEP = 1.6
"""Pixels. Sampling more sparsely would drop hairlines between the samples."""

# Locating

GLANCES = (320, 640, 448)
"""Pixels of the longer side. The second finds small sheets, the third what a pattern hid."""
SHEETS_PER_PICTURE = 24
"""A limit: with more, each would be too small to read."""
LARGE_SHEET = 0.25
"""A share of the longer side. Beside a narrower sheet, the first glance may miss others."""
MOST_FAILURES = 12
"""Candidates a glance. It bounds the time that a busy picture costs."""
FEWEST_VOTES = 6
"""Pixels of the locator. Fewer do not pin a frame down."""
LEFTOVER_VOTES = 0.06
"""A share of a blob. Less is the fringe of the sheets already taken from it."""
VOTES_FOR_PERSPECTIVE = 50
"""Pixels of the locator. With fewer, a perspective would only fit their noise."""
VOTE_TOLERANCE = 0.35
"""In the locator's units, where a frame is 4 by 2: about one column."""
FRAME_OVER_VOTES = 3
"""A frame this many times as wide as its votes is a failed fit."""
SAME_LINE = 0.6
"""In sides of a square as large as the frame. Sheets this level are read as one line."""

# Aligning. Strengths are the finder's probabilities, and lengths are canvas pixels.

FAINTEST_BOX = -2.0
"""A logit. Low, so that a box under a thick cross is still a candidate."""
CLEAR_BOX = 0.3
"""The strength from which a box may shape the lattice or a group."""
SURE_BOX = 0.5
"""The strength from which a box needs an explanation."""
STRAY_BOX = 0.6
STRAY_REACH = 1.3
"""A number this strong, up to so many columns from the lattice, should have a place in it."""
MOST_BOX_VOTES = 150
"""Of one kind. It bounds the time; Longo has 60 numbers."""
SAME_BOX = 0.55
"""In box sizes. Nearer votes are for one box."""
FEWEST_NUMBERS = 16
"""Fewer do not make a lattice."""
FEWEST_LOCKS = 2
"""A single one is more likely a crossed number or a label."""
BOXES_BETWEEN_ROWS = 7
"""Circles or small boxes. Fewer may be doodles; a third of Big Points' are enough."""
OFF_ROW = 14
"""A number this far from its row's line is another sheet's: over half a row."""
SINGLE_STEP = 0.45
"""Columns. A gap this near to one column has no missing number in it."""
LOCK_GAP = 0.15
"""Columns. Editions set the lock a little apart from the last number."""
SNAP = 0.36
SNAP_LOCKS = 0.75
"""Columns. How far a printed box may lie from its smooth place; locks move as a group."""
SURFACE_STIFFNESS = (0, 0, 0, 0.1, 0.1, 0.03, 0.1, 0.05, 0.2)
"""For each term of the lattice's surface. It keeps few boxes from bending it wildly."""
SURFACE_TOLERANCES = (0.6, 0.4, 0.25, 0.15, 0.15)
"""Columns, for each round of the robust fit."""
ALIGN_PASSES = 4
"""A rough frame needs two. The others are for boxes that were missed."""
NEAR_ENOUGH = 12
"""A complete lattice this near to where it was expected needs no further pass. At 15, more
sheets go to review."""
SETTLED = 4
CLOSER = (((10, 4), (-6, 4), (-6, -1), (10, -1)), ((14, 2), (-8, 2), (-8, -3), (14, -3)))
"""An incomplete lattice that moved less is looked at closer, with the frame shifted thus."""
ROOM_BELOW_ROWS = 4.6
"""Columns. With less of it on the canvas, a line of totals may lie beyond."""
WORTH_A_WIDER_LOOK = 0.7
"""The share of a lattice that must be seen. Less is a wrong guess, not a far box."""

# The boxes around the rows

LARGE_PENALTY = 13
"""Smaller penalty boxes get a look at twice the size."""
PENALTY_CANDIDATES = 8
"""The strongest votes from which four are chosen: 70 ways."""
WEAKEST_PENALTIES = 0.45
"""The mean strength of the four."""
PENALTY_LEAD = 0.08
"""By which that must lead any other four: the finder may make up a fifth box."""
PENALTY_STEP = (0.8, 2.6)
"""From one penalty box to the next, in their sizes."""
UNEVEN = 0.35
"""In steps. Boxes of one group are printed evenly, but crosses pull the finder about."""
LEVEL = 0.3
"""In row steps or box heights. What is nearer lies in the same line."""
BESIDE = 2.6
"""Columns from a row's end to the middle of its label or its score."""
FIELD_POSSIBLE = 0.02
FIELD_SURE = 0.8
"""A field is named by its place unless its looks rule that out, or else by sure looks alone."""

# Confirming. Probabilities are the reader's.

BOX_MIDDLE = 0.6
"""The share of a box's side that must lie in the picture."""
HIDDEN = 0.35
"""From this probability on, something covers a box."""
FEWEST_LEGIBLE = 0.25
"""A share of the numbers. Fewer prove nothing."""
NUMBER_FITS = 0.3
NUMBER_CLEAR = 0.7
"""A number fits a known row from the first probability, and any order from the second."""
SHUFFLED_DISCOUNT = 0.12
"""A share of a row. Any grid of numbers has some different ones."""
NUMBERS_ABOVE_NINE = 3
"""Clear ones, of twelve. A solved sudoku is shuffled too, but has none."""
NUMBERS_OF_A_SHEET = 0.55
CONVINCING = 0.8
"""Shares of the legible numbers that fit: for a sheet, and to try no other guess."""
NUMBERS_OF_A_WHOLE_GRID = 0.35
"""The share that is enough where every box lies in its place, the penalties included."""
OUTLINE_IN_A_MIRROR = 0.6
"""The locator's certainty from which a mirrored reading is tried. A mirrored sheet has 0.9."""
SAME_PLACE = 0.25
BORROWED_NUMBERS = 0.4
"""Columns, and a share of the legible numbers. A grid with more of a better one's is no sheet."""

# What is not confirmed, but reported

NUMBERS_OF_AN_UNREAD_SHEET = 0.4
OUTLINE_OF_A_PART = 0.3
"""From this share of fitting numbers, or this certainty of the locator, four rows are enough."""
EVEN = 0.6
"""The numbers in the poorest row, against the boxes in the longest. Other games look ragged."""
OUTLINE_OF_A_SHEET = 0.85
BLURRED_SHARE = 0.9
"""The locator's certainty, and the share of blurred boxes, from which a blur is reported."""

# Identifying

LEAST_LIKELY = 0.02
"""A floor for probabilities: no single box may outvote the others, whatever happened to it."""
LEAST_LIKELY_NUMBER = 1e-4
"""The same within one row, where a clear number should outvote an unclear one."""
CLOSER_ZOOMS = (0.85, 0.75)
"""Shuffled numbers and labels are also read in views this much smaller: half the errors."""
CONTRADICTION = 0.9
"""From this probability on, a printed feature counts against a variant."""
MANY_MISFITS = 0.2
"""With this share of numbers out of place, even those under a cross are believed."""
MISREAD_NUMBERS = 4
"""Up to this many numbers out of place are small print that was misread, not a shuffled sheet."""
EXTRA_BOX = 0.35
"""The finder's strength for a box of a strip. It sees weaker ones in a table of points."""
MISPRINTS_ALLOWED = 1
ODD_COLOURS_ALLOWED = 8
EXTRAS_ALLOWED = 2
"""Boxes that may contradict a variant, because the reader errs and players doodle."""
CLASSIC_HEAD_START = 4.5
"""Nats. Most sheets are classic, so it wins a tie by more than the margin."""
VARIANT_MARGIN = 4.0
"""Nats by which the best variant or letter must lead the next."""
SHUFFLED_COLOUR = -0.7
"""Nats a cell. Half of what chance would give, so that only Mixx A's own colours beat it."""
MISSING_FIELD = 2.0
MOST_MISSING_FIELDS = 4
"""Nats for each field of a strip too many or too few, up to this many."""
NUMBERS_MARGIN = 3.0
"""Nats by which a row's order must lead that with a marked and an empty number swapped."""
USUAL_DOUBLE = 0.7
DOUBLE_MARGIN = 2.0
"""Nats: a cell's head start for being as the sources say, and the lead that a pair needs."""
HUES_OF_GREY = 0.04
"""The median deviation of the cells' log tints. Less is a picture without colour."""
LOCK_NAMES_ROW = 1.5
"""The weight of a lock's colour against the last cell's."""
USUAL_DIRECTION = 2.5
USUAL_ROWS_HEAD_START = 3.5
MOVED_ROW = 0.01
ROWS_MARGIN = 3.0
"""Nats: for a row that runs as its colour usually does, for the usual order, to break a tie
towards it, and by which the best order must lead."""

# Trouble with the photo

FEWEST_PIXELS_A_COLUMN = 15
"""With fewer, thin strokes vanish."""
BLUR = 0.058
"""Columns. From this blur on, thin strokes can vanish without a trace."""
UNSEEN_ALLOWED = 2
STRAYS_ALLOWED = 1
"""Visible numbers that the finder missed, and numbers with no place. More is a bad lattice."""
WHITED_OUT = 238
GLARE_SHARE = 0.85
"""A hidden box with this share of its pixels above this level lies in glare."""
PEN_SHOWS = 0.2
"""The least share of a cell's light that ink must take away. Faint pencil takes 0.3."""
WIPED_ROW = 0.7
"""With this share of its numbers gone, a row was lost to a filter: glare is round."""

# The second look

SECOND_LOOK = 2e-4
"""The examiner gets each box whose other reading is likelier than this."""
CONFIRMED = 0.8
"""Where both networks agree less, the examiner also sees the box mirrored and upside down."""
EXAMINERS_SAY = 0.7
"""Its share of the result. The two networks err on different boxes, so both count."""
SURELY_EMPTY = 0.9
"""Among references this surely empty, the most alike is taken."""
SHARP_MATCH = 60
"""Turns correlations into weights, so that a reference is placed between pixels."""
PIXEL_NOISE = 4
"""Grey levels. Smaller differences in a reference are not stretched to another row's colour."""

# Conventions. All are probabilities; those of conventions need not add up to 1.

SIGN_SHARES = {"nothing": 0.075, "cross": 0.25, "slash": 0.06, "tick": 0.092, "circle": 0.055}
SIGN_SHARES |= {"filled": 0.03, "dot": 0.02, "line": 0.27, "other": 0.015}
"""How readily the networks name each sign. Dividing by it leaves what the pixels say. Slash and
other are a third and a quarter of what `training.weigh_signs` fits: fewer then pass as crosses."""
NEVER_SEEN = 1e-7
"""The least that any sign is possible, so that no convention is ever ruled out for good."""
MARKED_SHARE = 0.45
"""Of all boxes, wherever they lie: a reading must not gain by being legal."""
BLANK = 0.02
MARKED_SHARE_OF_A_BLANK = 0.05
"""That a sheet is all but empty. Else faint doubts in 52 empty boxes would add up to a game."""
MARK_SIGNS = {"cross": 0.86, "slash": 0.04, "tick": 0.035, "circle": 0.025, "filled": 0.01}
MARK_SIGNS |= {"other": 0.004, "line": 0.001, "dot": 0.001}
"""What players mark with."""
USUAL_MARKS = ("cross", "slash", "tick", "circle", "filled")
UNUSUAL_MARK = 0.6
"""Only these count without a question. Another sign is believed this far."""
SLIPS = {"cross": 0.004, "slash": 0.002, "tick": 0.003, "circle": 0.001, "filled": 0.0004}
SLIPS |= {"other": 0.001}
"""Other ink in a marked box: a cross may lose a stroke."""
LIBERTIES = {"cross": 0.03, "slash": 0.03, "tick": 0.03, "circle": 0.02, "filled": 0.01}
LIBERTIES |= {"other": 0.003}
"""The same in a lock, a penalty box or a variant's box, which are small or special."""
UNMARKED_INK = {"nothing": 0.955, "dot": 0.02, "line": 0.02, "filled": 0.002, "other": 0.0012}
UNMARKED_INK |= {"slash": 0.0004, "tick": 0.0003, "circle": 0.0003, "cross": 0.0002}
"""Ink in a box that is not marked: a resting pen, a stray line, a correction, a doodle."""
SKIP_SIGNS = {"line": 0.12, "slash": 0.08, "filled": 0.04, "dot": 0.02, "circle": 0.01}
SKIP_SIGNS |= {"other": 0.01, "tick": 0.003, "cross": 0.003}
UNKNOWN_SKIP_SIGN = 0.003
"""What players put on skipped numbers; the last is a sign that reads as all sorts."""
SKIP_LAPSES = {"nothing": 0.05, "line": 0.03, "dot": 0.01, "other": 0.02, "filled": 0.003}
SKIP_LAPSES |= {"slash": 0.001, "tick": 0.001, "circle": 0.001}
"""Other ink on a skipped number: a player forgets one, or joins two with a line."""
REST_LIKE_SKIPS = 0.06
REST_ONLY = 0.08
REST_ONLY_ROWS = 0.4
"""That sign on the rest of a row too; only there; and then in how many rows."""
STRUCK_REST = 0.12
STRUCK_INK = {"nothing": 0.12, "dot": 0.01, "other": 0.02, "filled": 0.01, "slash": 0.004}
STRUCK_INK |= {"tick": 0.004, "circle": 0.001}
"""That the rest of a row is struck through, and what that leaves in a box besides a line."""
STRUCK_BOX = 0.02
"""That a lock or a variant's box has the sign for skipped numbers."""
TWO_SIGNS = 0.003
SECOND_SIGN_SHARES = (0.3, 0.3, 0.05)
"""That a sheet has a second sign with no system: on its marks, its skips, and the rest."""

# Doubt. These are calibrated probabilities; `python -m training.calibrate` checks them.

CALIBRATION_SLOPE = 1.3
"""From the conventions' log odds to those of how often such a box is marked."""
DOUBT = 0.03
"""A box is doubtful when the other reading of it is likelier than this."""
DOUBT_OF_UNFAMILIAR = 0.001
HABIT = 3
"""The same, for a sign that is in fewer boxes or unknown: calibration holds for known ones."""
DOUBT_OF_DISPUTED = 0.005
"""The same, for a box that a broken rule rests on."""
DOUBT_OF_UNSCORED = 0.2
"""The same, for a box that scores nothing, such as one of the bar of Bonus A."""
DOUBT_OF_AGREEING_LOCK = 0.42
"""The same, for a lock that agrees with its row's last number."""
DOUBT_OF_DISAGREEING_LOCK = 3e-4
"""The same, for one that does not: that is rarer than a stroke lost on a dark padlock."""
DOUBT_BESIDE_A_LOCK = 2e-4
"""The same, for a last number that looks empty though its lock is crossed. With any stroke in it,
it is doubtful."""
BOXES_OF_A_QUESTION = 2
"""From this many doubtful boxes with one odd sign on, one question covers them all."""
RINGED = 0.15
"""From this probability on, a ring explains why a cross looks unlike the others."""
ODD_CROSS = 6.0
ODD_CROSS_AT_FIRST = 4.6
CROSSES_TO_COMPARE = 5
"""Nats by which a cross looks more like a drawing than the player's others: to be asked about, and
to get a second look, on a sheet with this many. One plain sheet in 300 has such a cross."""
SECOND_CROSS = 0.2
"""Below this probability, a double cell is said to hold one cross only."""

# Two games

PEN_WEIGHTS = (2.5, 2.5, -1.0, 0.2, -6.1)
PEN_FLOORS = (0.02, 0.01, 1e-4)
"""A logistic regression on simulated sheets. Its terms are the logs of: the boxes expected to hold
two pens, the spread of the pens' colours, and how much even plain crosses look like two pens (each
plus its floor); then the number of crosses, and 1. The last is set for 1 false alarm in 400."""
SHARED_BOXES = 3
"""Boxes with two pens, or out of turn. Fewer come from going over a failing pen's crosses."""
UNSURE_PEN = (0.1, 0.6)
"""Between these probabilities, a box may hold one pen or two."""
MARKS_OF_A_GAME = 4
"""Fewer of one sign are slips, not a game."""
PEN_GAP = 0.12
"""The least step between the colours of two pens' marks, from 0 to 1, to tell the games apart."""
PENS = {"black": (0.15, 0.15, 0.17), "grey": (0.48, 0.48, 0.48), "blue": (0.2, 0.3, 0.65)}
PENS |= {"red": (0.8, 0.22, 0.25), "green": (0.18, 0.52, 0.35)}
"""Red, green and blue of the pens that have a name."""

# Written totals. Probabilities are the digit reader's.

FIELD_INSIDE = 0.7
"""The share of a field's sides that is searched for ink. It leaves the outline out."""
PLAIN_FIELD = 0.04
"""A share of the paper's light. The faintest of 1,657 simulated numbers took away 0.05."""
MAYBE_WRITING = 0.4
"""Below this probability, a field is empty without another look."""
OTHER_ZOOMS = ((0.9, (0.88, 1.1)), (0.5, (0.78, 1.2)))
"""Writing that is less surely as expected than this is also read at these zooms."""
BEAM = 12
NEGLIGIBLE_SIGN = 5e-4
"""The spellings followed at once, and the least likely sign in them."""
WRITING = 0.8
"""From this probability on, a field is not empty. Its outline can pass for a 1."""
WRITTEN = (0.25, 0.9)
WRITTEN_TOTAL = (0.5, 0.75)  # stricter: nothing else would catch a mistake in adding
WRITTEN_BESIDE_A_RIGHT_TOTAL = (0.005, 0.995)
"""The computed number is taken if it has the first share of the likeliest number's probability.
Any other number needs the second probability: one clear look in four may differ."""
NO_ROW_SCORE = 0.1
"""That share shrinks by this against a number such as 13, which no count of crosses scores."""
WRITTEN_NOT_EXPECTED = 0.002
"""And the computed number must be less likely than this."""
WRITTEN_SETTLES = 0.9
"""How sure a total must be to settle a faint box, or one of two readings."""

# Editions and templates

SAME_EDITION = 0.22
"""Columns. The mean distance up to which penalty and total boxes match a template."""
USUAL_BLOCK = (-0.085, -0.15, 1.055, 1.15)
LOCK_COLUMN = 0.09
"""In frames: left, top, right and bottom of the coloured rows, and the locks' part of that."""
BLANK_SCALE = 48
BLANK_REACH = 9
"""Pixels a column at which a blank is searched for boxes, and how many columns around."""
MARKS_ON_A_BLANK = 2
"""Boxes. More is a used sheet, not a misreading."""
NUMBER_HEAD_START = 3.0
"""Nats for the number that the variant itself prints in a cell."""
SAME_COLOUR = 12
"""Grey levels. Cells this alike vote on their colour together."""
COLOURED = 0.33
"""The saturation from which paper belongs to a coloured row."""
EDGE = 24
"""Grey levels between neighbouring pixels that make a printed line."""
EMPTY_BOX_SIDES = (0.28, 4.5)
"""Columns: the smallest penalty box, and the widest field."""
BOX_EXTENT = 0.74
BOX_EMPTY = 0.98
"""The share of its rectangle that a box fills (a circle's is 0.79), and of it without print."""
SAME_SIZE = 0.12
"""The share by which boxes of one group may differ."""
