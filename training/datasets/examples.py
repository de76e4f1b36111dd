"""What is drawn and photographed to make training examples."""

from dataclasses import replace

import cv2
import numpy as np

from sheetscan.printing.design import Blank
from sheetscan.rules.boxes import COLOURS, PENALTIES
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import all_variants
from sheetscan.vision import views
from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad
from training.datasets.records import (
    BOXES_PER_SHEET,
    MOST_POINTS,
    UNKNOWN,
    Examples,
    add_total_records,
    point_labels,
    print_record,
)
from training.synth import habits
from training.synth.blanks import printed_blank, published_blank
from training.synth.camera import Exposure
from training.synth.canvas import Canvas, Rect
from training.synth.crosses import HastyCross
from training.synth.designs import ROW_NAMES, random_traits
from training.synth.edition import invent_edition
from training.synth.filling import add_skip_lines, fill_in, write_totals
from training.synth.games import played_marks
from training.synth.hand import Hand
from training.synth.looks import duplex_back
from training.synth.materials import Materials
from training.synth.mishaps import write_counts
from training.synth.other_prints import other_print
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng, grey
from training.synth.scenes import (
    Photo,
    box_centres,
    random_exposure,
    random_placement,
    sheet_on_top,
    sheet_underneath,
    shoot,
    stack_underneath,
)
from training.synth.wear import add_flourishes, age_print, misprint

_VARIANTS = {"classic": 46, "mixx_a": 8, "mixx_b": 4, "big_points": 8, "longo": 4}
_VARIANTS |= {"connected_steps": 4, "connected_chain": 7, "bonus_a": 3, "bonus_b": 6}
_VARIANTS |= {"double_a": 4, "double_b": 4, "x_change": 2, "lucky_15": 3}
_FAR = 99
_STRIPS_A_BLANK = 10
_ANY_SIGN = (
    *("cross", "cross", "cross", "loop", "slash", "backslash", "upright", "tick", "circle", "fill"),
    *("dot", "dash", "tilde", "square", "letter", "face", "spiral", "squiggle", "hatch", "hash"),
    *("tangle", "careless", "careless", "drawing", "drawing", "picture", "picture", "picture"),
)
_MANNERS = {"own cross": 17, "hasty": 20, "tidy": 17, "careless": 3, "habit": 40, "any": 3}
_TRAINED = habits.SEEN | habits.LOOK_ALIKES | habits.EASILY_MISSED
_HABITS = dict.fromkeys(_TRAINED, 1.0) | {"slashed-skips": 3, "two-games": 4.5, "retraced": 3}
_HABITS |= {"dotted-skips": 1.5, "circled-crosses": 2, "line-through-row": 2, "doodle-across": 2}
_HABITS |= {"scribbled-skips": 3, "stray-signs": 3, "sloppy": 2, "dry-pen": 1.5}
_HABITS |= {"wavy-skips": 4, "struck-row": 2, "crossed-row": 2, "cup-ring": 1.2, "wiped": 1.5}
_HABITS |= {"name-in-row": 3, "name-across": 2.5, "counts-in-rows": 2.5, "penalties-in-digits": 2.5}
_HABITS |= {"one-drawing-on-skips": 7, "stray-sticks": 4, "lines-across": 4, "grid-across": 2}
_HABITS |= {"tally-on-rest": 3, "arrows-on-skips": 0.5, "bolts-on-skips": 0.5}
_HABITS |= {"restyled": 5, "shading-among-crosses": 10, "pale-pen": 1.5}
_HABITS |= dict.fromkeys(["highlighted", "whited-out", "missing-stroke", "struck-out"], 0.5)


