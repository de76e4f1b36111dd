"""Pictures of stored sheets. They are made from the photos when asked for, and never stored."""

from dataclasses import replace

from sheetscan.errors import SheetscanError
from sheetscan.report.straighten import Straightened, straighten
from sheetscan.sheet import from_record
from sheetscan.tournament.desk import Desk
from sheetscan.tournament.entries import Entry
from sheetscan.vision.load import open_pages


def straightened(desk: Desk, entry: Entry) -> Straightened | None:
    """None for a sheet that was entered by hand, or whose photo cannot be opened now."""
    if not entry.files:
        return None
    with desk.store.transaction(write=False):
        detail = desk.store.detail(entry.id)
        read = from_record(desk.store.reading(entry.id))
    try:
        for page in open_pages(desk.folder / entry.files[0], first=entry.page):
            flat = straighten(page, replace(read, outlines=detail["outlines"]))
            moved = read.rules.same_places(entry.sheet.rules)
            return replace(flat, outlines={moved.get(b, b): q for b, q in flat.outlines.items()})
    except SheetscanError:
        pass
    return None
