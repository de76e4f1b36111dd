"""The referee's decisions. Each goes into the log, from where it can be undone."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.report.words import reading_key
from sheetscan.rules.checks import known_boxes, sheet_letter
from sheetscan.rules.corrections import chosen, disputed_boxes, let_stand
from sheetscan.rules.qr_label import parse_label
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.event import Event
from sheetscan.tournament.names import name_key, tidy
from sheetscan.tournament.paths import Place
from sheetscan.tournament.rulings import error_key
from sheetscan.tournament.service.base import (
    ConflictError,
    Tournament,
    known_place,
    known_places,
    known_player,
    known_round,
)

_MOST_POINTS = 9999
_LONGEST_REASON = 300


class Referee:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._log = tournament, tournament.log

    @contextmanager
    def _ruling_on(self, number: int) -> Iterator[Entry]:
        with self._tournament.changing() as event:
            yield event.entry(number)

    @contextmanager
    def _ruling_on_marks(self, number: int) -> Iterator[Sheet]:
        with self._ruling_on(number) as entry:
            if not entry.has_marks:
                raise UsageError(f"Sheet #{number} counts by an entered total. Undo that first.")
            yield entry.sheet

    def set_boxes(self, number: int, mark: Sequence[str] = (), clear: Sequence[str] = ()) -> None:
        with self._ruling_on_marks(number) as sheet:
            if not known_boxes([*mark, *clear], sheet.rules):
                raise UsageError("Name a box, such as red-7.")
            self._log("boxes", number, mark=list(mark), clear=list(clear), variant=sheet.variant)

    def choose_reading(self, number: int, key: str) -> None:
        """It is logged as boxes, so that it holds whatever a later reader makes of the photo."""
        with self._ruling_on_marks(number) as sheet:
            key = reading_key(sheet, key)
            marked, disputed = set(chosen(sheet, key).marked), disputed_boxes(sheet)
            mark, clear = (sheet.rules.in_order(s) for s in (marked & disputed, disputed - marked))
            text = next(reading.text() for reading in sheet.readings if reading.key == key)
            self._log("reading", number, mark=mark, clear=clear, variant=sheet.variant, text=text)

    def set_variant(self, number: int, variant: str, letter: str | None) -> None:
        rules = find_variant(variant)
        with self._ruling_on_marks(number) as sheet:
            if sheet.rules.grid != rules.grid:
                raise UsageError(
                    f"Sheet #{number} has other boxes than {rules.name}. Enter it by hand."
                )
            self._log("variant", number, variant=rules.key, letter=sheet_letter(rules, letter))

    def accept(self, number: int) -> None:
        with self._ruling_on(number):
            self._log("accept", number)

    def void(self, number: int) -> None:
        with self._ruling_on(number) as entry:
            if not entry.void:
                self._log("void", number)

    def restore(self, number: int) -> None:
        with self._ruling_on(number) as entry:
            if not entry.void:
                raise UsageError(f"Sheet #{number} is not void.")
            self._log("restore", number)

    def keep(self, number: int) -> None:
        """Of a player's sheets for one round, this one counts and the others are voided."""
        with self._ruling_on(number) as entry:
            if not entry.rivals:
                raise UsageError(f"Sheet #{number} has no duplicate.")
            for rival in entry.rivals:
                self._log("void", rival)

    def let_stand(self, number: int, boxes: Sequence[str] = ()) -> None:
        """The illegal marks among these boxes count after all; without boxes, all of them do."""
        with self._ruling_on_marks(number) as sheet:
            allowed = let_stand(sheet, boxes or None).standing - sheet.standing
            if not allowed:
                raise UsageError(f"Sheet #{number} has no illegal mark{' there' * bool(boxes)}.")
            self._log("stand", number, boxes=sheet.rules.in_order(allowed), variant=sheet.variant)

    def uphold(self, number: int) -> None:
        """The illegal marks do not count, and the sheet leaves the review list."""
        with self._ruling_on(number) as entry:
            if not entry.open_errors:
                raise UsageError(f"Sheet #{number} has no broken rule to rule on.")
            self._log("uphold", number, errors=list(map(error_key, entry.open_errors)))

    def assign(self, places: Mapping[int, Place]) -> None:
        """Says for each of these sheets whose it is, or from which round or table."""
        with self._tournament.changing() as event:
            for number, place in known_places(event, places, may_begin=True).items():
                label = parse_label(event.entry(number).sheet.label)
                code = label.seat.player if label and label.seat and place.player else None
                # A code that nobody knew is of a respelled name: the other sheets with it follow.
                unknown = code if code and not event.roster.printed_as(code) else None
                self._log("assign", number, **vars(place), code=unknown)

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
            own = (
                entry.id
                for entry in event.entries
                if entry.counts
                and (name_key(entry.place.player or ""), entry.place.round) == (player, place.round)
            )
            if (number := next(own, None)) is None:
                number = self._add_sheet(
                    event, place, Sheet(rules=find_variant("classic"), marked=())
                )
            elif place.table not in (None, event.entry(number).place.table):
                self.assign({number: Place(table=place.table)})
            self.set_total(number, points)
        return number

    def set_total(self, number: int, points: int) -> None:
        with self._ruling_on(number):
            self._log("total", number, points=_checked_points(points))

    def _add_sheet(self, event: Event, place: Place, sheet: Sheet) -> int:
        place = known_place(event, place, may_begin=True)
        if place.player is None or place.round is None:
            raise UsageError("Name the player and the round.")
        number = self._tournament.store.add_sheet(sheet)
        self._log("enter", number, **vars(place))
        return number

    def adjust(self, player: str, number: int, points: int, reason: str) -> None:
        if not 0 < len(reason := tidy(reason)) <= _LONGEST_REASON:
            raise UsageError(f"Give a reason, of up to {_LONGEST_REASON} characters.")
        if not _checked_points(points):
            raise UsageError("An adjustment of 0 points changes nothing.")
        with self._tournament.changing() as event:
            who = {"player": known_player(event, player), "round": known_round(event, number)}
            self._log("adjust", **who, points=points, reason=reason)

    def dismiss(self, keys: Sequence[str]) -> None:
        """These problems are about something that is no sheet."""
        with self._tournament.changing() as event:
            problems = {problem.key: problem for problem in event.problems}
            if not problems.keys() >= set(keys):
                raise ConflictError("That has been settled meanwhile.")
            for key in dict.fromkeys(keys):
                self._log("dismiss", problem=key, file=problems[key].source)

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
    from sheetscan.tournament.printout import round_blanks

    seating = event.schedule.seatings.get(number or 0)
    if not seating or event.settings.variant_of(number) != rules.key:
        raise UsageError("The order of this sheet's numbers is unknown. Enter its total instead.")
    return round_blanks(seating, rules)[0].variant


def _checked_points(points: int) -> int:
    if abs(points) > _MOST_POINTS:
        raise UsageError(f"Points lie between -{_MOST_POINTS} and {_MOST_POINTS}.")
    return points
