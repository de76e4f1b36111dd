"""The tables that every export shows. The first row of each is its header."""

from sheetscan.report.words import printable
from sheetscan.tournament.event import Event

Cell = str | int | float | None
Table = list[list[Cell]]


def headline(event: Event) -> str:
    if event.provisional:
        return f"Provisional standings: {', '.join(event.provisional)}"
    return "Standings"


def standings_table(event: Event) -> Table:
    placings = bool(event.settings.placings) or event.settings.tie_break == "other"
    columns = ["rank", "player", *["placing_points"] * placings, "total", "games", "pending"]
    totals = {
        (e.place.player, e.place.round): e.sheet.score.total for e in event.entries if e.counts
    }
    table: Table = [[*columns, *(f"round_{number}" for number in event.rounds)]]
    for standing in event.standings:
        values = standing.to_dict()
        by_round = [totals.get((standing.player, number)) for number in event.rounds]
        table.append([*(values[column] for column in columns), *by_round])
    return table


def games_table(event: Event) -> Table:
    points = ["red", "yellow", "green", "blue", "bonus", "penalties", "total"]
    table: Table = [["sheet", "round", "table", "player", "variant", *points]]
    table[0] += ["state", "counts", "corrections", "source"]
    for entry in event.listed:
        place, score = entry.place, entry.sheet.score.to_dict()
        row: list[Cell] = [entry.id, place.round, place.table, place.player, entry.sheet.variant]
        row += [*(score[name] for name in points), entry.state, "yes" if entry.counts else "no"]
        table.append([*row, len(entry.edits), printable(entry.source)])
    return table


def findings_table(event: Event) -> Table:
    table: Table = [["sheet", "round", "table", "player", "code", "severity", "message"]]
    for entry in event.listed:
        who: list[Cell] = [entry.id, entry.place.round, entry.place.table, entry.place.player]
        if entry.question:
            table.append([*who, entry.state, "warning", entry.question])
        if not entry.void:
            table += [[*who, f.code, f.severity, f.message] for f in entry.sheet.findings]
    for player, number in event.missing:
        table.append([None, number, None, player, "missing", "warning", "No sheet was handed in."])
    for problem in event.problems:
        place = problem.place
        who = [None, place.round, place.table, place.player]
        table.append([*who, problem.code, "warning", printable(problem.message)])
    return table
