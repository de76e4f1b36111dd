"""Test photos of played games, each with its truth."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from sheetscan.rules.checks import judge
from sheetscan.rules.variants import all_variants
from sheetscan.vision.arrays import Array
from training.synth import filling, habits
from training.synth.app_marks import APP_MARKS
from training.synth.camera import Exposure
from training.synth.canvas import Canvas
from training.synth.designs import TRAITS, Traits, random_traits
from training.synth.edition import invent_edition
from training.synth.filling import fill_in, write_totals
from training.synth.games import played_marks
from training.synth.hand import Hand
from training.synth.materials import Materials, with_unseen_writers
from training.synth.odd_marks import ODD_MARKS
from training.synth.paper import Paper
from training.synth.placement import Placement, place
from training.synth.rng import Rng
from training.synth.scenes import (
    box_centres,
    fit_into,
    fit_together,
    random_angle,
    random_exposure,
    random_placement,
    sheet_on_top,
    sheet_underneath,
    shoot,
    stack_underneath,
)
from training.synth.shapes import MARK_STYLES
from training.synth.wear import age_print, misprint

PAPER_SCALE = 72

_NON_MARKS = {
    "skip-lines": filling.add_skip_lines,
    "dents": filling.add_dents,
    "show-through": filling.add_show_through,
    "erased": filling.add_erasures,
    "notes": filling.add_margin_notes,
}
TROUBLES = (
    *("none", "shadow", "dim", "glare", "shake", "tilt", "curl", "no-edge", "small", "greyscale"),
    *("pencil", "thick", "tiny", "overshoot", "styles", *_NON_MARKS),
)


@dataclass
class Case:
    picture: Array
    papers: list[Paper]

    def truth(self) -> list[dict[str, Any]]:
        return [
            {
                "variant": "shuffled"
                if "shuffled-numbers" in paper.notes.get("traits", "")
                else paper.variant.key,
                "marked": sorted(paper.marked),
                "written": {name: int(text) for name, text in paper.written.items()},
                "notes": paper.notes,
            }
            for paper in self.papers
        ]


def true_totals(paper: Paper) -> dict[str, str]:
    """What a player who counts right would write."""
    score = judge(paper.marked, paper.variant, None, paper.letter).score.to_dict()
    return {name: str(points) for name, points in score.items() if points or name != "penalties"}


def photograph(
    rng: Rng,
    materials: Materials,
    papers: list[Paper],
    size: tuple[int, int],
    placements: list[Placement],
    share: float,
    light: Callable[[float], Exposure],
    underneath: Canvas | None = None,
) -> Case:
    """The papers side by side in reading order. `light` is given the pixels to a column."""
    across = math.ceil(math.sqrt(len(papers)))
    cell = np.array(size) / (across, math.ceil(len(papers) / across))
    for n, placement in enumerate(placements):
        corner = cell * (n % across, n // across)
        fit_into(rng, placement, np.concatenate([corner, corner + cell]), share)
    spots = box_centres(papers[0], placements[0])
    below = [sheet_underneath(rng, underneath, placements[0])] if underneath else []
    photo = shoot(rng, materials, size, below + placements, light(placements[0].column()), spots)
    return Case(photo.picture, papers)


def new_game(
    rng: Rng,
    materials: Materials,
    variant: str,
    solid_cells: bool = False,
    traits: Traits = frozenset(),
) -> Paper:
    """A new edition, and the marks of a played game, not yet drawn. One in ten breaks a rule."""
    rules = all_variants()[variant]
    letter = rng.choice(rules.letters) if rules.letters else None
    paper = invent_edition(rng, materials, rules, letter, PAPER_SCALE, traits=traits)
    if paper.notes["edition"] == "solid" and not solid_cells:
        return new_game(rng, materials, variant, solid_cells, traits)
    rules = paper.variant
    if rng.maybe(0.5):
        misprint(rng, paper.canvas.pixels)
    paper.marked = played_marks(rng, rules, letter)
    if rng.maybe(0.1):
        row = min(rules.rows, key=lambda row: len(paper.marked.intersection(row.cells)))
        paper.marked |= set(rules.line(row)[len(row.cells) - 1 :])
    return paper


def stacked_case(seed: str, materials: Materials, variant: str) -> Case:
    """Every difficulty by its own chance, as in training. Some marks cannot be seen at all."""
    rng = Rng(seed)
    paper, hand = new_game(rng, materials, variant, solid_cells=True), Hand(rng, materials)
    age_print(rng, paper.canvas.pixels, greyscale=rng.maybe(0.06))
    fill_in(hand, paper)
    if rng.maybe(0.7):
        write_totals(hand, paper, true_totals(paper))
    size = rng.pick({(1600, 1200): 60, (1350, 1800): 25, (1024, 768): 15})
    placements, share = [random_placement(rng, paper.canvas)], rng.uniform(0.62, 0.99)
    return photograph(
        rng, materials, [paper], size, placements, share, partial(random_exposure, rng)
    )


def single_case(seed: str, materials: Materials, variant: str) -> Case:
    """An ordinary photo with one of TROUBLES."""
    rng = Rng(seed)
    trouble, paper = rng.choice(TROUBLES), new_game(rng, materials, variant)
    age_print(rng, paper.canvas.pixels, greyscale=trouble == "greyscale")
    hand = hand_for(rng, materials, trouble)
    paper.notes.update(trouble=trouble, pen=hand.pen.kind, style=hand.style)
    if trouble in _NON_MARKS:
        _NON_MARKS[trouble](hand, paper)
    habits.tidy(hand, paper)
    if rng.maybe(0.7):
        write_totals(hand, paper, true_totals(paper))
    return ordinary_photo(rng, materials, paper, trouble)


def habit_case(
    kinds: dict[str, habits.Habit], seed: str, materials: Materials, variant: str
) -> Case:
    """An ordinary photo of crosses and one habit, with no totals to help. The kinds take turns."""
    rng, kind = Rng(seed), _in_turn(list(kinds), seed)
    paper, hand = new_game(rng, materials, variant), hand_for(rng, materials, "none")
    age_print(rng, paper.canvas.pixels, greyscale=False)
    paper.notes.update(trouble=kind, pen=hand.pen.kind)
    kinds[kind](hand, paper)
    return ordinary_photo(rng, materials, paper, "none")


def own_cross_case(
    take_cross: Callable[[Hand], None], cancels: bool, seed: str, materials: Materials, variant: str
) -> Case:
    """One person's crosses, which may be flat, looped or hooked; and one or two struck out."""
    rng = Rng(seed)
    paper, hand = new_game(rng, materials, variant), hand_for(rng, materials, "none")
    age_print(rng, paper.canvas.pixels, greyscale=False)
    take_cross(hand)
    link = hand.form.link if hand.form else "photographed"
    paper.notes.update(trouble="struck-out" if cancels else link, pen=hand.pen.kind)
    (habits.SEEN["struck-out"] if cancels else habits.tidy)(hand, paper)
    return ordinary_photo(rng, materials, paper, "none")