def random_blank(
    rng: Rng, materials: Materials, scales: tuple[int, int] = (46, 58), with_strip: bool = False
) -> Paper:
    variant = all_variants()[rng.pick(_VARIANTS)]
    if with_strip:
        variant = rng.choice([each for each in all_variants().values() if each.strips])
    letter = rng.choice(variant.letters) if variant.letters else None
    scale = rng.uniform(*scales)
    sources = {"published": 34 * bool(materials.blanks), "own": 9, "pad": 35, "design": 32}
    source = "pad" if with_strip else rng.pick(sources)
    if source == "published" and materials.blanks:
        paper = published_blank(rng, materials.blanks, scale)
    elif source == "own":
        paper = printed_blank(Blank(Label(variant.key, letter)), scale)
    elif source == "design":
        classic = all_variants()[rng.pick({"classic": 95, "longo": 5})]
        paper = invent_edition(rng, materials, classic, None, scale, traits=random_traits(rng))
    else:
        paper = invent_edition(rng, materials, variant, letter, scale, scrambled=rng.maybe(0.18))
    if rng.maybe(0.15):
        add_flourishes(rng, paper)
    if rng.maybe(0.55):
        misprint(rng, paper.canvas.pixels)
    greyscale = rng.maybe(0.08)
    age_print(rng, paper.canvas.pixels, greyscale)
    if greyscale:
        paper.lose_colour()
    return paper


def _random_totals(rng: Rng, paper: Paper) -> dict[str, str]:
    """Numbers that owe nothing to the marks, so that the digit reader cannot guess them."""

    def number(name: str) -> str:
        digits = rng.pick({1: 15, 2: 50, 3: 35} if name == "total" else {1: 27, 2: 68, 3: 5})
        value = rng.randint(10 ** (digits - 1) * (digits > 1), min(10**digits - 1, 299))
        minus = digits < 3 and rng.maybe({"penalties": 0.45, "total": 0.12}.get(name, 0.01))
        return "-" * minus + str(value)

    texts = {}
    for name, rect in paper.fields.items():
        if rng.maybe(0.86):
            rewritten = 0.25 if rect.w > 1.6 else 0.04
            endings = {"": 0.96 - rewritten, "#": 0.04, f"#{number(name)}": rewritten}
            texts[name] = "-" if rng.maybe(0.01) else number(name) + rng.pick(endings)
    return texts


def _any_signs(hand: Hand, paper: Paper) -> None:
    """No convention at all, so that a box is read by its own ink."""
    for box in paper.variant.in_order(paper.marked):
        hand.put(paper, box, hand.rng.choice(_ANY_SIGN))


def _careless_crosses(hand: Hand, paper: Paper) -> None:
    rng = hand.rng
    hand.size = max(rng.uniform(0.5, 1.4), hand.pen.width * 4.2)
    hand.scanned = bool(len(hand.materials.crosses)) and rng.maybe(0.6)
    for box in paper.variant.in_order(paper.marked):
        hand.put(paper, box, rng.choice(["cross", "careless"]))
    if rng.maybe(0.3):
        add_skip_lines(hand, paper)


def _hasty_crosses(hand: Hand, paper: Paper) -> None:
    """Some come out unlike the others, and are crosses all the same."""
    rng, usual = hand.rng, hand.form
    strays = rng.choice([0, 0.1, 0.3])
    for box in paper.variant.in_order(paper.marked):
        hand.form = HastyCross(rng) if rng.maybe(strays) else usual
        hand.put(paper, box)


