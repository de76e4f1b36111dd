"""Where a measurement turns into a decision. docs/accuracy.md says how they were set."""

HARD_SHEET = 0.995
SECOND_LOOK = 0.999
"""Once one box is less sure than the first, the examiner gets all less sure than the second."""

DOUBT = 0.02
"""A box is doubtful when the other reading of it is likelier than this."""

DOUBT_OF_DISPUTED = 0.01
"""The same, for a box that a broken rule rests on."""

DOUBT_OF_AGREEING_LOCK = 0.42
"""The same, for a lock that agrees with its row's last number."""

DOUBT_OF_DISAGREEING_LOCK = 0.005
"""The same, for one that does not: that is rarer than a stroke lost on a dark padlock."""

FILLED = 0.35
"""From this probability on, a box may be blacked out instead of crossed."""

HIDDEN = 0.4
"""From this probability on, something covers a box."""

BLUR = 0.058
"""Blur, in columns, from which thin strokes can vanish without a trace."""

FEWEST_PIXELS_A_COLUMN = 15

NUMBERS_OF_A_SHEET = 0.55
"""The share of visible numbers that must fit a variant for a grid to be a Qwixx sheet."""

CONTRADICTION = 0.9
"""From this probability on, a printed feature counts against a variant."""

VARIANT_MARGIN = 4.0
"""How far the best variant must lead the next, in nats."""

WRITTEN_AS_EXPECTED = 0.12
"""A handwritten number is read as the computed one from this probability on."""

WRITTEN_OTHERWISE = 0.8
WRITTEN_NOT_EXPECTED = 0.01
"""Any other number needs the first probability, and the computed one less than the second."""

WRITTEN_AGAINST_TOTAL = 0.995
"""What a wrong row total needs instead, when the grand total beside it is right."""

WRITTEN_SETTLES = 0.9
"""How sure a row total must be to settle a faint box."""

SHEETS_PER_PICTURE = 24
FEWEST_VOTES = 6
LEFTOVER_VOTES = 0.06
VOTES_FOR_PERSPECTIVE = 50
VOTE_TOLERANCE = 0.35
FRAME_OVER_VOTES = 3
