"""Reads one paper from all its photos. Nothing is counted, so ten copies weigh as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from sheetscan.rules import corrections
from sheetscan.rules.findings import REVIEW_CODES, finding
from sheetscan.rules.sheet import Sheet
from sheetscan.vision.combine.fingerprint import decode
from sheetscan.vision.combine.matching import Papers, group_papers, is_earlier

AS_CLEAR = 0.7
"""A view with this share of another's clarity can settle what is unclear in that."""
_UNSEEN = ("hidden-boxes", "poor-photo")

S = TypeVar("S", bound=Sheet)


def combine(
    sheets: Sequence[S], papers: Papers | None = None, titles: Sequence[str] = ()
) -> list[S]:
    """One sheet for each paper. `titles` name the readings, where one paper refers to another."""
    papers = papers or group_papers(sheets)
    combined = [merged([sheets[n] for n in group]) for group in papers.groups]
    for pair in papers.perhaps:
        for own, other in (pair, pair[::-1]):
            title = titles[papers.groups[other][0]] if titles else f"#{other + 1}"
            note = finding("same-paper/perhaps", "warning", other=title)
            findings = (*combined[own].photo_findings, note)
            combined[own] = replace(combined[own], photo_findings=findings)
    return combined


def merged(views: Sequence[S]) -> S:
    """What the readings of one paper show together. Its picture is that of `best_view`."""
    base = views[best_view(views)]
    photos = {each.photo if (each := decode(v.fingerprint)) else n for n, v in enumerate(views)}
    if len(views) == 1:
        return base
    others = [_like(v, base) for v in views if v is not base and not _is_spoilt(v)]
    sheet, disputed = base, set[str]()
    for box in base.rules.boxes:
        said = set(_testimony(box, base, others))
        if box not in base.doubtful:
            said.add(box in base.marked)
        if len(said) > 1:
            disputed.add(box)
        elif said and box in base.doubtful:
            sheet = _settled(sheet, box, said.pop())
    findings = [each for each in sheet.photo_findings if each.code != "same-paper"]
    if disputed:
        findings.append(finding("unclear-marks/photos", "warning", base.rules.in_order(disputed)))
    if len(photos) > 1:
        findings.append(finding("same-paper/combined", "note", count=len(photos)))
    written = dict(base.written or {})
    for other in others:
        if not _came_before(other, base):
            written = (other.written or {}) | {n: v for n, v in written.items() if v is not None}
    if written and None not in (written[name] for name in _unread_fields(base) if name in written):
        findings = [each for each in findings if each.code != "total-not-read"]
    players = {view.player for view in views} - {None}
    return replace(
        sheet,
        doubtful=base.rules.in_order({*sheet.doubtful, *disputed}),
        photo_findings=tuple(findings),
        written=written or None,
        label=next((view.label for view in views if view.label), None),
        words=next((view.words for view in (base, *views) if view.words), None),
        player=players.pop() if len(players) == 1 else None,
        table_findings=(),
    )


def best_view(views: Sequence[Sheet]) -> int:
    """The latest state of the paper; of those the one that is unspoilt, surest and clearest."""

    def merit(n: int) -> tuple[bool, bool, int, int, str]:
        view = views[n]
        latest = not any(_came_before(view, other) for other in views)
        order = view.fingerprint or ""  # so that the order of arrival decides nothing
        return latest, not _is_spoilt(view), -len(view.doubtful), clarity_of(view), order

    return max(range(len(views)), key=merit)


def _is_spoilt(view: Sheet) -> bool:
    """By something that puts all of it in doubt, such as blur."""
    return any(each.code in REVIEW_CODES and not each.boxes for each in view.photo_findings)


def clarity_of(view: Sheet) -> int:
    return each.clarity if (each := decode(view.fingerprint)) else 0


def _came_before(first: Sheet, second: Sheet) -> bool:
    """Only a sure mark shows that the game went on."""
    a, b = decode(first.fingerprint), decode(second.fingerprint)
    added = set(second.marked) - set(second.doubtful) - set(first.marked) - set(first.doubtful)
    return bool(a and b and is_earlier(a, b) and (added or first.variant != second.variant))


def _like(view: S, base: Sheet) -> Sheet:
    """The same places, by the names that they have in `base`."""
    if view.variant == base.variant or view.rules.grid != base.rules.grid:
        return view
    return corrections.with_rules(view, base.rules, base.letter)


def _testimony(box: str, base: Sheet, others: list[Sheet]) -> Iterator[bool]:
    """Whether the box is marked, by each other view that has a say in it."""
    codes = {each.code for each in base.photo_findings if box in each.boxes}
    unseen = box in base.doubtful and not codes.isdisjoint(_UNSEEN)
    for other in others:
        if box in other.doubtful or box not in other.rules.boxes:
            continue
        if _came_before(other, base):  # an empty box may have been marked since
            yield from [True] * (unseen and box in other.marked)
        elif unseen or box not in base.doubtful or clarity_of(other) >= AS_CLEAR * clarity_of(base):
            yield box in other.marked


def _settled(sheet: S, box: str, marked: bool) -> S:
    fixed = corrections.corrected(sheet, [box] * marked, [box] * (not marked))
    findings = tuple(
        finding(each.reason, each.severity, (b for b in each.boxes if b != box), **each.facts)
        if box in each.boxes and each.code in REVIEW_CODES and each.reason
        else each
        for each in fixed.photo_findings
    )
    probabilities = {name: p for name, p in sheet.probabilities.items() if name != box}
    return replace(
        sheet,
        marked=fixed.marked,
        doubtful=fixed.doubtful,
        readings=fixed.readings,
        photo_findings=findings,
        probabilities=probabilities and probabilities | {box: float(marked)},
    )


def _unread_fields(sheet: Sheet) -> Iterator[str]:
    for each in sheet.photo_findings:
        yield from each.facts.get("fields", ()) if each.code == "total-not-read" else ()
