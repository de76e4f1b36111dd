"""The tables that every export shows. The first row of each is its header."""

from sheetscan.report.words import printable
from sheetscan.tournament.event import Event

Cell = str | int | float | None
Table = list[list[Cell]]


def headline(event: Event) -> str:
    if event.provisional:
        return f"Provisional standings: {', '.join(event.provisional)}"
    if event.closed:
        return "Final standings"
    if event.schedule.finals:
        return "Standings after the final"
    return f"Standings after round {event.rounds[-1]}" if event.rounds else "Standings"


def round_title(event: Event, number: int, short: bool = False) -> str:
    seating, date = event.schedule.seatings.get(number), event.dates.get(number)
    if seating and seating.final:
        return "Final"
    return f"R{number}" if short else f"Round {number}" + f" ({date})" * bool(date)


def standings_table(event: Event) -> Table:
    """For programs: the header has the keys of the JSON."""
    columns = ["rank", "player", *["placing_points"] * event.settings.uses_placings]
    columns += ["total", "games", "pending"]
    rounds = sorted({*event.rounds, *(each.round for each in event.adjustments)})
    adjusted = ["adjustment"] * bool(event.adjustments)
    table: Table = [[*columns, *(f"round_{number}" for number in rounds), *adjusted]]
    for standing in event.standings:
        values = standing.to_dict()
        cells = [*map(values.get, columns), *map(standing.scores.get, rounds)]
        table.append([*cells, *map(values.get, adjusted)])
    return table


def shown_standings(event: Event) -> tuple[Table, str]:
    """For people, with a key to the signs that it uses."""
    placings = event.settings.uses_placings
    rounds = sorted({*event.rounds, *(each.round for each in event.adjustments)})
    unsure = (e for e in event.waiting if e.counts and e.state != "illegal")
    signs: dict[str, tuple[str, set[tuple[str | None, int | None]]]] = {
        "…": ("sheet missing", {(each.player, each.round) for each in event.missing}),
        "?": ("being checked", {(entry.place.player, entry.place.round) for entry in unsure}),
        "*": ("adjusted by the referee", {(each.player, each.round) for each in event.adjustments}),
    }
    titles = [round_title(event, number, short=True) for number in rounds]
    table: Table = [["Rank", "Player", *["Place points"] * placings, "Total", *titles]]
    for standing in event.standings:
        row: list[Cell] = [standing.rank, standing.player]
        row += [standing.to_dict()["placing_points"]] if placings else []
        row.append(standing.total)
        for number in rounds:
            own = (sign for sign, (_, seats) in signs.items() if (standing.player, number) in seats)
            row.append(f"{standing.scores.get(number, '')}{''.join(own)}")
        table.append(row)
    key = [f"{sign} {meaning}" for sign, (meaning, seats) in signs.items() if seats]
    key += ["the final decides the order of its players"] * bool(event.schedule.finals)
    return table, " · ".join(key)


def games_table(event: Event) -> Table:
    points = ["red", "yellow", "green", "blue", "bonus", "penalties", "total"]
    table: Table = [["sheet", "round", "table", "player", "variant", *points]]
    table[0] += ["state", "counts", "corrections", "source"]
    for entry in event.listed:
        place = entry.place
        score = entry.score if entry.has_marks else {"total": entry.total}
        row: list[Cell] = [entry.id, place.round, place.table, place.player, entry.sheet.variant]
        row += [*map(score.get, points), entry.state, "yes" if entry.counts else "no"]
        table.append([*row, entry.corrections, printable(entry.source)])
    return table


def findings_table(event: Event) -> Table:
    table: Table = [["sheet", "round", "table", "player", "code", "severity", "message"]]
    for entry in event.listed:
        who: list[Cell] = [entry.id, entry.place.round, entry.place.table, entry.place.player]
        if entry.question:
            table.append([*who, entry.state, "warning", entry.question])
        if not entry.void:
            table += [[*who, f.code, f.severity, f.message] for f in entry.findings]
    for each in event.missing:
        who = [None, each.round, each.table, each.player]
        table.append([*who, "missing", "warning", "No sheet was handed in."])
    for problem in event.problems:
        place = problem.place
        who = [None, place.round, place.table, place.player]
        table.append([*who, problem.code, "warning", problem.message])
    return table


def decisions_table(event: Event) -> Table:
    table: Table = [["decision", "time", "by", "sheet", "what", "undone_by"]]
    table += [[d.id, d.local_time, d.author, d.sheet, str(d), d.undone_by] for d in event.log]
    return table
