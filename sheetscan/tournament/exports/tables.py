"""The tables that every export shows. The first row of each is its header."""

from collections import Counter
from pathlib import Path
from typing import Any

from sheetscan.report.csv_file import Cell
from sheetscan.report.words import printable
from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.wording import word
from sheetscan.tournament.event import Event
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.text import Text, joined, say, worded
from sheetscan.tournament.ranking.season import Season, SeasonStanding
from sheetscan.tournament.ranking.standings import as_number

Table = list[list[Cell]]


def headline(event: Event) -> Text:
    if event.provisional:
        return say("Provisional standings: {why}", why=joined(event.provisional))
    if event.closed:
        return say("Final standings")
    if not event.rounds:
        return say("Standings")
    return say("Standings after {round}", round=event.schedule.name_of(event.rounds[-1]))


def round_title(event: Event, number: int, short: bool = False) -> Text:
    seating, date = event.schedule.seatings.get(number), event.dates.get(number)
    if seating and seating.final:
        return say("Semi-finals") if seating.semi_final else say("Final")
    return joined(
        [f"R{number}"] if short else [say("Round {n}", n=number), date and f"({date})"], " "
    )


def shown_rounds(event: Event) -> list[int]:
    return sorted({*event.rounds, *(each.round for each in event.adjustments)})


def standings_table(event: Event) -> Table:
    """For programs: the header has the keys of the JSON."""
    columns = ["rank", "player", *["placing_points"] * event.settings.shows_placings]
    columns += ["total", "games", "pending"]
    rounds, adjusted = shown_rounds(event), ["adjustment"] * bool(event.adjustments)
    table: Table = [[*columns, *(f"round_{number}" for number in rounds), *adjusted]]
    for standing in event.standings:
        values = standing.to_dict()
        cells = [*map(values.get, columns), *map(standing.scores.get, rounds)]
        table.append([*cells, *map(values.get, adjusted)])
    return table


def shown_standings(event: Event) -> tuple[Table, Text]:
    """For people, with a key to the signs that it uses."""
    placings, rounds = event.settings.shows_placings, shown_rounds(event)
    unsure = (r.place for r in event.waiting if r.counts and r.state != "illegal")
    signs: dict[str, tuple[str, set[tuple[str | None, int | None]]]] = {
        "…": (say("sheet missing"), {(each.player, each.round) for each in event.missing}),
        "?": (say("being checked"), {(place.player, place.round) for place in unsure}),
        "*": (say("adjusted by the referee"), {(a.player, a.round) for a in event.adjustments}),
    }
    header: list[Cell] = [
        say("Rank"),
        say("Player"),
        *[say("Place points")] * placings,
        say("Total"),
    ]
    table = [[*header, *(round_title(event, number, short=True) for number in rounds)]]
    for standing in event.standings:
        row: list[Cell] = [standing.rank, standing.player]
        row += [*[as_number(standing.placing_points)] * placings, standing.total]
        for number in rounds:
            own = (sign for sign, (_, seats) in signs.items() if (standing.player, number) in seats)
            row.append(f"{standing.scores.get(number, '')}{''.join(own)}")
        table.append(row)
    key = [joined([sign, meaning], " ") for sign, (meaning, seats) in signs.items() if seats]
    key += [say("the final decides the order of its players")] * bool(event.schedule.finals)
    return table, joined(key, " · ")


def adjustment_lines(event: Event) -> list[Text]:
    return [
        say(
            "{player}, {round}: {points:+} points. {reason}",
            player=each.player,
            points=each.points,
            reason=each.reason,
            round=event.schedule.name_of(each.round),
        )
        for each in event.adjustments
    ]


def games_table(event: Event) -> Table:
    points = ["red", "yellow", "green", "blue", "bonus", "penalties", "total"]
    table: Table = [["sheet", "round", "table", "player", "variant", *points]]
    table[0] += ["state", "counts", "corrections", "source", "adjustment"]
    for result in event.listed:
        score = result.score if result.has_marks else {"total": result.total}
        row: list[Cell] = [*_whose(result), result.sheet.variant, *map(score.get, points)]
        row += [result.state, "yes" if result.counts else "no", result.corrections]
        table.append([*row, printable(result.source), result.adjustment])
    return table


