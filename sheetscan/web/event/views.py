"""A tournament in the shapes that its pages draw. static/organiser/types.d.ts has their types."""

from typing import Any

from msgspec.structs import asdict

from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import all_variants
from sheetscan.rules.wording import word
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports import tables
from sheetscan.tournament.exports.record import decision_dict
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.entries import Entry
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.ledger.rulings import sheet_of
from sheetscan.tournament.service.several import statistics_of
from sheetscan.web.scorer.answers import AnsweredSheet, two_games_as_a_whole
from sheetscan.web.scorer.sheet_view import finding_view, is_about_the_table, sheet_view


def variants_view(language: str) -> dict[str, Any]:
    """Each with an empty sheet, on which to enter marks."""
    blanks = (Sheet(rules=rules, marked=()) for rules in all_variants().values())
    return {
        blank.variant: {
            "name": word(blank.rules.name, language),
            "grid": str(blank.rules.grid),
            "blank": sheet_view(AnsweredSheet(blank, blank, blank), language),
        }
        for blank in blanks
    }


def standings_view(event: Event) -> dict[str, Any]:
    """All that a player or a projector is shown."""
    table, key = tables.shown_standings(event)
    return {
        "title": event.title,
        "headline": tables.headline(event),
        "provisional": bool(event.provisional),
        "final": event.closed,
        "table": table,
        "first_round_column": len(table[0]) - len(tables.shown_rounds(event)),
        "key": key,
        "adjustments": tables.adjustment_lines(event),
        "players": event.players,
        "has_roster": event.roster.has_roster,
        "missing": [vars(each) for each in event.missing],
        "gone": list(dict.fromkeys(each.lay_at for each in event.gone if not event.closed)),
        "titles": {n: tables.round_title(event, n) for n in tables.shown_rounds(event)},
        "seatings": [seating.to_dict() for seating in event.schedule.seatings.values()],
        "next_round": event.next_round,
        "waiting": len(event.waiting)
        + len([*event.problems, *event.unlisted]) * (not event.closed),
    }


def organiser_view(event: Event) -> dict[str, Any]:
    return {
        "waiting": [result.id for result in event.waiting],
        "sheets": [_summary(event, result) for result in event.listed],
        "problems": [
            {
                "key": p.key,
                "message": p.message,
                "pictured": bool(p.corners or p.code == "no-sheet"),
            }
            for p in event.problems
        ],
        "passed_over": event.passed_over,
        "alerts": [*filter(None, [event.roster_error]), *event.damaged],
        "provisional": event.provisional,
        "log": [_decision_view(event, decision) for decision in reversed(event.decisions)],
        "roster_report": event.roster_report,
        "former": sorted(event.former_players),
        "unlisted": event.unlisted,
        "present": event.present(event.next_round),
        "settings": asdict(event.settings) | {"template": bool(event.settings.template)},
    }


def player_view(event: Event, player: str) -> dict[str, Any]:
    own = [each for each in statistics_of([event]) if each["player"] == player]
    return {
        "sheets": [_summary(event, r) for r in event.listed if r.place.player == player],
        "statistics": list(zip(*tables.statistics_table(own), strict=True)) if own else [],
        "duels": tables.duels_table(own[0]) if own else [],
    }


def _summary(event: Event, result: Result) -> dict[str, Any]:
    return vars(result.place) | {
        "id": result.id,
        "title": event.title_of(result),
        "state": result.state,
        "total": result.total,
        "adjustment": result.adjustment,
        "counts": result.counts,
    }


def _decision_view(event: Event, decision: Entry[Any]) -> dict[str, Any]:
    shown = {"time": decision.local_time, "line": event.line_of(decision)}
    return decision_dict(event, decision) | shown


def version_of(result: Result) -> str:
    """Changes with all that is said about the sheet, so that no answer meets an unseen question."""
    paper, proposal = result.paper, result.proposal
    offer = proposal and (proposal.offer, proposal.place, proposal.other)
    return f"{[each.id for each in paper.decisions]} {paper.combined} {paper.basis.id} {offer}"


def result_view(event: Event, result: Result, language: str) -> dict[str, Any]:
    sheet, proposal, state = two_games_as_a_whole(result.sheet), result.proposal, event.state
    said = (each.act for each in result.paper.rulings if isinstance(each.act, acts.Boxes))
    corrected = frozenset(box for act in said for box in (*act.mark, *act.clear))
    answered = AnsweredSheet(sheet, sheet, sheet, corrected=corrected, box_by_box=True)
    guess = event.guesses(result).get(result.id) if result.unowned else None
    return _summary(event, result) | {
        "source": result.source,
        "version": version_of(result),
        "question": result.question,
        "proposal": proposal
        and {key: getattr(proposal, key) for key in ("offer", "take", "decline", "other")},
        "gone": result.gone,
        "guess": guess and vars(guess.place) | {"why": guess.why},
        "judged": sheet_view(answered, language) if result.has_marks else None,
        "picture": f"{result.shown.mark}{sheet.variant}" if result.files else None,
        "signed": bool(result.files and sheet_of(result.shown).name_corners),
        "grid": str(sheet.rules.grid),
        "table_findings": [
            finding_view(sheet, each, language)
            for each in result.findings
            if is_about_the_table(sheet, each)
        ],
        "unruled": bool(result.open_errors),
        "rivals": result.rivals,
        "beside": [other.id for other in event.beside(result) if not (other.void or other.blank)],
        "photos": [
            {"sheet": number, "file": next(iter(state.paths(reading.act.digest)), None)}
            for number, reading in result.paper.readings.items()
            if reading.act.digest
        ],
        "decisions": [_decision_view(event, decision) for decision in event.log_of(result)],
    }
