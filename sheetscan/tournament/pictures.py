"""Pictures of stored sheets. They are made from the photos when asked for, and never stored."""

from dataclasses import replace

from sheetscan.errors import SheetscanError
from sheetscan.inputs.load import open_pages
from sheetscan.report.straighten import Straightened, straighten
from sheetscan.rules.record import from_record
from sheetscan.tournament.entries import Entry
from sheetscan.tournament.service import Service


def straightened(service: Service, entry: Entry) -> Straightened | None:
    """None for a sheet that was entered by hand, or whose photo cannot be opened now."""
    if not entry.files:
        return None
    with service.store.transaction(write=False):
        detail = service.store.detail(entry.id)
        read = from_record(service.store.reading(entry.id))
    try:
        for page in open_pages(service.folder / entry.files[0], first=entry.page):
            flat = straighten(page, replace(read, outlines=detail["outlines"]))
            moved = read.rules.same_places(entry.sheet.rules)
            return replace(flat, outlines={moved.get(b, b): q for b, q in flat.outlines.items()})
    except SheetscanError:
        pass
    return None
