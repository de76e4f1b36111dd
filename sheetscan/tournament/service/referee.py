"""The referee's decisions about marks and points. Each goes into the log, and can be undone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.report.words import reading_key
from sheetscan.rules.boxes import PENALTIES, PENALTY_POINTS
from sheetscan.rules.checks import known_boxes, sheet_letter
from sheetscan.rules.corrections import chosen, disputed_boxes, let_stand
from sheetscan.rules.scoring import score_boxes
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.log import seen
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.rulings import error_key
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.service.base import (
    ConflictError,
    Tournament,
    checked_reason,
    known_place,
    known_player,
    known_round,
)

_MOST_POINTS = 9999


class Referee:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._decide = tournament, tournament.decide

    @contextmanager
    def _ruling_on(self, number: int) -> Iterator[Result]:
        with self._tournament.changing() as event:
            yield event.result(number)

    @contextmanager
    def _ruling_on_marks(self, number: int) -> Iterator[tuple[int, Sheet]]:
        with self._ruling_on(number) as result:
            if not result.has_marks:
                raise UsageError(f"Sheet #{number} counts by an entered total. Undo that first.")
            yield result.id, result.sheet

    def set_boxes(self, number: int, mark: Sequence[str] = (), clear: Sequence[str] = ()) -> None:
        with self._ruling_on_marks(number) as (paper, sheet):
            if not known_boxes([*mark, *clear], sheet.rules):
                raise UsageError("Name a box, such as red-7.")
            self._decide(acts.Boxes([*mark], [*clear], sheet.variant), paper)

    def choose_reading(self, number: int, key: str) -> None:
        """It is logged as boxes, so that it holds whatever a later reader makes of the photo."""
        with self._ruling_on_marks(number) as (paper, sheet):
            key = reading_key(sheet, key)
            marked, disputed = set(chosen(sheet, key).marked), disputed_boxes(sheet)
            mark, clear = (sheet.rules.in_order(s) for s in (marked & disputed, disputed - marked))
            text = next(reading.text() for reading in sheet.readings if reading.key == key)
            self._decide(acts.Choose([*mark], [*clear], sheet.variant, text), paper)

    def set_variant(self, number: int, variant: str, letter: str | None) -> None:
        rules = find_variant(variant)
        with self._ruling_on_marks(number) as (paper, sheet):
            if sheet.rules.grid != rules.grid:
                raise UsageError(
                    f"Sheet #{number} has other boxes than {rules.name}. Enter it by hand."
                )
            self._decide(acts.NameVariant(rules.key, sheet_letter(rules, letter)), paper)

    def accept(self, number: int) -> None:
        with self._ruling_on(number) as result:
            self._decide(acts.Accept(), result.id)

    def void(self, *numbers: int) -> None:
        with self._tournament.changing() as event:
            for result in dict.fromkeys(map(event.result, numbers)):
                if not result.void:
                    self._decide(acts.Void(), result.id)

    def restore(self, number: int) -> None:
        with self._ruling_on(number) as result:
            if not result.void:
                raise UsageError(f"Sheet #{number} is not void.")
            self._decide(acts.Restore(), result.id)

    def keep(self, number: int) -> None:
        """Of a player's sheets for one round, this one counts and the others are voided."""
        with self._ruling_on(number) as result:
            if not result.rivals:
                raise UsageError(f"Sheet #{number} has no duplicate.")
            self.void(*result.rivals)

    def let_stand(self, number: int, boxes: Sequence[str] = ()) -> None:
        """The illegal marks among these boxes count after all; without boxes, all of them do."""
        with self._ruling_on_marks(number) as (paper, sheet):
            allowed = let_stand(sheet, boxes or None).standing - sheet.standing
            if not allowed:
                raise UsageError(f"Sheet #{number} has no illegal mark{' there' * bool(boxes)}.")
            self._decide(acts.Stand([*sheet.rules.in_order(allowed)], sheet.variant), paper)

    def uphold(self, number: int) -> None:
        """The illegal marks do not count, and the sheet leaves the review list."""
        with self._ruling_on(number) as result:
            if not result.open_errors:
                raise UsageError(f"Sheet #{number} has no broken rule to rule on.")
            self._decide(acts.Uphold(list(map(error_key, result.open_errors))), result.id)

    def enter(
        self,
        place: Place,
        marked: Sequence[str],
        variant: str | None = None,
        letter: str | None = None,
    ) -> int:
        """A sheet without a photo; returns its number."""
        with self._tournament.changing() as event:
            rules = find_variant(variant or event.settings.variant_of(place.round) or "classic")
            if rules.any_order:
                rules = _as_printed(event, place.round, rules)
            boxes = rules.in_order(known_boxes(marked, rules))
            if rules.letters and not letter:
                raise UsageError(f"A {rules.name} sheet needs its letter.")
            sheet = Sheet(rules=rules, marked=boxes, letter=sheet_letter(rules, letter))
            return self._add_sheet(event, place, sheet)

    def enter_total(self, place: Place, points: int) -> int:
        """In place of the marks on the player's sheet, or without a sheet; returns its number."""
        with self._tournament.changing() as event:
            player = name_key(known_place(event, place, may_begin=True).player or "")
            played = [r for r in event.results if r.counts and r.place.round == place.round]
            own = next((r for r in played if name_key(r.place.player or "") == player), None)
            _check_total(points, _variants(event, place.round, [own] if own else played))
            if own is None:
                number = self._add_sheet(
                    event, place, Sheet(rules=find_variant("classic"), marked=())
                )
            elif (number := own.id) and place.table not in (None, own.place.table):
                self._decide(acts.Assign(table=known_place(event, place).table), number)
            self._decide(acts.Total(points), number)
        return number

    def set_total(self, number: int, points: int) -> None:
        with self._tournament.changing() as event:
            result = event.result(number)
            _check_total(points, _variants(event, result.place.round, [result]))
            self._decide(acts.Total(points), result.id)

    def _add_sheet(self, event: Event, place: Place, sheet: Sheet) -> int:
        place = known_place(event, place, may_begin=True)
        if not place.complete:
            raise UsageError("Name the player and the round.")
        number = event.state.last_sheet + 1
        self._tournament.log.append(seen(number, sheet, acts.Seen()), self._tournament.author)
        self._decide(acts.Enter(**vars(place)), number)
        return number

    def adjust(self, player: str, number: int, points: int, reason: str) -> None:
        reason = checked_reason(reason)
        if not points:
            raise UsageError(say("An adjustment of 0 points changes nothing."))
        if abs(points) > _MOST_POINTS:
            raise UsageError(f"Points lie between -{_MOST_POINTS} and {_MOST_POINTS}.")
        with self._tournament.changing() as event:
            seat = known_player(event, player), known_round(event, number)
            self._decide(acts.Adjust(*seat, points, reason))

    def dismiss(self, keys: Sequence[str]) -> None:
        """These problems are about something that is no sheet."""
        with self._tournament.changing() as event:
            problems = {problem.key: problem for problem in event.problems}
            if not problems.keys() >= set(keys):
                raise ConflictError(say("That has been settled meanwhile."))
            for key in dict.fromkeys(keys):
                self._decide(acts.Dismiss(key, problems[key].source))

    def dismiss_file(self, file: Path, page: int | None = None) -> None:
        """`file` is a path from here or from the tournament's folder, or a name that is unique."""
        folder, problems = self._tournament.folder, self._tournament.event().problems
        files = list(dict.fromkeys(problem.file for problem in problems))
        paths = {file.resolve(), (folder / file).resolve()}
        meant = [each for each in files if (folder / each).resolve() in paths] or [
            each for each in files if Path(each).name == str(file)
        ]
        if len(meant) > 1:
            raise UsageError(f"{file} could be {' or '.join(meant)}. Give its path.")
        keys = [p.key for p in problems if p.file in meant and page in (None, p.page)]
        if not keys:
            where = f"page {page} of {file}" if page else file
            raise UsageError(
                f"Nothing in {where} is listed as unread. To leave out a sheet that was read, "
                "void it."
            )
        self.dismiss(keys)


