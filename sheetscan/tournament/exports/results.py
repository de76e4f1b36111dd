"""The pages to publish: results, a season, one sheet's evidence. Each is one HTML file."""

import base64
import colorsys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from sheetscan.report.words import finding_label
from sheetscan.rules.wording import box_name, word
from sheetscan.tournament.event import Event
from sheetscan.tournament.exports import tables
from sheetscan.tournament.exports.tables import round_title
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.ledger.results import Result, by_table
from sheetscan.tournament.ledger.text import say, translated
from sheetscan.tournament.ranking.season import Season
from sheetscan.tournament.ranking.standings import as_number

_LEFT, _TOP, _ACROSS, _DOWN = 50, 40, 120, 24
_LABELS = {
    str(label): label
    for label in (say("Check"), say("If read right"), say("Illegal"), say("Warning"), say("Note"))
}


def results_files(
    log: Log, event: Event, name: str, pictures: bool, language: str = "en"
) -> Iterator[tuple[str, bytes]]:
    """Paths and contents: each sheet's picture if they are wanted, and last the page `name`."""
    links = {}
    if pictures:
        from sheetscan.tournament.exports.pictures import overlay_jpeg

        for result in (each for each in event.listed if each.counts):
            if picture := overlay_jpeg(log, result, event.title_of(result).into(language)):
                path = f"{Path(name).stem}-pictures/sheet-{result.id}.overlay.jpg"
                links[result.id] = quote(path, errors="replace")
                yield path, picture
    table, key = tables.shown_standings(event)
    values = {"table": table, "key": key, "headline": tables.headline(event), "links": links}
    values |= {"adjustments": tables.adjustment_lines(event), "rounds": list(_rounds(event))}
    yield name, _render("results.html", language, event=event, chart=_chart(event), **values)


def season_page(season: Season, language: str = "en") -> bytes:
    table, key = tables.shown_season(season)
    return _render("season.html", language, table=table, key=key, notes=season.notes)


def evidence_page(log: Log, event: Event, result: Result, language: str = "en") -> bytes:
    from sheetscan.tournament.exports.pictures import overlay_jpeg, reading_jpeg

    title = event.title_of(result).into(language)
    pictures = [(say("As it is counted"), overlay_jpeg(log, result, title))]
    for reading in result.paper.readings.values():
        photo = reading_jpeg(log, event.state.paths(reading.act.digest), reading)
        pictures.append((say("The photo"), photo))
    shown = [(heading, base64.b64encode(each).decode()) for heading, each in pictures if each]
    return _render("evidence.html", language, event=event, result=result, pictures=shown)


def _render(template: str, language: str, **values: Any) -> bytes:
    def in_language(value: Any) -> Any:
        if isinstance(value, float) and language != "en":
            return str(value).replace(".", ",")
        return "" if value is None else translated(value, language)

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=in_language,
    )
    environment.globals |= {
        "language": language,
        "say": say,
        "word": lambda key: word(key, language),
        "marks": lambda marked: _marks(marked, language),
        "finding_label": lambda sheet, finding: _LABELS[finding_label(sheet, finding)],
    }
    return environment.get_template(template).render(values).encode(errors="replace")


def _marks(marked: Sequence[str], language: str) -> str:
    """As in "red 2, 5, lock; penalty 1"."""
    lines: dict[str, list[str]] = {}
    for box in marked:
        line, _, rest = box_name(box, language).partition(" ")
        lines.setdefault(line, []).append(rest)
    return "; ".join(f"{line} {', '.join(rest)}" for line, rest in lines.items()) or say("none")


def _rounds(event: Event) -> Iterator[dict[str, Any]]:
    standings = {standing.player: standing for standing in event.standings}
    played = by_table(event.results)

    def row(result: Result, number: int) -> tuple[int, float, Result]:
        own = standings[result.place.player or ""]
        return own.scores[number], as_number(own.placings[number]), result

    for number in event.rounds:
        missing = [each for each in event.missing if each.round == number]
        numbers = {t for n, t in played if n == number} | {each.table for each in missing}
        shown = []
        for table in sorted(numbers, key=lambda table: table or 0):
            rows = [row(result, number) for result in played.get((number, table), ())]
            absent = [each.player for each in missing if each.table == table]
            shown.append((table, sorted(rows, key=lambda each: -each[0]), absent))
        yield {"title": round_title(event, number), "tables": shown}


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