def design_case(seed: str, materials: Materials, variant: str) -> Case:
    """A home-made sheet with one of its traits, or with several."""
    rng, kind = (
        Rng(seed),
        _in_turn(["home-made", *TRAITS, "plain-print reordered", "several"], seed),
    )
    traits = random_traits(rng, *kind.split() * (kind != "several"))
    paper, hand = new_game(rng, materials, variant, traits=traits), hand_for(rng, materials, "none")
    age_print(rng, paper.canvas.pixels, greyscale=False)
    paper.notes.update(trouble=kind, pen=hand.pen.kind, traits=",".join(sorted(traits)))
    habits.tidy(hand, paper)
    if rng.maybe(0.5):
        write_totals(hand, paper, true_totals(paper))
    # Without colour, nothing would tell which of the reordered rows is which.
    return ordinary_photo(rng, materials, paper, "photo" if "reordered" in traits else "none")


def handling_case(seed: str, materials: Materials, variant: str) -> Case:
    """A sheet that was crumpled, lies on another, or went through a scanner or a screen."""
    kinds = ["crumpled", "overlapping", "screen", "enhanced", "black-and-white"]
    rng, kind = Rng(seed), _in_turn(kinds, seed)
    paper, hand = new_game(rng, materials, variant), hand_for(rng, materials, "none")
    paper.notes.update(trouble=kind, pen=hand.pen.kind)
    if kind == "black-and-white":
        paper.notes["review"] = "may"
    blank = paper.canvas.copy()
    habits.tidy(hand, paper)
    write_totals(hand, paper, true_totals(paper))
    return ordinary_photo(rng, materials, paper, kind, blank if kind == "overlapping" else None)


def overlap_case(seed: str, materials: Materials, variant: str) -> Case:
    """Two sheets, the second partly on the first. Only the first may need review."""
    rng, papers = Rng(seed), list[Paper]()
    for _ in range(2):
        edition = Rng(seed) if rng.maybe(0.8) else rng  # most often they are from one pad
        paper, hand = new_game(edition, materials, variant), hand_for(rng, materials, "none")
        paper.marked = played_marks(rng, paper.variant, paper.letter)
        paper.notes.update(trouble="on top" if papers else "underneath", pen=hand.pen.kind)
        habits.tidy(hand, paper)
        papers.append(paper)
    papers[0].notes["review"] = "may"
    below = place(rng, papers[0].canvas, random_angle(rng), rng.uniform(0, 0.35), 0.03)
    placements, size = [below, sheet_on_top(rng, papers[1].canvas, below)], (2400, 1800)
    fit_together(placements, size, rng.uniform(0.8, 0.97))
    spots, light = box_centres(papers[0], below), Exposure(defocus=rng.uniform(0.4, 1.1))
    photo = shoot(rng, materials, size, [below], light, spots, on_top=placements[1])
    return Case(photo.picture, papers)


