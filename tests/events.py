"""Tournaments made to order."""

import json
from dataclasses import replace
from functools import cache

from conftest import SAMPLES, boxes, invoke

import sheetscan
from sheetscan.inputs.files import digest_of
from sheetscan.report.result import PageResult
from sheetscan.rules.findings import Finding
from sheetscan.rules.qr_label import Label, Seat
from sheetscan.rules.sheet import Reading
from sheetscan.tournament.intake.reading import options_key, save_pages
from sheetscan.tournament.people.names import player_code
from sheetscan.tournament.service import Service

FINISHED, ILLEGAL, REVIEW = (SAMPLES / f"{name}.jpg" for name in ("finished", "illegal", "review"))
EARLY_LOCK = boxes(red="2 3 12 lock")
"""Worth 3, or 10 if it stands."""


def put(folder, path, photo=FINISHED, salt=b""):
    """`salt` makes it a different file with the same picture."""
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_bytes(photo.read_bytes() + salt)


@cache
def _sample():
    return sheetscan.scan(FINISHED)[0]


def reds(count):
    """Worth 1, 3, 6, 10, 15, 21, 28, 36, 45 or 55."""
    return [f"red-{n}" for n in range(2, 2 + count)]


def sheet(marked, printed=None, **changes):
    """A reading of the sample photo. `printed` has the player, round and table of its QR code."""
    label = printed and str(Label("classic", None, Seat(player_code(printed[0]), *printed[1:])))
    clean = {"written": None, "doubtful": (), "photo_findings": (), "readings": (), "label": label}
    clean["fingerprint"] = None
    return replace(_sample(), marked=tuple(marked), **clean | changes)


def plant(folder, path, *sheets, **page):
    """A photo that has been read with this result, whatever the reader would make of it."""
    put(folder, path, salt=path.encode())
    with Service(folder) as service:
        options = options_key(service.event().settings, None)
        result = PageResult(path, sheets=sheets, **page)
        if (digest := digest_of(folder / path)) in service.event().state.reads:
            save_pages(service.log, digest, "outdated", [])
        save_pages(service.log, digest, options, [result])
        service.photos.note_files()


def roster(folder, *names):
    folder.mkdir(exist_ok=True)
    (folder / "players.txt").write_text("\n".join(names), encoding="utf-8")
    return folder


def state(folder, *flags):
    return json.loads(invoke("tournament", folder, "--json", *flags).stdout)


def totals(event):
    return {row["player"]: row["total"] for row in event["standings"]}


def ranks(event):
    return [(row["rank"], row["player"]) for row in event["standings"]]


def review(folder, action, *arguments):
    return invoke("review", action, folder, *arguments).stdout


def enter(folder, player, number, crosses, table=1):
    place = "--round", number, *(("--table", table) if table else ())
    review(folder, "enter", player, *reds(crosses), *place)


def decision(folder, action):
    """The number of the latest one of this kind."""
    return [d["id"] for d in sheetscan.open_event(folder).decisions if d["action"] == action][-1]


def next_round(folder, *flags):
    return json.loads(invoke("round", "next", folder, "--json", *flags).stdout)


def two_readings():
    """Worth 6 if its slashes are skipped numbers, and 21 if they count."""
    crosses, slashes = boxes(red="3 5 7"), tuple(boxes(red="2 4 6"))
    readings = (
        Reading("skipped", tuple(crosses), "slash"),
        Reading("count", tuple(reds(6)), "slash"),
    )
    why = Finding("unfamiliar-marks", "warning", slashes, "Some boxes have a slash.")
    return sheet(crosses, doubtful=slashes, readings=readings, photo_findings=(why,))
