"""Examples on disk, in seeded shards that are made once."""

from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.prints import BLUR
from training.datasets import examples, tables
from training.datasets.records import RECORDS, Examples, canvas_record, pair_records, print_record
from training.datasets.ribbons import ribbon_record
from training.datasets.words import add_words
from training.synth.materials import Materials
from training.synth.naming import write_name
from training.synth.paper import Paper
from training.synth.rng import Rng

_BLANKS = 100
_HANDS_A_BLANK = 3


def make_shard(
    folder: Path, materials: Materials, seed: int, part: str, number: int, size: float = 1
) -> None:
    """`part` is a key of PARTS. A `size` under a hundredth makes the shard itself smaller."""
    name = f"{part}-{number:03}"
    made: Examples = {kind: [] for kind in RECORDS}
    blanks = min(_BLANKS, max(6, round(size * 100 * _BLANKS)))
    PARTS[part](Rng(f"shard {seed} {name}"), materials, blanks, made)
    folder.mkdir(parents=True, exist_ok=True)
    for kind, records in made.items():
        if records:
            np.save(folder / f"{kind}-{name}.npy", np.array(records, RECORDS[kind]))


def _sheets(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    earlier = None
    for number in range(blanks):
        blank = examples.random_blank(rng, materials)
        for _ in range(_HANDS_A_BLANK):
            paper = blank.fresh()
            hand = examples.fill_at_random(rng, materials, paper)
            if rng.maybe(0.06):
                examples.write_at_random(hand, paper)
            if rng.maybe(0.35):
                write_name(hand, paper)
            shot = examples.close_up(rng, materials, paper, blank, earlier or blank)
            (photo, placement, exposure), earlier = shot, paper
            if exposure.blur < 1.1 * BLUR * placement.column():  # with more, no ink is trusted
                made["ribbons"].append(ribbon_record(rng, photo, paper, placement))
                made["pairs"] += pair_records(rng, photo, paper, placement)
            boxes = examples.some_boxes(rng, paper)
            made["prints"].append(print_record(rng, photo, paper, placement, boxes, exposure.blur))
        if number % 6 == 0:
            examples.add_labels(rng, materials, blank, made)


def _frames(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    papers: list[Paper] = []
    for number in range(blanks):
        blank = examples.random_blank(rng, materials, (34, 44))
        for _ in range(2):
            paper = blank.fresh()
            hand = examples.fill_at_random(rng, materials, paper)
            signed = rng.maybe(0.6)
            if rng.maybe(0.3 if signed else 0.7):
                examples.write_at_random(hand, paper)
            if signed:
                write_name(hand, paper)
            papers.append(tables.shrunk(paper))
            photo, placement, _ = examples.close_up(
                rng, materials, paper, blank, rng.choice(papers), under=0.14
            )
            made["canvases"].append(canvas_record(rng, photo, paper, placement))
            tables.add_scene(rng, materials, papers[-20:], made)
        if number % 8 == 0:
            made["canvases"].append(examples.other_canvas(rng, materials))
            examples.add_penalty_patches(rng, materials, blank, made)


def _totals(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for _ in range(blanks // 2):
        examples.add_totals_strips(rng, materials, examples.random_blank(rng, materials), made)


def _words(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for _ in range(blanks // 2):
        add_words(rng, materials, examples.random_blank(rng, materials, (54, 64)), made)


PARTS = {"sheets": _sheets, "frames": _frames, "totals": _totals, "words": _words}


class Store:
    """All records of one kind, mapped into memory."""

    def __init__(self, folder: Path, kind: str) -> None:
        shards = [
            np.asarray(np.load(p, mmap_mode="r")) for p in sorted(folder.glob(f"{kind}-*.npy"))
        ]
        self.records = [shard[n : n + 1] for shard in shards for n in range(len(shard))]

    def take(self, which: Array) -> Array:
        batch = np.empty(len(which), self.records[0].dtype)
        for place, n in enumerate(which):
            batch[place : place + 1] = self.records[n]
        return batch

    def sample(self, rng: np.random.Generator, count: int) -> Array:
        return self.take(rng.integers(len(self.records), size=count))