def fill_at_random(rng: Rng, materials: Materials, paper: Paper, manner: str = "") -> Hand:
    manner = manner or rng.pick(_MANNERS)
    if rng.maybe(0.12):
        paper.marked = played_marks(rng, paper.variant, paper.letter) & set(paper.boxes)
    else:
        density = rng.pick({0.0: 4, 0.05: 4, rng.uniform(0.2, 0.65): 92})
        ends = {row.id: rng.uniform(2, 16) for row in paper.variant.rows}
        reached = (b for b, r in paper.boxes.items() if r.x < ends.get(b.partition("-")[0], _FAR))
        paper.marked = {box for box in reached if rng.maybe(density)}
    manners = {"hasty": _hasty_crosses, "careless": _careless_crosses, "any": _any_signs}
    habit = _TRAINED[rng.pick(_HABITS)] if manner == "habit" else manners.get(manner)
    style = (
        rng.pick({"cross": 77, "loop": 12, "slash": 4, "tick": 4, "circle": 3}) if habit else None
    )
    own = manner in ("own cross", "hasty")
    pen = (
        rng.pick({"ballpoint": 6, "gel": 2, "pencil": 2})
        if rng.maybe(0.8 if own else 0.3)
        else None
    )
    hand = Hand(rng, materials, pen, "cross" if own else style)
    if manner == "hasty":
        rng.pick({hand.take_hasty_cross: 3, hand.take_blunt_cross: 2})()
    elif own or (manner == "habit" and hand.style == "cross" and rng.maybe(0.35)):
        hand.take_own_cross()
    corrects = rng.maybe(0.7 if own else 0.25 if manner in ("tidy", "careless") else 0.08)
    fill_in(hand, paper, habit, corrections=rng.randint(1, 6) * corrects)
    if not habit and rng.maybe(0.12):
        write_counts(hand, paper)
    elif not habit and rng.maybe(0.1):
        habits.write_in_rests(hand, paper)
    return hand


def as_exposed(paper: Paper, blank: Paper, exposure: Exposure) -> None:
    """Take from the paper's truth what a scanner's filter wipes out."""
    if not exposure.has_colour:
        paper.lose_colour()
    if exposure.look == "black-and-white":
        grey = cv2.cvtColor(blank.canvas.pixels, cv2.COLOR_RGB2GRAY)
        dark = grey < exposure.threshold * np.percentile(grey[::4, ::4], 92)
        for box in list(paper.printed):
            x, y = blank.canvas.to_pixels(np.array(paper.boxes[box][:2])).astype(int)
            reach = int(blank.canvas.scale * 0.25)
            if not 0.03 < dark[y - reach : y + reach, x - reach : x + reach].mean() < 0.97:
                del paper.printed[box]


def close_up(
    rng: Rng,
    materials: Materials,
    paper: Paper,
    blank: Paper,
    other: Paper,
    under: float = 0.05,
    over: float = 0,
    stacked: bool = False,
    room: float = 0,
    sharp: bool = False,
) -> tuple[Photo, Placement, Exposure]:
    """A photo of one sheet. `under` and `over` are how often it lies partly under or over `other`.

    A `stacked` one lies on more of its pad. The photo shows `room` columns more of the table.
    A `sharp` one is mostly as clean as a halved photo.
    The sheet lies about level, because every view straightens it, and that photo is smallest.
    """
    placement = random_placement(rng, paper.canvas, angle=rng.gauss(0, 0.07))
    if rng.maybe(0.06):
        placement.crumple(rng)
    column = rng.triangular(19, 56, 48)
    margin = column * np.array([rng.uniform(-0.3, 0.8) + room for _ in range(4)])
    if rng.maybe(0.04):
        margin[rng.randrange(4)] = -column * rng.uniform(1, 3)
    outline = placement.outline() * column
    placement.move(column, margin[:2] - outline.min(0))
    width, height = (np.ptp(outline, axis=0) + margin[:2] + margin[2:]).astype(int)
    exposure = random_exposure(rng, column)
    if rng.maybe(0.7 if sharp else 0.25):
        exposure = Exposure(exposure.shadow, exposure.dim, defocus=0.3, quality=95)
    elif rng.maybe(0.06):
        exposure.defocus = column * rng.uniform(0.02, 0.1)
        exposure.shake = column * rng.uniform(0.05, 0.4) * rng.maybe(0.5)
    if rng.maybe(0.03):
        exposure.glare = rng.uniform(0.7, 1.4)
    as_exposed(paper, blank, exposure)
    others = [sheet_underneath(rng, blank.canvas, placement)] if rng.maybe(0.05) else []
    if rng.maybe(0.05):  # its neighbours on a printed page
        steps = np.array([[0, 2], [0, -2], [2, 0]]) * placement.half * rng.uniform(0.97, 1.05)
        others = [placement.beside(blank.canvas, step) for step in steps]
    if stacked:
        others = stack_underneath(rng, rng.choice([blank, paper]).canvas, placement)
    on_top, askew = None, rng.choice([0.3, 1])
    if rng.maybe(over):
        others = [sheet_on_top(rng, rng.choice([blank, other]).canvas, placement, askew)]
    if rng.maybe(under):
        papers = {blank.canvas: 2, other.canvas: 5, other_print(rng, materials, 40): 1}
        papers[Canvas(duplex_back(rng, other.canvas.pixels), other.canvas.scale)] = 2
        on_top = sheet_on_top(rng, rng.pick(papers), placement, askew)
    spots, covers = box_centres(paper, placement), rng.pick({0: 82, 1: 10, 3: 8})
    placements = [*others, placement]
    photo = shoot(rng, materials, (width, height), placements, exposure, spots, covers, on_top)
    return photo, placement, exposure