def stack_case(seed: str, materials: Materials, variant: str) -> Case:
    """A sheet on others of its pad, whose rows stick out. No total betrays a wrong row."""
    rng, kind = Rng(seed), _in_turn(["on blank sheets", "on used sheets"], seed)
    paper = new_game(rng, materials, variant)
    other = paper.fresh()
    if kind == "on used sheets":
        other.marked = played_marks(rng, paper.variant, paper.letter)
    for each in (paper, other):
        habits.tidy(hand_for(rng, materials, "none"), each)
    paper.notes["trouble"] = kind
    top = place(rng, paper.canvas, random_angle(rng), rng.uniform(0, 0.35), 0.03)
    placements, size = [*stack_underneath(rng, other.canvas, top), top], (1600, 1200)
    fit_together(placements, size, rng.uniform(0.7, 0.97))
    spots, light = box_centres(paper, top), Exposure(defocus=rng.uniform(0.4, 1.1))
    return Case(shoot(rng, materials, size, placements, light, spots).picture, [paper])


def totals_case(seed: str, materials: Materials, variant: str) -> Case:
    """Totals by writers who were never trained on. One in five is wrong, or was put right."""
    rng, kind = Rng(seed), _in_turn(["right", "right", "hasty", "wrong", "rewritten"], seed)
    materials = with_unseen_writers(materials)
    paper, hand = new_game(rng, materials, variant), hand_for(rng, materials, "none")
    paper.notes.update(trouble=kind, pen=hand.pen.kind)
    habits.tidy(hand, paper)
    texts = true_totals(paper)
    wrong = str(int(texts["total"]) + rng.choice([-10, -5, -2, -1, 1, 2, 5, 10]))
    if kind == "wrong" and "total" in paper.fields:
        texts["total"], paper.notes["review"] = wrong, "must"
    elif kind == "rewritten":
        texts["total"] = f"{wrong}#{texts['total']}"
    elif kind == "hasty":
        hand.writer.hurry()
    write_totals(hand, paper, texts)
    return ordinary_photo(rng, materials, paper, "none")


def _in_turn(kinds: list[str], seed: str) -> str:
    """A seed ends in its photo's number."""
    return kinds[int(seed.rpartition("-")[2]) % len(kinds)]


def ordinary_photo(
    rng: Rng, materials: Materials, paper: Paper, trouble: str, underneath: Canvas | None = None
) -> Case:
    tilt = rng.uniform(30, 50) if trouble == "tilt" else rng.uniform(0, 25)
    curl = rng.uniform(0.2, 0.7) if trouble == "curl" else rng.uniform(0, 0.1)
    placement = place(rng, paper.canvas, random_angle(rng), math.radians(tilt), curl)
    if trouble == "crumpled":
        placement.crumple(rng)
    look = (
        trouble
        if trouble in ("photo", "screen", "enhanced", "black-and-white")
        else rng.pick({"photo": 97, "colourless": 3})
    )
    size = (1024, 768) if trouble == "small" else rng.choice([(1600, 1200), (1350, 1800)])
    share = rng.uniform(0.97, 1.02) if trouble == "no-edge" else rng.uniform(0.65, 0.95)

    def light(column: float) -> Exposure:
        return Exposure(
            shadow=rng.uniform(0.25, 0.68) * (trouble == "shadow"),
            look=look,
            dim=trouble == "dim",
            glare=rng.uniform(0.3, 0.68) * (trouble == "glare"),
            defocus=rng.uniform(0.4, 1.1),
            shake=column * rng.uniform(0.03, 0.1) * (trouble == "shake"),
            quality=rng.randint(45, 75) if trouble == "small" else rng.randint(75, 96),
        )

    return photograph(rng, materials, [paper], size, [placement], share, light, underneath)


def hand_for(rng: Rng, materials: Materials, trouble: str) -> Hand:
    pens = {"pencil": "pencil", "erased": "pencil", "thick": rng.choice(["felt", "marker"])}
    pen = pens.get(trouble) or rng.pick({"ballpoint": 55, "gel": 25, "pencil": 20})
    style = rng.choice(list(MARK_STYLES)[1:]) if trouble == "styles" else "cross"
    hand = Hand(rng, materials, pen, style)
    if style == "cross":
        sizes = {"tiny": (0.38, 0.55), "overshoot": (1.15, 1.4)}.get(trouble, (0.65, 1.1))
        hand.size = max(rng.uniform(*sizes), hand.pen.width * 4.2)
    hand.aim = min(hand.aim, 0.08)
    return hand


SUITES: dict[str, Callable[[str, Materials, str], Case]] = {
    "ordinary": single_case,
    "stacked": stacked_case,
    "habits": partial(habit_case, habits.SEEN),
    "look-alikes": partial(habit_case, habits.LOOK_ALIKES),
    "unseen-habits": partial(habit_case, habits.UNSEEN),
    "app-marks": partial(habit_case, APP_MARKS),
    "odd-marks": partial(habit_case, ODD_MARKS),
    "own-crosses": partial(own_cross_case, Hand.take_own_cross, False),
    "hasty-crosses": partial(own_cross_case, Hand.take_hasty_cross, False),
    "struck-out": partial(own_cross_case, Hand.take_own_cross, True),
    "hasty-struck-out": partial(own_cross_case, Hand.take_hasty_cross, True),
    "designs": design_case,
    "handling": handling_case,
    "overlap": overlap_case,
    "on-a-stack": stack_case,
    "totals": totals_case,
}
