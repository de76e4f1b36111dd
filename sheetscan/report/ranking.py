"""Who won a game, in words."""

from collections.abc import Sequence

from sheetscan.report.words import STATUS_WORDS, points_text, printable
from sheetscan.rules.sheet import Sheet


def ranking_text(players: Sequence[str], sheets: Sequence[Sheet], complete: bool) -> str:
    """Equal totals share a place. `complete` says that every sheet of the game was read."""
    totals = [sheet.score.total for sheet in sheets]
    names = [printable(player) for player in players]
    ranked = sorted(zip(totals, names, sheets, strict=True), key=lambda each: -each[0])
    lines = [
        f"{1 + sum(other > total for other in totals):>2}. {total:>4}  {name}"
        + f"  ({STATUS_WORDS[sheet.status].lower()})" * (sheet.status != "ok")
        for total, name, sheet in ranked
    ]
    best = max(totals)
    *others, last = [name for total, name, _ in ranked if total == best]
    unsure = [name for _, name, sheet in ranked if sheet.status == "review"]
    doubts = [f"{', '.join(unsure)} must be reviewed"] * bool(unsure)
    doubts += ["a sheet could not be read"] * (not complete)
    if any(each.code == "duplicate-player" for sheet in sheets for each in sheet.findings):
        doubts.append("a player has two sheets")
    if others:
        outcome = f"{', '.join(others)} and {last} {'lead' if doubts else 'share the win'}"
    else:
        outcome = f"{last} {'leads' if doubts else 'wins'}"
    lines.append(f"{outcome} with {points_text(best)}.")
    if doubts:
        lines.append(f"The winner is provisional: {', and '.join(doubts)}.")
    return "\n".join(lines)
