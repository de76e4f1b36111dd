"""Photos made to order, for the samples, the tests and the benchmarks."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from sheetscan.printing.design import Blank
from sheetscan.rules.variants import all_variants
from sheetscan.vision.arrays import Array
from sheetscan.vision.platform.imaging import jpeg
from training.synth.blanks import printed_blank
from training.synth.camera import Exposure
from training.synth.canvas import Rect
from training.synth.cases import PAPER_SCALE, photograph
from training.synth.edition import invent_edition
from training.synth.filling import write_totals
from training.synth.games import Game
from training.synth.habits import tidy
from training.synth.hand import Hand
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.pens import Pen
from training.synth.placement import place
from training.synth.rng import Rng
from training.synth.scenes import shoot
from training.synth.table_tops import drop_object

_BALLPOINT = Pen("ballpoint", (28, 40, 120), 0.05, 0.95, 0.08, 0.9)


def signed(paper: Paper, name: str) -> Paper:
    """In neat capitals, in the box for the grand total."""
    words, (x, y, w, h) = neat_hand(name).words, paper.fields["total"]
    words.pen, words.capitals, words.joins, words.gap = _BALLPOINT, True, 0, 0.18
    words.write(paper.canvas, Rect(x, y, w * 0.9, h * 0.6), name)
    return paper


def neat_hand(seed: object = 0) -> Hand:
    hand = Hand(Rng(f"hand {seed}"), Materials(), "ballpoint", "cross")
    hand.size, hand.aim, hand.slop, hand.aspect = 0.8, 0.04, 0.05, 1
    hand.pen = hand.writer.pen = _BALLPOINT
    hand.writer.size, hand.writer.gap, hand.writer.slop = 0.68, 0.16, 0.15
    return hand


def marked_paper(
    marked: Iterable[str],
    blank: Blank | str = "classic",
    written: dict[str, str] | None = None,
    seed: object = 0,
    letter: str | None = None,
) -> Paper:
    """Neat crosses on one of sheetscan's own blanks, or on an invented edition of a variant."""
    if isinstance(blank, Blank):
        paper = printed_blank(blank, PAPER_SCALE)
    else:
        rng = Rng(f"edition {seed}")
        paper = invent_edition(rng, Materials(), all_variants()[blank], letter, PAPER_SCALE)
    hand, paper.marked = neat_hand(seed), set(marked)
    tidy(hand, paper)
    write_totals(hand, paper, written or {})
    return paper


def cover(paper: Paper, box: str, kind: str = "die") -> Paper:
    pixels, canvas = paper.canvas.pixels, paper.canvas
    spot = canvas.to_pixels(np.array(paper.boxes[box][:2]))
    drop_object(
        kind, Rng(3), pixels, np.zeros(pixels.shape[:2], np.uint8), spot, canvas.scale * 0.85
    )
    return paper


def snapshot(*papers: Paper, size: tuple[int, int] = (1200, 900), seed: object = 0) -> Array:
    rng = Rng(f"photo {seed}")
    grain = cv2.resize(rng.grain(300, 6), (800, 800))[..., None]
    wood = ((1 + 0.06 * grain) * (176, 132, 88)).astype(np.uint8)
    materials = Materials(tables=[wood], table_share=1)
    if not papers:
        return shoot(rng, materials, size, [], Exposure(), np.zeros((1, 2))).picture
    lying = [place(rng, p.canvas, rng.gauss(0, 0.06), rng.uniform(0.1, 0.3), 0.03) for p in papers]
    return photograph(rng, materials, list(papers), size, lying, 0.9, lambda _: Exposure()).picture


def save(path: Path, picture: Array, quality: int = 85) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jpeg(picture, quality))
    return path


def many_papers(count: int, size: tuple[int, int] = (1200, 900)) -> Iterator[bytes]:
    """JPEGs of as many papers. To be quick, the crosses are drawn on one photo of a blank."""
    rng, paper = Rng("many papers"), marked_paper([])
    lying = place(rng, paper.canvas, 0.04, 0.2, 0.03)
    blank = photograph(rng, Materials(), [paper], size, [lying], 0.9, lambda _: Exposure()).picture
    poses = dict(zip(paper.boxes, lying.poses(list(paper.boxes.values())), strict=True))
    cross = np.array(
        [[[-0.35, -0.35], [0, 0], [0.35, 0.35]], [[0.35, -0.35], [0, 0], [-0.35, 0.35]]]
    )
    for number in range(count):
        picture, width = blank.copy(), max(2, round(lying.column() * 0.05))
        for pose in (poses[box] for box in sorted(table_marks(number, 3)[0])):
            strokes = cross + rng.normal(2, 3, 2) * 0.04 + rng.normal(2) * 0.06
            lines = ((strokes @ pose[:, :2].T + pose[:, 2]) * 8).astype(np.int32)
            cv2.polylines(picture, list(lines), False, _BALLPOINT.colour, width, cv2.LINE_AA, 3)
        yield jpeg(picture, 90)


def table_marks(seed: object, players: int, variant: str = "classic") -> list[set[str]]:
    """Each player's boxes after one game."""
    game = Game(random.Random(f"game {seed}"), all_variants()[variant], players)
    return [player.marked for player in game.play()]