def some_boxes(rng: Rng, paper: Paper) -> list[str]:
    """For a record of print: all of the rare kinds, and some numbers."""
    always = [box for box in paper.boxes if "lock" in box] + [
        *paper.labels,
        *rng.sample(PENALTIES, 2),
    ]
    rest = [box for box in paper.boxes if box not in always]
    return always + rng.sample(rest, BOXES_PER_SHEET - len(always))


def write_at_random(hand: Hand, paper: Paper) -> None:
    if hand.rng.maybe(0.45):
        hand.writer.hurry()
    hand.writer.cramped = hand.rng.maybe(0.2)
    write_totals(hand, paper, _random_totals(hand.rng, paper))


def add_totals_strips(rng: Rng, materials: Materials, blank: Paper, examples: Examples) -> None:
    """More handwriting than whole sheets give, at a fraction of their cost."""
    rects = np.array(list(blank.fields.values())).reshape(-1, 4)
    if not len(rects) or np.ptp(rects[:, 1]) > 0.5:
        return
    top, bottom = rects[0, 1] - rects[0, 3], rects[0, 1] + rects[0, 3]
    strip = replace(
        blank, canvas=blank.canvas.part(np.array([-_FAR, top]), np.array([_FAR, bottom]))
    )
    for _ in range(_STRIPS_A_BLANK):
        paper = strip.fresh()
        write_at_random(Hand(rng, materials), paper)
        column = rng.triangular(22, 52, 44)
        placement, size = laid_flat(rng, paper.canvas, column)
        spots, exposure = placement.points(rects[:, :2]), random_exposure(rng, column)
        photo = shoot(rng, materials, size, [placement], exposure, spots, rng.maybe(0.04))
        add_total_records(rng, photo, paper, placement, examples)


def add_penalty_patches(rng: Rng, materials: Materials, blank: Paper, examples: Examples) -> None:
    """One blank's penalty boxes under several hands. Crosses there dwarf their boxes."""
    rects = np.array([blank.boxes[box] for box in PENALTIES])
    middle, reach = rects[:, :2].mean(0), np.array([3.6, max(2.3, np.ptp(rects[:, 1]) / 2 + 1)])
    part = replace(blank, canvas=blank.canvas.part(middle - reach, middle + reach))
    upright = np.ptp(rects[:, 1]) > 2 * np.ptp(rects[:, 0])
    patch_size = views.PATCH_SIZE[::-1] if upright else views.PATCH_SIZE
    for _ in range(_STRIPS_A_BLANK):
        paper, hand = part.fresh(), Hand(rng, materials)
        hand.small_box_growth = rng.uniform(1, 2)
        paper.marked = set(rng.choice([PENALTIES[: rng.randint(0, 5)], rng.sample(PENALTIES, 2)]))
        habits.tidy(hand, paper)
        if rng.maybe(0.4):
            write_totals(hand, paper, {"total": str(rng.randint(1, 150))})
        column = rng.triangular(19, 60, 48)
        placement, size = laid_flat(rng, paper.canvas, column)
        spots, exposure = placement.points(rects[:, :2]), random_exposure(rng, column)
        photo = shoot(rng, materials, size, [placement], exposure, spots, rng.maybe(0.03))
        pyramid = photo.pyramid
        frame = placement.points(paper.frame + rng.normal(4, 2) * (0.25, 0.12))
        to_picture = quad_to_quad(views.CANVAS_FRAME, frame)
        centre = project(np.linalg.inv(to_picture), spots.mean(0)) + rng.normal(2) * (5, 3)
        view, to_canvas = views.patch_view(pyramid, to_picture, centre, patch_size)
        if upright:  # a scan lays it flat
            view, to_canvas = view.swapaxes(0, 1), to_canvas[:, [1, 0, 2]]
        points = point_labels(photo, paper, placement, to_picture @ to_canvas)
        if upright:
            points[:, [3, 4]] = points[:, [4, 3]]
        examples["patches"].append((view, points))


