"""One self-contained HTML report."""

import base64
import colorsys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2

from sheetscan.report.overlay import draw_overlay
from sheetscan.report.words import finding_label, printable
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports.tables import headline, standings_table
from sheetscan.tournament.pictures import straightened
from sheetscan.tournament.service import Service
from sheetscan.vision.platform.imaging import jpeg

_LEFT, _TOP, _ACROSS, _DOWN = 50, 40, 120, 24


def to_html(service: Service, event: Event) -> bytes:
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    page = environment.from_string(source).render(
        title=printable(service.folder.resolve().name),
        headline=headline(event),
        event=event,
        standings=standings_table(event),
        chart=_chart(event),
        sheets=((entry, _overlay(service, entry)) for entry in event.listed),
        finding_label=finding_label,
    )
    return page.encode(errors="replace")


def _overlay(service: Service, entry: Entry) -> str | None:
    flat = straightened(service, entry)
    return base64.b64encode(jpeg(draw_overlay(flat, entry.sheet), 60)).decode() if flat else None


def _chart(event: Event) -> dict[str, Any]:
    return {
        "width": _LEFT + _ACROSS * max(len(event.rounds) - 1, 0) + 260,
        "height": _TOP + _DOWN * len(event.players),
        "rounds": [(number, _LEFT + _ACROSS * n) for n, number in enumerate(event.rounds)],
        "lines": list(_lines(event)),
    }


def _lines(event: Event) -> Iterator[dict[str, Any]]:
    """Players who tie keep a line each, one below the other; the number on a dot is the rank."""
    dots: dict[str, list[tuple[int, int, int]]] = {player: [] for player in event.players}
    for n, number in enumerate(event.rounds):
        for position, standing in enumerate(event.standings_after(number)):
            dots[standing.player].append(
                (_LEFT + _ACROSS * n, _TOP + _DOWN * position, standing.rank)
            )
    for n, standing in enumerate(event.standings if event.rounds else []):
        red, green, blue = (round(255 * c) for c in colorsys.hls_to_rgb(n * 0.382 % 1, 0.33, 0.7))
        colour = f"#{red:02x}{green:02x}{blue:02x}"
        yield {"player": standing.player, "colour": colour, "dots": dots[standing.player]}