def _as_printed(event: Event, number: int | None, rules: Variant) -> Variant:
    """Which number closes a shuffled row is known only of the sheets that sheetscan printed."""
    from sheetscan.tournament.rounds.printout import round_blanks

    seating = event.schedule.seatings.get(number or 0)
    if not seating or event.settings.variant_of(number) != rules.key:
        raise UsageError("The order of this sheet's numbers is unknown. Enter its total instead.")
    return round_blanks(seating, rules)[0].variant


def _variants(event: Event, number: int | None, results: Iterable[Result]) -> list[Variant]:
    """Those that a total may be of. A sheet that is only a total does not say."""
    marked = [result.sheet.rules for result in results if result.digest or result.read_as]
    return marked or [find_variant(event.settings.variant_of(number) or "classic")]


def _check_total(points: int, variants: Iterable[Variant]) -> None:
    def most(rules: Variant) -> int:
        boxes = set(rules.boxes) - set(PENALTIES)
        return max(score_boxes(rules, boxes, letter).total for letter in rules.letters or [None])

    rules, least = (
        max({each.key: each for each in variants}.values(), key=most),
        -PENALTY_POINTS * len(PENALTIES),
    )
    if not least <= points <= most(rules):
        values = {"n": points, "variant": rules.name, "least": least, "most": most(rules)}
        raise UsageError(
            say(
                "No sheet of {variant} gives {n} points: a total lies between {least} and {most}.",
                **values,
            )
        )