def add_labels(rng: Rng, materials: Materials, blank: Paper, examples: Examples) -> None:
    """Rows' names in black on white. Whole sheets give too few to learn the words from."""
    read = []
    for _ in range(BOXES_PER_SHEET // len(COLOURS)):
        canvas = Canvas(np.full((250, 160, 3), 250, np.uint8), 50, (-1.6, -1))
        paper = replace(blank.fresh(), canvas=canvas, labels={})
        font, ink = rng.choice(rng.choice(materials.fonts)), grey(rng.uniform(0, 70))
        width, height, line = rng.uniform(0.9, 1.7), rng.uniform(0.19, 0.36), rng.uniform(0, 0.06)
        case = rng.choice([str.title, str.title, str.title, str.upper, str.lower])
        names = dict(zip(COLOURS, rng.choice(ROW_NAMES), strict=True))
        for y, row in enumerate(rng.sample(COLOURS, len(COLOURS))):
            canvas.box(
                Rect(0, y, width, 0.95), line, grey(250), ink if line > 0.015 else None, line
            )
            room = Rect(0, y, width * 0.88, height)
            paper.labels[row] = canvas.text(case(names[row]), room, font, ink)
        column = rng.triangular(30, 60, 50)
        placement, size = laid_flat(rng, canvas, column)
        exposure, spots = random_exposure(rng, column), placement.points(np.zeros((1, 2)))
        photo = shoot(rng, materials, size, [placement], exposure, spots)
        read.append(print_record(rng, photo, paper, placement, list(COLOURS), exposure.blur))
    examples["prints"].append(tuple(np.concatenate(parts) for parts in zip(*read, strict=True)))


def laid_flat(rng: Rng, canvas: Canvas, column: float) -> tuple[Placement, tuple[int, int]]:
    """A piece of paper square to the camera, and the size of a photo that just holds it."""
    stretch = np.diag([1, rng.uniform(0.8, 1.2), 1])
    placement = Placement(canvas, stretch, np.zeros((2, 5)), np.zeros(3))
    outline = placement.outline() * column
    placement.move(column, 8 - outline.min(0))
    width, height = np.ptp(outline, axis=0).astype(int) + 16
    return placement, (width, height)


def other_canvas(rng: Rng, materials: Materials) -> tuple[Array, Array]:
    """What the finder would be shown of a paper that is no sheet. It has no boxes to find."""
    canvas, column = other_print(rng, materials, 26), rng.uniform(18, 26)
    placement, size = laid_flat(rng, canvas, column)
    middle = np.array(size) * (0.5 + rng.normal(2).clip(-2, 2) * 0.12)
    photo = shoot(rng, materials, size, [placement], random_exposure(rng, column), middle[None])
    frame = (UNIT_SQUARE - 0.5 + rng.normal(4, 2) * 0.02) * (1, rng.uniform(0.25, 0.5))
    frame = middle + frame * column * rng.uniform(6, 15)
    return views.canvas_view(photo.pyramid, frame)[0], np.full((MOST_POINTS, 6), UNKNOWN, "f")
