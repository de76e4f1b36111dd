"""Each stored sheet with its corrections applied and its owner worked out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from sheetscan.inputs.folders import natural_order
from sheetscan.rules.corrections import accepted, corrected, with_rules
from sheetscan.rules.qr_label import parse_label
from sheetscan.rules.record import from_record
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.names import name_key, not_listed, player_code
from sheetscan.tournament.paths import Place, place_of
from sheetscan.tournament.settings import Settings
from sheetscan.tournament.store import Edit, StoredSheet


@dataclass
class Entry:
    id: int
    digest: str | None
    files: list[str]
    """Every copy of its photo; none for a sheet that was entered by hand."""
    page: int
    sheet: Sheet
    read_as: tuple[str, ...]
    """The marks as the machine read them."""
    edits: list[Edit]
    place: Place = field(default_factory=Place)
    unowned: str | None = None
    """Why it is nobody's yet."""
    void: bool = False
    rivals: list[int] = field(default_factory=list)
    """Other sheets of the same player and round."""
    counts: bool = False

    @property
    def blank(self) -> bool:
        return not self.sheet.marked and not self.sheet.accepted

    @property
    def filed_by_hand(self) -> bool:
        """Somebody has named its owner, so it is not just a page of the print file."""
        printed = self.sheet.label and self.files and self.files[0].lower().endswith(".pdf")
        return not self.unowned and not printed

    @property
    def source(self) -> str:
        page = f", page {self.page}" if self.page > 1 else ""
        return self.files[0] + page if self.files else "entered by hand"

    @property
    def title(self) -> str:
        place = self.place
        parts = [place.round is not None and f"round {place.round}"]
        parts.append(place.table is not None and f"table {place.table}")
        return ", ".join(str(part) for part in [place.player or "Unknown player", *parts] if part)

    @property
    def state(self) -> str:
        """void, blank, unassigned, duplicate, or the sheet's own status."""
        flags = {
            "void": self.void,
            "blank": self.blank,
            "unassigned": self.unowned,
            "duplicate": self.rivals,
        }
        return next((name for name, flag in flags.items() if flag), self.sheet.status)

    @property
    def question(self) -> str | None:
        """What the organiser has to settle, apart from the sheet's own findings."""
        others = ", ".join(f"#{rival}" for rival in self.rivals)
        return {
            "blank": "It has no marks, and counts only once it is accepted.",
            "unassigned": self.unowned,
            "duplicate": f"The same player and round as {others}. Void the wrong one.",
        }.get(self.state)


def build_entries(
    stored: list[StoredSheet], files: dict[str, str], edits: list[Edit], settings: Settings
) -> list[Entry]:
    """`files` has the digest of each path. A sheet whose photo has left the folder is left out."""
    paths, by_sheet = defaultdict(list), defaultdict(list)
    for path in sorted(files, key=natural_order):
        paths[files[path]].append(path)
    for edit in edits:
        by_sheet[edit.sheet].append(edit)
    sheets_in = Counter(sheet.digest for sheet in stored)
    owners, entries = _Owners(settings.roster), []
    for record in stored:
        own_edits, own_paths = by_sheet[record.id], paths[record.digest or ""]
        if own_paths or (record.digest is None and own_edits):
            sheet = from_record(record.reading, settings.lock_after)
            entry = Entry(
                record.id, record.digest, own_paths, record.page, sheet, sheet.marked, own_edits
            )
            _apply_edits(entry)
            entry.place, entry.unowned = owners.find(entry, alone=sheets_in[record.digest] == 1)
            entries.append(entry)
    _choose_counted(entries)
    return entries


def _apply_edits(entry: Entry) -> None:
    for edit in entry.edits:
        if edit.action == "boxes":
            known = entry.sheet.rules.boxes  # the variant may have been changed since
            mark, clear = ([b for b in edit.value[k] if b in known] for k in ("mark", "clear"))
            entry.sheet = corrected(entry.sheet, mark, clear)
        elif edit.action == "variant":
            rules = all_variants()[edit.value["variant"]]
            entry.sheet = with_rules(entry.sheet, rules, edit.value["letter"])
        elif edit.action in ("accept", "enter"):
            entry.sheet = accepted(entry.sheet)
        elif edit.action == "void":
            entry.void = True


class _Owners:
    """The organiser's word wins. Paths and QR codes must agree, or nobody is named."""

    def __init__(self, roster: list[str]) -> None:
        self._roster = {name_key(name): name for name in roster}
        self._codes = {player_code(name): name for name in roster}
        self._spellings = dict(self._roster)

    def find(self, entry: Entry, alone: bool) -> tuple[Place, str | None]:
        claims = [place_of(path, self._roster) for path in entry.files]
        claims = claims if alone else [replace(claim, player=None) for claim in claims]
        said = [edit for edit in entry.edits if edit.action in ("assign", "enter", "submit")]
        claims += [Place(**edit.value) for edit in said if edit.action == "submit"]
        label, unknown = parse_label(entry.sheet.label), "Nothing says whose sheet it is."
        if label and label.seat:
            owner = self._codes.get(label.seat.player)
            if owner:  # beside a QR code, a file's name matters only if it is another player's
                claims = [
                    c if self._is_listed(c.player) else replace(c, player=None) for c in claims
                ]
            claims.append(Place(label.seat.round, label.seat.table, owner))
            unknown = "Its QR code names nobody on the roster. Give the printed one with --roster."
        options: dict[str, list[int | str]] = {}
        for part in ("player", "round", "table"):
            ordered = [
                e.value[part] for e in said if e.action != "submit" and e.value[part] is not None
            ]
            values = ordered[-1:] or [getattr(claim, part) for claim in claims]
            named = (self._spelled(v) if isinstance(v, str) else v for v in values if v is not None)
            options[part] = list(dict.fromkeys(named))
        place = Place(**{part: found[0] for part, found in options.items() if len(found) == 1})  # type: ignore[arg-type]
        for part, found in options.items():
            if len(found) > 1:
                return place, f"Its {part} is unclear: {' or '.join(map(str, found))}."
        if place.player is None:
            return place, unknown
        if self._roster and not self._is_listed(place.player):
            return replace(place, player=None), not_listed(place.player, self._roster.values())
        return place, "Nothing says which round it is from." if place.round is None else None

    def _is_listed(self, name: str | None) -> bool:
        return name is not None and name_key(name) in self._roster

    def _spelled(self, name: str) -> str:
        return self._spellings.setdefault(name_key(name), name)


def _choose_counted(entries: list[Entry]) -> None:
    """Of several sheets for one player and round, the first counts until one is voided."""
    seats = defaultdict(list)
    for entry in entries:
        if not (entry.void or entry.blank or entry.unowned):
            seats[entry.place.player, entry.place.round].append(entry)
    for rivals in seats.values():
        rivals[0].counts = True
        for entry in rivals:
            entry.rivals = [other.id for other in rivals if other is not entry]
