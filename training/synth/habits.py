"""What players do to a sheet besides tidy marks. Each habit inks a paper whose `marked` is set.

Those in UNSEEN are never trained on: they show what the reader does with ink that it never saw.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from training.synth import doodling, mishaps, shading, stains
from training.synth.canvas import Rect
from training.synth.games import played_marks
from training.synth.hand import Hand
from training.synth.paper import BoxInk, Paper
from training.synth.pens import Pen, highlighter, other_pen, random_pen
from training.synth.restyling import restyle_marks

Habit = Callable[[Hand, Paper], None]


def tidy(hand: Hand, paper: Paper) -> None:
    for box in paper.variant.in_order(paper.marked):
        hand.put(paper, box)


def _split(paper: Paper) -> list[tuple[list[str], list[str]]]:
    """For each row: the boxes up to its last mark, and those after it."""
    lines = [list(paper.variant.line(row)) for row in paper.variant.rows]
    ends = [
        max((n + 1 for n, b in enumerate(line) if b in paper.marked), default=0) for line in lines
    ]
    return [(line[:end], line[end:]) for line, end in zip(lines, ends, strict=True)]


def _rests(hand: Hand, paper: Paper) -> list[list[str]]:
    """What is left of one or two rows that another player closed."""
    with_lock = hand.rng.maybe(0.5)
    rests = [[b for b in rest if with_lock or "lock" not in b] for _, rest in _split(paper)]
    rests = [rest for rest in rests if len(rest) > 1]
    return hand.rng.sample(rests, min(len(rests), hand.rng.choice([1, 1, 2])))


def _sign_on_skips(styles: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    style, diligence = rng.choice(styles), rng.pick({1.0: 85, 0.85: 15})
    tidy(hand, paper)
    skipped = [box for played, _ in _split(paper) for box in played if box not in paper.marked]
    if rng.maybe(0.12):
        skipped += [box for rest in _rests(hand, paper) for box in rest if "lock" not in box]
    for box in skipped:
        if rng.maybe(diligence):
            hand.put(paper, box, style)


def _one_drawing_on_skips(hand: Hand, paper: Paper) -> None:
    style = hand.rng.pick({"sticks": 6, "picture": 3, "drawing": 1})
    hand.take_drawing(style)
    _sign_on_skips((style,), hand, paper)


def _stroke_on_skips(manners: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    manner = hand.rng.choice(manners)
    tidy(hand, paper)
    for played, _ in _split(paper):
        for marked, run in groupby(played, paper.marked.__contains__):
            if not marked:
                hand.strike(paper, list(run), manner)


def _stroke_on_rest(manners: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    manner = hand.rng.choice(manners)
    tidy(hand, paper)
    for rest in _rests(hand, paper):
        hand.strike(paper, rest, manner)


def _line_through_row(hand: Hand, paper: Paper) -> None:
    tidy(hand, paper)
    for row in hand.rng.sample(paper.variant.rows, hand.rng.randint(1, 2)):
        manner = hand.rng.pick({"line": 6, "wave": 2, "double line": 1, "diagonal": 1})
        hand.strike(paper, list(paper.variant.line(row)), manner)


def _highlighted(hand: Hand, paper: Paper) -> None:
    pen, rng = highlighter(hand.rng), hand.rng
    tidy(hand, paper)
    runs = _rests(hand, paper) if rng.maybe(0.5) else [[b] for b in sorted(paper.marked)[::3]]
    for run in runs:
        hand.strike(paper, run, "line", pen)


def _two_pens(hand: Hand, paper: Paper) -> None:
    second, share = other_pen(hand.rng, hand.pen), hand.rng.uniform(0.25, 0.75)
    for line in (*paper.variant.lines, *(strip.ids for strip in paper.variant.strips), PENALTIES):
        marks = [box for box in line if box in paper.marked]
        change = (share + hand.rng.gauss(0, 0.15)) * len(marks)
        for n, box in enumerate(marks):
            hand.put(paper, box, pen=second if n >= change else None)


def _pen_for_each_row(hand: Hand, paper: Paper) -> None:
    inks = {"red": (200, 30, 40), "yellow": (225, 120, 15), "green": (20, 120, 70)}
    for box in paper.variant.in_order(paper.marked):
        colour = inks.get(box.partition("-")[0], (30, 50, 150))
        hand.put(paper, box, pen=replace(hand.pen, colour=colour))


def _two_games(styles: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    tidy(hand, paper)
    second = Hand(rng, hand.materials, style=rng.choice(styles))
    same_pen = second.style != "cross" and rng.maybe(0.35)
    second.pen = hand.pen if same_pen else other_pen(rng, hand.pen)
    if rng.maybe(0.4):
        second.take_own_cross()
    second.size = max(second.size, 0.6, second.pen.width * 4.2)
    for box in paper.variant.in_order(
        played_marks(rng, paper.variant, paper.letter) & set(paper.boxes)
    ):
        second.put(paper, box)
    paper.notes["review"], paper.notes["games"] = "must", "two"


def _circled_crosses(hand: Hand, paper: Paper) -> None:
    tidy(hand, paper)
    ring = Hand(hand.rng, hand.materials, style="circle")
    ring.pen, ring.size, share = hand.pen, hand.rng.uniform(0.85, 1.2), hand.rng.spread(0.08, 1)
    for box in paper.variant.in_order(paper.marked):
        if hand.rng.maybe(share):
            ring.put(paper, box)


def _retraced(hand: Hand, paper: Paper) -> None:
    tidy(hand, paper)
    for box in paper.variant.in_order(paper.marked):
        if hand.rng.maybe(0.3):
            hand.put(paper, box)


def _missing_stroke(hand: Hand, paper: Paper) -> None:
    marks = paper.variant.in_order(paper.marked)
    halved = hand.rng.choice(marks) if marks else None
    for box in marks:
        hand.put(paper, box, hand.rng.choice(["slash", "backslash"]) if box == halved else None)
    paper.notes["review"] = "may"


def _wiped(hand: Hand, paper: Paper) -> None:
    """A laminated sheet keeps a smear of earlier games."""
    rng = hand.rng
    hand.pen = random_pen(rng, rng.choice(["felt", "marker"]))
    hand.size = max(hand.size, hand.pen.width * 4.2)
    opacity = hand.pen.opacity * rng.uniform(0.07, 0.26)
    ghost = replace(hand.pen, opacity=opacity, softness=rng.spread(0.012, 0.07), transparent=1)
    for _ in range(rng.randint(1, 2)):
        for box in paper.variant.in_order(
            played_marks(rng, paper.variant, paper.letter) & set(paper.boxes)
        ):
            hand.mark(paper, paper.boxes[box], pen=ghost, role=None)
    tidy(hand, paper)


def _whited_out(hand: Hand, paper: Paper) -> None:
    rng, empty = hand.rng, [box for box in paper.boxes if box not in paper.marked]
    fluid = Pen("fluid", rng.near((246, 246, 242), 3), 0.3, rng.uniform(1, 1.25), 0.03, 0, taper=0)
    for box in rng.sample(empty, min(2, len(empty))):
        x, y, w, h = paper.boxes[box]
        hand.mark(
            paper, Rect(x, y, w * 0.8 / hand.size, h * 0.8 / hand.size), grow=False, role=None
        )
        strip = np.array(
            [[-1, -1], [1, -1], [-1, -0.3], [1, -0.3], [-1, 0.3], [1, 0.3], [-1, 1], [1, 1]]
        )
        fluid.draw(rng, paper.canvas, [strip * (w, h) * 0.36 + (x, y)] * 2, None)
        paper.printed.pop(box, None)
    tidy(hand, paper)
    paper.notes["review"] = "may"


def _stained(stain: Callable[..., None], hand: Hand, paper: Paper) -> None:
    tidy(hand, paper)
    stain(hand.rng, paper.canvas)


def _stray_signs(styles: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    """In boxes that were never played. Nobody can know what they mean."""
    tidy(hand, paper)
    empty = [box for box in paper.boxes if box not in paper.marked]
    for box in hand.rng.sample(empty, min(len(empty), hand.rng.randint(1, 4))):
        hand.put(paper, box, hand.rng.choice(styles))
    paper.notes["review"] = "may"


def _other_marks(styles: tuple[str, ...], hand: Hand, paper: Paper) -> None:
    style = hand.rng.choice(styles)
    for box in paper.variant.in_order(paper.marked):
        hand.put(paper, box, style)
    paper.notes["review"] = "may"


def _after_the_marks(addition: Habit, hand: Hand, paper: Paper) -> None:
    tidy(hand, paper)
    addition(hand, paper)


def crosses_but(others: set[str], habit: Habit, hand: Hand, paper: Paper) -> None:
    """The `others` are marked by `habit`."""
    made: set[str] = set()
    for boxes, way in ((paper.marked - others, tidy), (others, habit)):
        paper.marked = boxes
        way(hand, paper)
        made |= paper.marked
    paper.marked = made


def _shading_among_crosses(hand: Hand, paper: Paper) -> None:
    rng, marks = hand.rng, paper.variant.in_order(paper.marked)
    change, penalties = rng.uniform(3, 9), PENALTIES[: rng.randint(1, 3)]
    late = [box for box in marks if paper.boxes[box].x > change]
    few = rng.sample(marks, min(len(marks), rng.randint(1, 5)))
    way = rng.pick({shading.highlight_marks: 2, shading.shade_marks: 1, restyle_marks: 3})
    crosses_but(set(rng.choice([late, few, [*penalties, *few[3:]]])), way, hand, paper)


def _pale_pen(hand: Hand, paper: Paper) -> None:
    """White, silver or pastel ink that covers the print."""
    rng = hand.rng
    colour = rng.pick({rng.near((250, 250, 250), 4): 2, rng.colour(170, 255): 1})
    hand.pen = Pen("gel", colour, rng.uniform(0.06, 0.15), rng.uniform(0.9, 1.2), 0.03, 0)
    hand.size = max(hand.size, 0.8)
    tidy(hand, paper)
    paper.notes["review"] = "may"


def _in_another_manner(change: Callable[[Hand], None], hand: Hand, paper: Paper) -> None:
    change(hand)
    tidy(hand, paper)


def write_in_rests(hand: Hand, paper: Paper) -> None:
    for rest in _rests(hand, paper):
        mishaps.write_in_rest(hand, paper, rest)


def _penalties_in_digits(hand: Hand, paper: Paper) -> None:
    paper.marked.add(PENALTIES[0])
    for box in paper.variant.in_order(paper.marked - set(PENALTIES)):
        hand.put(paper, box)
    mishaps.write_penalties(hand, paper)


def _on_rests(addition: Callable[[Hand, Paper, list[str]], None], hand: Hand, paper: Paper) -> None:
    tidy(hand, paper)
    for rest in _rests(hand, paper):
        addition(hand, paper, rest)
    paper.notes["review"] = "may"


def _figure_across(*styles: str) -> Habit:
    return partial(_after_the_marks, partial(doodling.figure_across, styles))


def _corner_crosses(hand: Hand, paper: Paper) -> None:
    """Small, and beside the number, so that it stays legible."""
    hand.size, (dx, dy) = 1, hand.rng.choice([(1, -1), (-1, -1), (1, 1)])
    pen = replace(hand.pen, width=min(hand.pen.width, 0.06))
    for box in paper.variant.in_order(paper.marked):
        x, y, w, h = paper.boxes[box]
        hand.mark(
            paper, Rect(x + dx * w * 0.25, y + dy * h * 0.25, 0.38, 0.38), pen=pen, grow=False
        )
        paper.note(box, BoxInk("cross", pen))
    paper.notes["review"] = "may"


_KNOWN_OTHERS: tuple[str, ...] = ("square", "letter", "face", "spiral", "squiggle", "hatch")
_KNOWN_OTHERS += ("hash", "tangle", "flower", *["drawing"] * 4, *["picture"] * 12)
SEEN: dict[str, Habit] = {
    "slashed-skips": partial(_sign_on_skips, ("slash", "slash", "backslash", "upright")),
    "blacked-skips": partial(_sign_on_skips, ("fill",)),
    "dotted-skips": partial(_sign_on_skips, ("dot",)),
    "circled-skips": partial(_sign_on_skips, ("circle",)),
    "ticked-skips": partial(_sign_on_skips, ("tick",)),
    "dashed-skips": partial(_sign_on_skips, ("dash", "underline", "equals", "tilde")),
    "scribbled-skips": partial(_sign_on_skips, ("hatch", *_KNOWN_OTHERS)),
    "wavy-skips": partial(_stroke_on_skips, ("wave", "wave", "zigzag", "coil")),
    "lined-skips": partial(_stroke_on_skips, ("line", "double line", "diagonal", "to and fro")),
    "struck-row": partial(_stroke_on_rest, ("wave", "wave", "zigzag", "coil", "to and fro")),
    "crossed-row": partial(_stroke_on_rest, ("long cross", "long cross", "diagonal")),
    "line-through-row": _line_through_row,
    "highlighted": _highlighted,
    "two-pens": _two_pens,
    "two-games": partial(_two_games, ("cross", "cross", "circle")),
    "circled-crosses": _circled_crosses,
    "retraced": _retraced,
    "missing-stroke": _missing_stroke,
    "corner-crosses": _corner_crosses,
    "doodles": partial(_after_the_marks, doodling.beside_the_boxes),
    "wiped": _wiped,
    "whited-out": _whited_out,
    "cup-ring": partial(_stained, stains.cup_ring),
    "spill": partial(_stained, stains.spill),
    "stray-signs": partial(_stray_signs, _KNOWN_OTHERS),
    "stray-stroke": partial(_after_the_marks, doodling.stray_stroke),
    "doodle-across": partial(_after_the_marks, doodling.drawings_across),
    "struck-out": partial(_after_the_marks, mishaps.strike_out_some),
    "dry-pen": partial(_in_another_manner, mishaps.dry_out),
    "sloppy": partial(_in_another_manner, mishaps.overshoot),
    "name-in-row": partial(_after_the_marks, write_in_rests),
    "name-across": partial(_after_the_marks, mishaps.write_across),
    "number-on-rest": partial(_on_rests, mishaps.write_points),
    "counts-in-rows": partial(_after_the_marks, mishaps.write_counts),
    "penalties-in-digits": _penalties_in_digits,
    "sum-of-penalties": partial(_after_the_marks, mishaps.write_over_penalties),
    "highlighter-as-marks": shading.highlight_marks,
    "shaded-marks": shading.shade_marks,
}
LOOK_ALIKES: dict[str, Habit] = {
    "one-drawing-on-skips": _one_drawing_on_skips,
    "arrows-on-skips": partial(_sign_on_skips, ("arrow",)),
    "bolts-on-skips": partial(_sign_on_skips, ("bolt",)),
    "stray-sticks": partial(_stray_signs, ("sticks",) * 5 + ("umbrella", "quaver", "anchor")),
    "grid-across": _figure_across("hash", "hash", "tangle", "sticks"),
    "lines-across": partial(_after_the_marks, doodling.lines_across),
    "tally-on-rest": partial(_on_rests, doodling.tally),
    "fence-on-rest": partial(_stroke_on_rest, ("fence",)),
}
"""Ink that is easily taken for a cross. It is trained on too."""
EASILY_MISSED: dict[str, Habit] = {
    "restyled": restyle_marks,
    "shading-among-crosses": _shading_among_crosses,
    "pale-pen": _pale_pen,
}
"""Marks that are easily taken for empty boxes. They are trained on too."""
_PICTURES = ("house", "sweet", "kite", "cube")
UNSEEN: dict[str, Habit] = {
    "moons-on-skips": partial(_sign_on_skips, ("moon",)),
    "questions-on-skips": partial(_sign_on_skips, ("question",)),
    "kites-on-skips": partial(_sign_on_skips, ("kite",)),
    "bracketed-skips": partial(_sign_on_skips, ("brackets",)),
    "battlements-on-skips": partial(_stroke_on_skips, ("battlements",)),
    "dashes-on-rest": partial(_stroke_on_rest, ("dashes",)),
    "arrow-on-rest": partial(_stroke_on_rest, ("long arrow",)),
    "lasso-on-rest": partial(_stroke_on_rest, ("lasso",)),
    "hearts-as-marks": partial(_other_marks, ("heart", "moon")),
    "stray-drawings": partial(_stray_signs, ("fish", "moon", "heart")),
    "second-game-in-ticks": partial(_two_games, ("tick", "heart")),
    "pen-for-each-row": _pen_for_each_row,
    "hangman-across": _figure_across("hangman", "cube"),
    "divisions-on-skips": partial(_sign_on_skips, ("division",)),
    "pictures-on-skips": partial(_sign_on_skips, _PICTURES),
    "stray-pictures": partial(_stray_signs, _PICTURES),
    "roman-on-rest": partial(_on_rests, doodling.roman_numeral),
    "crumbs": partial(_stained, stains.crumbs),
    "tape": partial(_stained, stains.tape),
    "chain-on-rest": partial(_stroke_on_rest, ("chain",)),
}
