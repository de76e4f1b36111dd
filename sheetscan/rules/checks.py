"""The single-sheet checks. Each yields findings and corrects the set of counted boxes."""

from collections.abc import Iterable, Iterator

from sheetscan.errors import UsageError
from sheetscan.rules.scoring import score_boxes
from sheetscan.rules.variants import PENALTIES, Row, Variant, box_name, box_names, find_variant
from sheetscan.rules.verdict import Finding, Verdict

_LOCKS_THAT_END_THE_GAME = 2


def check(
    marked: Iterable[str],
    variant: str = "classic",
    *,
    lock_after: int | None = None,
    letter: str | None = "A",
) -> Verdict:
    """Score marked box ids such as "red-2", and say what among them breaks the rules.

    `lock_after` is the number of crosses needed before a row's last number. `letter` picks
    a Connected sheet; with None its steps and links are left to review.
    """
    return judge(marked, find_variant(variant), lock_after, letter)


def judge(
    marked: Iterable[str], rules: Variant, lock_after: int | None, letter: str | None
) -> Verdict:
    boxes = known_boxes(marked, rules)
    threshold = lock_threshold(rules, lock_after)
    letter = sheet_letter(rules, letter)
    counted = set(boxes)
    findings = [finding for row in rules.rows for finding in _closing(row, threshold, counted)]
    findings += _game_end(rules, counted)
    findings += _circles(rules, counted)
    findings += _connected(rules, letter, counted)
    findings += _bonus_bar(rules, counted)
    return Verdict(
        score=score_boxes(rules, counted, letter),
        score_as_marked=score_boxes(rules, boxes, letter),
        findings=tuple(findings),
        counted=frozenset(counted),
    )


def known_boxes(marked: Iterable[str], rules: Variant) -> frozenset[str]:
    if isinstance(marked, str | bytes) or not isinstance(marked, Iterable):
        raise UsageError(f"Give the marks as a list of box ids, such as ['red-2'], not {marked!r}.")
    boxes = list(marked)
    for box in boxes:
        if box not in rules.boxes:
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


def _closing(row: Row, threshold: int, counted: set[str]) -> Iterator[Finding]:
    ends = [box for box in row.closing_cells if box in counted]
    before = sum(box in counted for box in row.cells) - len(ends)
    lock = [row.lock] if row.lock in counted else []
    if not ends:
        if lock:
            counted.remove(row.lock)
            last = " or ".join(map(box_name, row.closing_cells))
            message = (
                f"The {row.id} lock is crossed, but {last} is not. The lock is not counted. "
                "That is fine if another player closed the row."
            )
            yield Finding("lock-without-number", "warning", (row.lock,), message)
        return
    name = box_name(ends[0]).capitalize()
    if len(ends) > 1:
        counted.difference_update(ends[1:])
        message = f"{box_names(ends).capitalize()} both close the row. Only one can be counted."
        yield Finding("both-end-numbers", "error", tuple(ends), message)
    if before < threshold:
        counted.difference_update(ends, lock)
        needed = "1 cross" if threshold == 1 else f"{threshold} crosses"
        effect = "It and the lock are" if lock else "It is"
        message = f"{name} needs {needed} before it, and has {before}. {effect} not counted."
        yield Finding("early-lock", "error", (*ends, *lock), message)
    elif not lock:
        counted.add(row.lock)
        message = f"{name} closes the row, but the lock is not crossed. It is counted anyway."
        yield Finding("lock-not-crossed", "warning", (row.lock,), message)


def _game_end(rules: Variant, counted: set[str]) -> Iterator[Finding]:
    locks = tuple(row.lock for row in rules.rows if row.lock in counted)
    if len(locks) > _LOCKS_THAT_END_THE_GAME:
        message = (
            f"{len(locks)} rows are locked, but the game ends at the second. Nothing is deducted."
        )
        yield Finding("too-many-locks", "warning" if rules.many_locks else "error", locks, message)
    if len(locks) >= _LOCKS_THAT_END_THE_GAME and counted.issuperset(PENALTIES):
        message = (
            "The sheet has four penalties and two locks. Either ends the game at once, "
            "so one came too late. Nothing is deducted."
        )
        yield Finding("play-after-end", "error", (*locks, *PENALTIES), message)


def _circles(rules: Variant, counted: set[str]) -> Iterator[Finding]:
    for line in rules.circle_rows:
        for circle, *beside in zip(line.cells, line.above.cells, line.below.cells, strict=True):
            if circle in counted and counted.isdisjoint(beside):
                counted.remove(circle)
                needs = " or ".join(map(box_name, beside))
                message = f"The {box_name(circle)} needs a cross on {needs}. It is not counted."
                yield Finding("orphan-circle", "error", (circle,), message)


def _connected(rules: Variant, letter: str | None, counted: set[str]) -> Iterator[Finding]:
    if rules.letters and letter is None:
        message = (
            "The printed rings or frames match no known Connected sheet, so only the rows are "
            "scored. Name the sheet with --letter, or check its steps or links by hand."
        )
        yield Finding("unknown-sheet-letter", "warning", (), message)
    for link in rules.links.get(letter or "", []):
        missing, crossed = sorted(link, key=counted.__contains__)
        if crossed in counted and missing not in counted:
            message = (
                f"{box_name(crossed).capitalize()} is crossed, but {box_name(missing)}, "
                "which is chained to it, is not. The score is unchanged."
            )
            yield Finding("broken-chain", "error", tuple(link), message)


def _bonus_bar(rules: Variant, counted: set[str]) -> Iterator[Finding]:
    boxed = tuple(box for box in rules.boxed if box in counted)
    used = sum(box in counted for box in rules.bar)
    if used < len(boxed):
        message = (
            f"Each crossed boxed number uses a field of the bonus bar: that makes {len(boxed)}, "
            f"and the bar shows {used}. The score is unchanged."
        )
        yield Finding("bonus-bar-short", "warning", boxed, message)
