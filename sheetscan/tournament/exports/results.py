"""The results page to publish, and one sheet's evidence page. Each is one HTML file."""

import base64
import colorsys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from sheetscan.report.words import finding_label, variant_title
from sheetscan.rules.wording import box_name
from sheetscan.tournament.entries import Entry, by_table
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports.tables import headline, round_title, shown_standings
from sheetscan.tournament.service import Service
from sheetscan.tournament.standings import as_number

_LEFT, _TOP, _ACROSS, _DOWN = 50, 40, 120, 24


def results_files(service: Service, name: str, pictures: bool) -> Iterator[tuple[str, bytes]]:
    """Paths and contents: each sheet's picture if they are wanted, and last the page `name`."""
    event, links = service.event(), {}
    if pictures:
        from sheetscan.tournament.pictures import overlay_jpeg

        for entry in event.listed:
            if entry.counts and (picture := overlay_jpeg(service, entry)):
                path = f"{Path(name).stem}-pictures/sheet-{entry.id}.overlay.jpg"
                links[entry.id] = quote(path, errors="replace")
                yield path, picture
    standings, key = shown_standings(event)
    yield (
        name,
        _render(
            "results.html",
            event=event,
            headline=headline(event),
            standings=standings,
            key=key,
            chart=_chart(event),
            rounds=list(_rounds(event)),
            links=links,
        ),
    )


def evidence_page(service: Service, entry: Entry) -> bytes:
    from sheetscan.tournament.pictures import overlay_jpeg, photo_jpeg

    event, corners = service.event(), entry.sheet.corners
    photo = entry.files and photo_jpeg(service.folder / entry.files[0], entry.page, [corners])
    pictures = {"As it is counted": overlay_jpeg(service, entry), "The photo": photo}
    return _render(
        "evidence.html",
        event=event,
        entry=entry,
        decisions=event.log_of(entry),
        pictures={title: base64.b64encode(p).decode() for title, p in pictures.items() if p},
    )


def _render(template: str, **values: Any) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = {"finding_label": finding_label, "variant_title": variant_title, "marks": _marks}
    return (
        environment.get_template(template, globals=helpers).render(values).encode(errors="replace")
    )


def _marks(marked: Sequence[str]) -> str:
    """As in "red 2, 5, lock; penalty 1"."""
    lines: dict[str, list[str]] = {}
    for box in marked:
        line, _, rest = box_name(box).partition(" ")
        lines.setdefault(line, []).append(rest)
    return "; ".join(f"{line} {', '.join(rest)}" for line, rest in lines.items()) or "none"


def _rounds(event: Event) -> Iterator[dict[str, Any]]:
    standings = {standing.player: standing for standing in event.standings}
    played = by_table(event.entries)

    def row(entry: Entry, number: int) -> tuple[int, float, Entry]:
        own = standings[entry.place.player or ""]
        return own.scores[number], as_number(own.placings[number]), entry

    for number in event.rounds:
        missing = [each for each in event.missing if each.round == number]
        numbers = {t for n, t in played if n == number} | {each.table for each in missing}
        tables = []
        for table in sorted(numbers, key=lambda table: table or 0):
            rows = [row(entry, number) for entry in played.get((number, table), ())]
            absent = [each.player for each in missing if each.table == table]
            tables.append((table, sorted(rows, key=lambda each: -each[0]), absent))
        yield {"title": round_title(event, number), "tables": tables}


def _chart(event: Event) -> dict[str, Any]:
    return {
        "width": _LEFT + _ACROSS * max(len(event.rounds) - 1, 0) + 260,
        "height": _TOP + _DOWN * len(event.players),
        "rounds": [
            (round_title(event, number, short=True), _LEFT + _ACROSS * n)
            for n, number in enumerate(event.rounds)
        ],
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
