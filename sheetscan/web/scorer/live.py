"""Follows papers from one frame of the camera to the next. The page keeps what was seen of them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.findings import REVIEW_CODES
from sheetscan.rules.record import from_record, to_record
from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.rules.wording import word
from sheetscan.vision.combine.matching import PERHAPS, pair_up, trace_of
from sheetscan.vision.combine.merging import clarity_of, merged
from sheetscan.vision.detect.search import ENOUGH_PIXELS_A_COLUMN
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.pipeline import scan_page
from sheetscan.web.scorer.papers import signers
from sheetscan.web.scorer.photos import stored_scan

Json = dict[str, Any]

_VIEWS = 6
"""The latest of a paper are kept. A doubt that so many clear ones share is put to a person."""
_FEW_MARKS, _SHAKEN = 5, 35
"""With fewer marks or less clarity, the ink alone may not tell a paper, and equal marks do."""
_SHARP = 27
"""The least clarity of a view that is used: another frame costs nothing."""
_USELESS = {
    "poor-photo/small": "closer",
    "poor-photo/blurred": "still",
    "poor-photo/rows": "above",
    "poor-photo/cut-off": "whole",
    "poor-photo/right-edge": "whole",
    "poor-photo/mirrored": "mirrored",
}
"""The hint for each trouble after which a view is not used."""
_CURABLE = {"hidden-boxes/covered": "covered", "hidden-boxes/glare": "glare"}


def read_frame(page: Page, game: Json) -> Json:
    """Each of the game's `papers` has the records of its stored `scans`, and its latest `views`."""
    scan = scan_page(page, Options(lock_after=game["lockAfter"], players=()))
    scans, views = (
        [[from_record(record, game["lockAfter"]) for record in p[key]] for p in game["papers"]]
        for key in ("scans", "views")
    )
    paired = _recognise(scan.sheets, [a + b for a, b in zip(scans, views, strict=True)])
    found: list[Json] = [{"corners": _shares(quad, page), "hint": "whole"} for quad in scan.unread]
    players = signers([sheet.words for sheet in scan.sheets], game)
    for n, sheet in enumerate(scan.sheets):
        paper = paired.get(n)
        seen = {"corners": _shares(sheet.corners, page), "paper": paper, "player": players[n]}
        if hint := _why_useless(sheet):
            found.append(seen | {"hint": hint})
        else:
            stored, latest = ([], []) if paper is None else (scans[paper], views[paper])
            found.append(seen | _followed(page, sheet, stored, latest, game["language"]))
    return {"sheets": found}


def _shares(corners: Quad, page: Page) -> list[list[float]]:
    return list(np.divide(corners, page.size).round(4).tolist())


def _why_useless(sheet: Sheet) -> str | None:
    hints = (_USELESS[f.reason] for f in sheet.photo_findings if f.reason in _USELESS)
    blurred = "closer" if _is_small(sheet) else "still"
    return next(hints, blurred if clarity_of(sheet) < _SHARP else None)


def _is_small(view: Sheet) -> bool:
    return math.dist(*view.corners[:2]) / (view.rules.columns + 1) < ENOUGH_PIXELS_A_COLUMN


def _recognise(sheets: Sequence[Sheet], papers: Sequence[Sequence[Sheet]]) -> dict[int, int]:
    traces = [list(map(trace_of, views)) for views in papers]
    paired = pair_up(list(map(trace_of, sheets)), traces, PERHAPS)
    for n, sheet in enumerate(sheets):
        for paper, views in enumerate(papers):
            free = n not in paired and paper not in paired.values()
            alike = free and any(_agree(sheet, view) for view in views)
            if alike and not any(_can_be_told_apart(sheet, view) for view in views):
                paired[n] = paper
    return paired


def _agree(one: Sheet, other: Sheet) -> bool:
    return {*one.marked} ^ {*other.marked} <= {*one.doubtful, *other.doubtful}


def _can_be_told_apart(one: Sheet, other: Sheet) -> bool:
    marks = {*one.marked} & {*other.marked} - {*one.doubtful, *other.doubtful}
    by_ink = len(marks) >= _FEW_MARKS and min(clarity_of(one), clarity_of(other)) >= _SHAKEN
    return by_ink or len({one.label, other.label} - {None}) > 1


def _followed(
    page: Page, sheet: Sheet, stored: list[Sheet], earlier: list[Sheet], language: str
) -> Json:
    """`news` is a scan to store now. `spare` is one for when the camera is closed too early."""
    known = merged(stored) if stored else None
    if known and known.status != "review" and _agree(known, sheet):
        return {"views": []}
    views = [*earlier, sheet][-_VIEWS:]
    paper = merged(views)
    findings = tuple(each for each in paper.photo_findings if each.code != "same-paper")
    paper = replace(paper, photo_findings=findings)
    hint, boxes = _hint(paper, views)
    better = not known or paper.status != "review"
    rows = [row.id for row in paper.rules.rows if not boxes.isdisjoint(paper.rules.line(row))]
    rows += ["penalties"] * (not boxes.isdisjoint(PENALTIES))
    said = {"views": list(map(to_record, views)), "rows": [word(row, language) for row in rows]}
    if better and (not hint or (len(views) == 2 and not known)):
        scan = stored_scan(page, sheet) | {"record": to_record(paper)}
        said["spare" if hint else "news"] = scan
    return said | {"hint": hint}


def _hint(paper: Sheet, views: list[Sheet]) -> tuple[str | None, set[str]]:
    """What would settle the paper, and the boxes that it is about. None once it is settled."""
    doubts = [each for each in paper.findings if each.code in REVIEW_CODES]
    for each in doubts:
        if each.reason in _CURABLE:
            return _CURABLE[each.reason], set(each.boxes)
    unsure = Counter(box for view in views for box in view.doubtful if box not in paper.doubtful)
    witnesses = len(views) - max(unsure.values(), default=0)
    if witnesses < 2 or not all(_agree(view, paper) for view in views):
        return "still", set()
    if any(each.reason == "poor-photo/no-penalties" for each in doubts):
        return "whole", set()
    if doubts and _is_small(views[-1]):
        return "closer", set()
    return "still" if doubts and len(views) < _VIEWS else None, set()
