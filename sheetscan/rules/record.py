"""A reading as tournament files and the page's history store it. It must stay readable for good.

The keys after "label" are missing from records of the first release.
"""

from typing import Any

from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.findings import Finding
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.sheet import Reading, Sheet
from sheetscan.rules.variants import find_variant


def to_record(sheet: Sheet) -> dict[str, Any]:
    doubles = sheet.rules.mechanic(DoubleCells)
    return {
        "variant": sheet.variant,
        **({"own_variant": sheet.rules.definition} if sheet.rules.definition else {}),
        "numbers": sheet.rules.numbers,
        "letter": sheet.letter,
        "template": sheet.template,
        "corners": sheet.corners,
        "marked": sheet.marked,
        "doubtful": sheet.doubtful,
        "written": sheet.written,
        "findings": [vars(finding) for finding in sheet.photo_findings],
        "label": sheet.label,
        "row_order": sheet.rules.row_order,
        "has_locks": sheet.rules.has_locks,
        "double_cells": doubles.cells if doubles else [],
        "readings": [vars(reading) for reading in sheet.readings],
        "fingerprint": sheet.fingerprint,
        "words": sheet.words,
        "name_corners": sheet.name_corners,
    }


def from_record(record: dict[str, Any], lock_after: int | None = None) -> Sheet:
    rules = find_variant(record.get("own_variant", record["variant"])).renumbered(record["numbers"])
    rules = rules.laid_out(record.get("row_order", COLOURS), record.get("has_locks", True))
    return Sheet(
        rules=rules.with_double_cells(record.get("double_cells", [])),
        letter=record["letter"],
        template=record["template"],
        corners=tuple((x, y) for x, y in record["corners"]),
        marked=tuple(record["marked"]),
        doubtful=tuple(record["doubtful"]),
        written=record["written"],
        photo_findings=tuple(
            Finding(**f | {"boxes": tuple(f["boxes"])}) for f in record["findings"]
        ),
        label=record["label"],
        readings=tuple(
            Reading(**r | {"marked": tuple(r["marked"])}) for r in record.get("readings", [])
        ),
        fingerprint=record.get("fingerprint"),
        words=record.get("words"),
        name_corners=tuple((x, y) for x, y in record.get("name_corners", [])),
        lock_after=lock_after,
    )