def sheets_table(event: Event, folder: Path) -> Table:
    """As `score --csv` has them, and then what the tournament knows."""
    from sheetscan.inputs.photo_time import photo_time
    from sheetscan.report.sheet_lines import COLUMNS, SheetPlace, sheet_line

    columns = [*COLUMNS, "round", "table", "date", "state", "counts", "adjustment"]
    table: Table = [[*columns]]
    times = {
        file: photo_time(folder / file) for file in {r.files[0] for r in event.listed if r.files}
    }
    for result in event.listed:
        known = result.to_dict()
        file = known["file"]
        place = SheetPlace(file, file and result.page, result.id, times.get(file), known["player"])
        line = sheet_line(result.sheet, place) if result.has_marks else vars(place)
        line = line | {"total": result.total, "counts": "yes" if result.counts else "no"}
        added = {key: known[key] for key in ("round", "table", "date", "state", "adjustment")}
        table.append(list(map((line | added).get, columns)))
    return table


def _whose(result: Result) -> list[Cell]:
    return [result.id, result.place.round, result.place.table, result.place.player]


def findings_table(event: Event) -> Table:
    table: Table = [["sheet", "round", "table", "player", "code", "severity", "message"]]
    for result in event.listed:
        if result.question:
            table.append([*_whose(result), result.state, "warning", result.question])
        if not result.void:
            table += [[*_whose(result), f.code, f.severity, f.message] for f in result.findings]
    others = [(each.place, "missing", "No sheet was handed in.") for each in event.missing]
    for place, code, message in (*others, *((p.place, p.code, p.message) for p in event.problems)):
        table.append([None, place.round, place.table, place.player, code, "warning", message])
    return table


def decisions_table(event: Event) -> Table:
    table: Table = [["decision", "time", "by", "sheet", "what", "undone_by", "player"]]
    for each in event.decisions:
        row: list[Cell] = [each.id, each.local_time, each.author, each.sheet, event.text_of(each)]
        table.append([*row, event.undone_by(each), event.player_of(each)])
    return table


def shown_season(season: Season) -> tuple[Table, Text]:
    """For people, with a key to the signs that it uses."""
    used = Counter[str]()

    def cell(row: SeasonStanding, position: int) -> Cell:
        if position not in row.results:
            return None
        signs = {"()": position in row.dropped, "*": bool(row.adjustments[position])}
        used.update(sign for sign, applies in signs.items() if applies)
        points = as_number(row.results[position])
        text = f"({points})" if signs["()"] else f"{points}"
        return text + "*" * signs["*"] if any(signs.values()) else points

    measure = say("Total") if season.by == "totals" else say("Place points")
    table: Table = [
        [say("Rank"), say("Player"), measure, *(each.title for each in season.evenings)]
    ]
    for row in season.standings:
        results = (cell(row, position) for position in range(len(season.evenings)))
        table.append([row.rank, row.player, as_number(row.total), *results])
    key = {"()": say("not among the best {n}", n=season.best), "*": say("adjusted by the referee")}
    return table, joined((joined([sign, key[sign]], " ") for sign in key if used[sign]), " · ")


def season_table(season: Season) -> Table:
    """For programs: every result is a number."""
    titles = [evening.title for evening in season.evenings]
    table: Table = [["rank", "player", "total", "events", *titles, "dropped", "adjustment"]]
    for row in season.standings:
        results = [
            as_number(row.results[n]) if n in row.results else None for n in range(len(titles))
        ]
        more: list[Cell] = [joined(titles[n] for n in row.dropped), sum(row.adjustments.values())]
        table.append(
            [row.rank, row.player, as_number(row.total), len(row.results), *results, *more]
        )
    return table


def statistics_table(players: list[dict[str, Any]]) -> Table:
    rows = [worded(lambda to, row=row: word(row, to).capitalize()) for row in COLOURS]  # type: ignore[misc]
    header: list[Cell] = [say("Games"), say("Player"), say("Average"), say("Best"), say("Wins")]
    table = [[*header, *rows, say("Locks"), say("Penalties"), say("Adjusted by")]]
    for each in players:
        first = [each[key] for key in ("games", "player", "average", "best_game", "wins")]
        table.append(
            [*first, *each["rows"].values(), each["locks"], each["penalties"], each["adjustment"]]
        )
    return table if any(each["adjustment"] for each in players) else [row[:-1] for row in table]


def duels_table(player: dict[str, Any]) -> Table:
    table: Table = [[say("Games"), say("Against"), say("Won"), say("Drawn"), say("Lost")]]
    for duel in player["head_to_head"]:
        outcomes = [duel["won"], duel["drawn"], duel["lost"]]
        table.append([sum(outcomes), duel["opponent"], *outcomes])
    return table
