"""The pictures that a job can make beside its results."""

from sheetscan.report.debug import stage_pictures
from sheetscan.report.overlay import draw_overlay
from sheetscan.report.straighten import straighten
from sheetscan.rules.sheet import Sheet
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.platform.imaging import jpeg


def overlays(page: Page, sheets: list[Sheet], _: Options) -> dict[str, bytes]:
    return {
        "overlay" + f"-{number}" * (len(sheets) > 1): jpeg(
            draw_overlay(straighten(page, sheet), sheet)
        )
        for number, sheet in enumerate(sheets, 1)
    }


def stages(page: Page, sheets: list[Sheet], options: Options) -> dict[str, bytes]:
    pictures = {name: jpeg(picture) for name, picture in stage_pictures(page, options)}
    for number, sheet in enumerate(sheets, 1):
        pictures[f"5-decided-{number}"] = jpeg(draw_overlay(straighten(page, sheet), sheet))
    return {f"debug-{name}": picture for name, picture in pictures.items()}
