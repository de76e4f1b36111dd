"""The checks of one sheet: those of the classic game, then those of its mechanics."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set

from sheetscan.errors import UsageError
from sheetscan.rules.boxes import PENALTIES, Row
from sheetscan.rules.findings import Breach, Finding, Severity, finding
from sheetscan.rules.scoring import score_boxes
from sheetscan.rules.variants import Variant, find_variant, from_name_or_file
from sheetscan.rules.verdict import Verdict

_LOCKS_THAT_END_THE_GAME = 2


def check(
    marked: Iterable[str],
    variant: str | os.PathLike[str] = "classic",
    *,
    lock_after: int | None = None,
    letter: str | None = "A",
    numbers: Mapping[str, Sequence[int]] | None = None,
) -> Verdict:
    """Score marked box ids such as "red-2", and say what among them breaks the rules.

    `lock_after` is the number of crosses needed before a row's last number. `letter` picks
    a Connected sheet; with None its steps and links are left to review. `numbers` has each
    row's numbers from left to right, where a sheet has an order of its own.
    """
    rules = find_variant(from_name_or_file(variant))
    if numbers:
        rules = rules.renumbered([numbers.get(row.id, ()) for row in rules.rows])
    return judge(marked, rules, lock_after, letter)


def judge(
    marked: Iterable[str],
    rules: Variant,
    lock_after: int | None,
    letter: str | None,
    standing: Set[str] = frozenset(),
) -> Verdict:
    """An error whose boxes are all `standing` has been allowed, and costs nothing."""
    boxes = known_boxes(marked, rules)
    threshold = lock_threshold(rules, lock_after)
    letter = sheet_letter(rules, letter)
    counted = set(boxes)
    findings: list[Finding] = []
    for breach in _breaches(rules, threshold, letter, counted):
        found = breach.finding
        if found.severity == "error" and standing >= set(found.boxes):
            findings.append(finding("left-standing", "note", found.boxes))
        else:
            findings.append(found)
            counted.difference_update(breach.dropped)
            counted.update(breach.added)
    as_marked = set(boxes)
    if not rules.has_locks:  # there, a crossed last number stands for its lock
        for each in (counted, as_marked):
            each.update(row.lock for row in rules.rows if each.intersection(row.closing_cells))
    return Verdict(
        score=score_boxes(rules, counted, letter),
        score_as_marked=score_boxes(rules, as_marked, letter),
        findings=tuple(findings),
        counted=frozenset(counted),
    )


def known_boxes(marked: Iterable[str], rules: Variant) -> frozenset[str]:
    if isinstance(marked, str | bytes) or not isinstance(marked, Iterable):
        raise UsageError(f"Give the marks as a list of box ids, such as ['red-2'], not {marked!r}.")
    boxes, known = list(marked), set(rules.boxes)
    for box in boxes:
        if not isinstance(box, str) or box not in known:
            from difflib import get_close_matches

            near = get_close_matches(str(box).lower(), rules.boxes, n=1)
            hint = f"Did you mean {near[0]!r}?" if near else "Ids look like 'red-2' or 'penalty-1'."
            raise UsageError(f"A {rules.name} sheet has no box {box!r}. {hint}")
    return frozenset(boxes)


def lock_threshold(rules: Variant, lock_after: int | None) -> int:
    if lock_after is None:
        return rules.lock_after
    most = rules.columns - rules.rows[0].closing_count
    if type(lock_after) is not int or not 0 <= lock_after <= most:
        raise UsageError(
            f"The crosses needed before a lock must be 0 to {most}, not {lock_after!r}."
        )
    return lock_after


def sheet_letter(rules: Variant, letter: str | None) -> str | None:
    """The letter in upper case, or None for a variant that has none."""
    if letter is None or not rules.letters:
        return None
    if str(letter).upper() not in rules.letters:
        raise UsageError(f"Unknown sheet letter {letter!r}. Choose {', '.join(rules.letters)}.")
    return letter.upper()


def _breaches(
    rules: Variant, threshold: int, letter: str | None, counted: set[str]
) -> Iterator[Breach]:
    """The caller corrects `counted` after each, so an uncounted cross supports nothing else."""
    for row in rules.rows:
        yield from _closing(rules, row, threshold, counted)
    yield from _game_end(rules, counted)
    if rules.letters and letter is None:
        yield Breach(finding("unknown-sheet-letter", "warning"))
    for mechanic in rules.mechanics:
        yield from mechanic.check(rules.row, counted, letter)


def _closing(rules: Variant, row: Row, threshold: int, counted: set[str]) -> Iterator[Breach]:
    ends = tuple(box for box in row.closing_cells if box in counted)
    before = len(counted.intersection(row.cells)) - len(ends)
    before += sum(mechanic.toward_lock(row, counted) for mechanic in rules.mechanics)
    lock = (row.lock,) if row.lock in counted else ()
    if not ends:
        if lock:
            lone = finding(
                "lock-without-number", "warning", lock, row=row.id, last=row.closing_cells
            )
            yield Breach(lone, lock)
        return
    if len(ends) > 1:
        yield Breach(finding("both-end-numbers", "error", ends), ends[1:])
    if before < threshold:
        reason = "early-lock/with-lock" if lock else "early-lock"
        early = finding(reason, "error", ends + lock, last=ends[0], needed=threshold, has=before)
        yield Breach(early, ends + lock)
    elif not lock and rules.has_locks:
        forgotten = finding("lock-not-crossed", "warning", [row.lock], last=ends[0])
        yield Breach(forgotten, added=(row.lock,))


def _game_end(rules: Variant, counted: set[str]) -> Iterator[Breach]:
    ends = (rules.line(row)[-1] for row in rules.rows)
    locks = tuple(box for box in ends if box in counted)
    if len(locks) > _LOCKS_THAT_END_THE_GAME:
        possible = any(mechanic.closes_many_rows for mechanic in rules.mechanics)
        severity: Severity = "warning" if possible else "error"
        yield Breach(finding("too-many-locks", severity, locks, count=len(locks)))
    if len(locks) >= _LOCKS_THAT_END_THE_GAME and counted.issuperset(PENALTIES):
        yield Breach(finding("play-after-end", "error", (*locks, *PENALTIES)))
