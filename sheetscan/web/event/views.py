"""A tournament in the shapes that its pages draw."""

import base64
from typing import Any

from sheetscan.report.straighten import Straightened
from sheetscan.report.words import finding_label, illegal_boxes, variant_title
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.corrections import cost_of, disputed_boxes
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.variants import Variant
from sheetscan.rules.wording import box_name
from sheetscan.tournament.decisions import Decision
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports.tables import headline, round_title, shown_standings
from sheetscan.vision.platform.imaging import jpeg

_SETTINGS = ("title", "rounds", "table_size", "placings", "tie_break", "lock_after", "variants")


def standings_view(event: Event) -> dict[str, Any]:
    """All that a player or a projector is shown."""
    table, key = shown_standings(event)
    return {
        "title": event.title,
        "headline": headline(event),
        "provisional": bool(event.provisional),
        "final": event.closed,
        "table": table,
        "key": key,
        "players": event.players,
        "has_roster": event.roster.has_roster,
        "missing": [vars(each) for each in event.missing],
        "seatings": [
            seating.to_dict() | {"title": round_title(event, seating.round)}
            for seating in event.schedule.seatings.values()
        ],
        "next_round": event.next_round,
        "waiting": len(event.waiting) + len(event.problems) * (not event.closed),
    }


def organiser_view(event: Event) -> dict[str, Any]:
    settings = event.settings
    return {
        "waiting": [entry.id for entry in event.waiting],
        "sheets": [_summary(entry) for entry in event.listed],
        "problems": [vars(problem) | {"place": vars(problem.place)} for problem in event.problems],
        "passed_over": event.passed_over,
        "alerts": [*filter(None, [event.roster_error]), *event.damaged],
        "provisional": event.provisional,
        "log": [_decision_view(decision) for decision in reversed(event.log)],
        "roster_report": event.roster_report,
        "former": sorted(event.former_players),
        "present": event.present(event.next_round),
        "settings": {key: getattr(settings, key) for key in _SETTINGS},
        "has_template": bool(settings.template),
    }


def _summary(entry: Entry) -> dict[str, Any]:
    about = {"id": entry.id, "title": entry.title, "state": entry.state, "total": entry.total}
    return about | vars(entry.place) | {"counts": entry.counts}


def _decision_view(decision: Decision) -> dict[str, Any]:
    return decision.to_dict() | {"time": decision.local_time}


def version_of(entry: Entry) -> str:
    """Changes with every decision about the sheet, so that no answer meets an unseen question."""
    return " ".join(str(decision.id) for decision in entry.decisions)


def entry_view(event: Event, entry: Entry) -> dict[str, Any]:
    sheet, open_errors = entry.sheet, entry.open_errors
    findings = [
        {
            "code": finding.code,
            "label": finding_label(sheet, finding),
            "text": finding.text(),
            "boxes": finding.boxes,
            "open": finding in open_errors,
            "cost": cost_of(sheet, finding)
            if finding.severity == "error" and finding.boxes
            else None,
        }
        for finding in entry.findings
    ]
    said = [d.value for d in entry.decisions if d.action in ("boxes", "reading")]
    return entry.to_dict() | {
        "title": entry.title,
        "source": entry.source,
        "total": entry.total,
        "version": version_of(entry),
        "variant_title": variant_title(sheet),
        "letter": sheet.letter,
        "grid": sheet.rules.grid,
        "parts": sheet.rules.score_parts if entry.has_marks else [],
        "written": sheet.written or {},
        "lines": lines_of(sheet.rules),
        "illegal": sorted(illegal_boxes(sheet)) if entry.has_marks else [],
        "disputed": sorted(disputed_boxes(sheet)),
        "corrected": [box for each in said for box in (*each["mark"], *each["clear"])],
        "findings": findings,
        "rivals": entry.rivals,
        "beside": [other.id for other in event.beside(entry) if not (other.void or other.blank)],
        "decisions": [_decision_view(decision) for decision in event.log_of(entry)],
    }


def lines_of(rules: Variant) -> list[list[dict[str, Any]]]:
    """The boxes as they lie on the sheet, each with its name, caption and colour."""
    colours, doubles = rules.box_colours, rules.mechanic(DoubleCells)
    printed = {box: text for s in rules.strips for box, text in zip(s.ids, s.captions, strict=True)}

    def described(box: str) -> dict[str, Any]:
        caption = printed.get(box) or box.removesuffix("-second").rpartition("-")[2]
        caption += "\N{MULTIPLICATION SIGN}2" if doubles and box in doubles.cells else ""
        return {"id": box, "name": box_name(box), "caption": caption, "colour": colours.get(box)}

    lines = (*rules.lines, *(strip.ids for strip in rules.strips), PENALTIES)
    return [list(map(described, line)) for line in lines]


def picture_view(flat: Straightened) -> dict[str, Any]:
    """The picture, and each box's left, top, width and height as shares of it."""
    size = flat.picture.shape[1::-1]
    places = {
        box: [*(quad.min(0) / size).tolist(), *((quad.max(0) - quad.min(0)) / size).tolist()]
        for box, quad in flat.outlines.items()
    }
    address = "data:image/jpeg;base64," + base64.b64encode(jpeg(flat.picture, 80)).decode()
    return {"url": address, "width": size[0], "height": size[1], "places": places}
