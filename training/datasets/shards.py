"""Examples on disk, in seeded shards that are made once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.prints import BLUR
from training.datasets import examples, tables
from training.datasets.new_words import new_words
from training.datasets.pairs import pair_records
from training.datasets.records import RECORDS, Examples, canvas_record, print_record
from training.datasets.ribbons import labelled_ribbon
from training.datasets.words import add_words
from training.synth.materials import Materials
from training.synth.naming import write_name
from training.synth.paper import Paper
from training.synth.patterns import pattern
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo
from training.synth.wear import add_frames

_BLANKS = 100
_HANDS_A_BLANK = 3
_SCENES_A_BLANK = 8
_FRAMED, _STACKED = 0.04, 0.3
_WITH_STRIP = 0.1
"""Of the small blanks, besides the usual few: a pad whose strip is overlooked seems classic."""
_SMALL = (34, 44)
"""Pixels to a column of a paper on which only the print matters."""
_Shot = tuple[Photo, Paper, Placement, float]
"""The last is the blur, in pixels."""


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


def _shots(
    rng: Rng, materials: Materials, blank: Paper, earlier: Paper, hasty: bool = False
) -> Iterator[_Shot]:
    """Of one blank, filled in by several hands. `earlier` may lie on it."""
    for _ in range(_HANDS_A_BLANK):
        paper = blank.fresh()
        hand = examples.fill_at_random(rng, materials, paper, "hasty" if hasty else "")
        if rng.maybe(0.06):
            examples.write_at_random(hand, paper)
        if rng.maybe(0.35):
            write_name(hand, paper)
        # Else their doubt would mostly come from a bad photo, and seldom from a shape.
        photo, placement, exposure = examples.close_up(
            rng, materials, paper, blank, earlier, sharp=hasty
        )
        yield photo, paper, placement, exposure.blur
        earlier = paper


def _shots_of_ink(
    rng: Rng, materials: Materials, blanks: int
) -> Iterator[tuple[Photo, Paper, Placement]]:
    paper = None
    for number in range(blanks):
        blank = examples.random_blank(rng, materials)
        if rng.maybe(_FRAMED):
            add_frames(rng, blank)
        shots = _shots(rng, materials, blank, paper or blank, hasty=number % 4 == 0)
        for photo, paper, placement, blur in shots:
            # A more blurred photo goes to review whatever is read, and would only teach guessing.
            if blur < 1.1 * BLUR * placement.column():
                yield photo, paper, placement


def _prints(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    paper = None
    for number in range(blanks):
        blank = examples.random_blank(rng, materials)
        shots = _shots(rng, materials, blank, paper or blank)
        for photo, paper, placement, blur in shots:
            boxes = examples.some_boxes(rng, paper)
            made["prints"].append(print_record(rng, photo, paper, placement, boxes, blur))
        if number % 3 == 0:
            examples.add_labels(rng, materials, blank, made)


def _ribbons(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for shot in _shots_of_ink(rng, materials, blanks):
        made["ribbons"].append(labelled_ribbon(rng, *shot)[0])


def _pairs(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    """These need the trained ink reader, and sheets that it has not seen."""
    for shot in _shots_of_ink(rng, materials, blanks):
        made["pairs"] += pair_records(rng, *shot)


def _small_blank(rng: Rng, materials: Materials) -> Paper:
    return examples.random_blank(rng, materials, _SMALL, rng.maybe(_WITH_STRIP))


def _used(rng: Rng, materials: Materials, blank: Paper) -> Paper:
    """Mostly with totals or a name."""
    paper = blank.fresh()
    hand = examples.fill_at_random(rng, materials, paper)
    signed = rng.maybe(0.6)
    if rng.maybe(0.3 if signed else 0.7):
        examples.write_at_random(hand, paper)
    if signed:
        write_name(hand, paper)
    return paper


def _frames(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    papers: list[Paper] = []
    for number in range(blanks):
        blank = _small_blank(rng, materials)
        for _ in range(2):
            paper = _used(rng, materials, blank)
            papers.append(paper)
            other, room = rng.choice(papers), rng.choice([0, 1.5, 3])
            stacked = bool(room) and rng.maybe(_STACKED)
            photo, placement, _ = examples.close_up(
                rng,
                materials,
                paper,
                blank,
                other,
                under=0.2,
                over=0.12 * bool(room),
                stacked=stacked,
                room=room,
            )
            made["canvases"].append(canvas_record(rng, photo, paper, placement, stacked))
        if number % 8 == 0:
            made["canvases"].append(examples.other_canvas(rng, materials))
            examples.add_penalty_patches(rng, materials, blank, made)


def _tables(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    papers = [
        tables.shrunk(_used(rng, materials, _small_blank(rng, materials))) for _ in range(blanks)
    ]
    patterns = [pattern(rng, materials) for _ in range(blanks)]
    patterned = replace(materials, tables=patterns, table_share=1)
    for _ in range(blanks * _SCENES_A_BLANK):
        tables.add_scene(rng, patterned if rng.maybe(0.35) else materials, papers, made)


def _totals(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for _ in range(blanks // 2):
        examples.add_totals_strips(rng, materials, examples.random_blank(rng, materials), made)


def _words(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    for _ in range(blanks // 2):
        add_words(rng, materials, examples.random_blank(rng, materials, (54, 64)), made)


def _new_words(rng: Rng, materials: Materials, blanks: int, made: Examples) -> None:
    """These need the draft of the letter reader."""
    sources = {"scan": 64.0, "recorded": 26, "script": 2, "forms": 8}
    materials = replace(materials, words=new_words(rng, materials), word_sources=sources)
    _words(rng, materials, blanks, made)


PARTS = {
    "ribbons": _ribbons,
    "whole-sheets": _ribbons,
    "prints": _prints,
    "looks": _pairs,
    "comparisons": _pairs,
    "frames": _frames,
    "tables": _tables,
    "totals": _totals,
    "words": _words,
    "new-words": _new_words,
}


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
