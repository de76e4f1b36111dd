"""Which scans show one paper, what they show together, and whose it is."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from sheetscan.rules.record import from_record
from sheetscan.rules.sheet import Sheet
from sheetscan.vision.combine.fingerprint import decode
from sheetscan.vision.combine.matching import PERHAPS, SAME, Trace, pair_up
from sheetscan.vision.combine.merging import best_view, merged
from sheetscan.vision.decide.players import choose_player

Json = dict[str, Any]

_RETAKEN_SHARE = 0.5
"""Where the ink cannot tell: the least share of marks that a retake shares with its sheet."""


def combined(records: Sequence[Json], lock_after: int | None) -> tuple[Sheet, int]:
    """One paper from its scans, and the position of the one that shows it best."""
    views = [from_record(record, lock_after) for record in records]
    if not all(view.fingerprint for view in views):  # they cannot be compared
        return views[-1], len(views) - 1
    return merged(views), best_view(views)


def records_of(stored: Json) -> list[Json]:
    return [scan["record"] for scan in stored["scans"]]


def traces(records: Sequence[Json]) -> list[Trace]:
    return [Trace(decode(each.get("fingerprint")), each.get("label")) for each in records]


def signers(words: Sequence[str | None], game: Json) -> list[str | None]:
    """Who has signed each of these sheets, unless that player has or gets another one."""
    names = [choose_player(each, game["players"]).player for each in words]
    taken = [sheet["player"] for sheet in game["sheets"]]
    return [name if (names + taken).count(name) == 1 else None for name in names]


def match(game: Json) -> Json:
    """For each of one photo's `records`, the game's sheet that is the same paper, if any."""
    papers, records = list(map(records_of, game["sheets"])), game["records"]
    found = {n: p for n, r in enumerate(records) for p, known in enumerate(papers) if r in known}
    found = pair_up(traces(records), list(map(traces, papers)), SAME) | found
    if (retaken := game["retaken"]) not in (None, *found.values()) and papers[retaken]:
        free = {n: record for n, record in enumerate(records) if n not in found}
        if len(alike := [n for n in free if _is_retake(free[n], papers[retaken])]) == 1:
            found[alike[0]] = retaken

    def described(n: int, record: Json, player: str | None) -> Json:
        known = papers[found[n]] if n in found else []
        before, after = (combined(each, None)[0] for each in (known or [record], [*known, record]))
        same_photo = any(_photo(record) == _photo(each) is not None for each in known)
        return {
            "paper": found.get(n),
            "repeats": record in known or same_photo,
            "changesMarks": before.marked != after.marked,
            "player": player,
        }

    players = signers([record.get("words") for record in records], game)
    return {"matches": list(map(described, range(len(records)), records, players))}


def _photo(record: Json) -> int | None:
    return ink.photo if (ink := decode(record.get("fingerprint"))) else None


def _is_retake(record: Json, paper: Sequence[Json]) -> bool:
    """The person says that the paper is in the photo, so less proof will do."""
    if pair_up(traces([record]), [traces(paper)], PERHAPS):
        return True
    sheet = combined(paper, None)[0]
    unsure = {*sheet.doubtful, *record["doubtful"]}
    ours, theirs = set(record["marked"]) - unsure, set(sheet.marked) - unsure
    return len(ours & theirs) > _RETAKEN_SHARE * len(ours | theirs) or ours == theirs


def alike(sheets: Sequence[Json]) -> Iterator[tuple[int, int]]:
    """The pairs of sheets that may be one paper, unless a person has said that they are two."""
    photos = [{scan["photo"] for scan in each["scans"]} - {None} for each in sheets]
    for a, b in combinations(range(len(sheets)), 2):
        told_apart = b in sheets[a]["unlike"] or a in sheets[b]["unlike"]
        if photos[a] and photos[b] and not photos[a] & photos[b] and not told_apart:
            one, other = records_of(sheets[a]), records_of(sheets[b])
            same_marks = any(x["marked"] and x["marked"] == y["marked"] for x in one for y in other)
            if same_marks or pair_up(traces(one), [traces(other)], PERHAPS):
                yield a, b
