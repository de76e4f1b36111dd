"""The pictures that a job can make beside its results."""

from sheetscan.inputs.formats import marked_as_own
from sheetscan.report.debug import stage_pictures
from sheetscan.report.overlay import draw_overlay, draw_page_overlay
from sheetscan.report.result import PageResult
from sheetscan.report.straighten import straighten
from sheetscan.vision.arrays import Array
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.platform.imaging import jpeg


def overlays(page: Page, result: PageResult, _: Options) -> dict[str, bytes]:
    pictures = {
        "overlay" + f"-{number}" * (len(result.sheets) > 1): overlay
        for number, overlay in _sheet_overlays(page, result).items()
    }
    if result.unread:
        pictures["overlay-unread"] = draw_page_overlay(page, result)
    return {name: marked_as_own(jpeg(picture)) for name, picture in pictures.items()}


def stages(page: Page, result: PageResult, options: Options) -> dict[str, bytes]:
    pictures = dict(stage_pictures(page, options))
    pictures |= {f"5-decided-{n}": each for n, each in _sheet_overlays(page, result).items()}
    return {f"debug-{name}": marked_as_own(jpeg(picture)) for name, picture in pictures.items()}


def _sheet_overlays(page: Page, result: PageResult) -> dict[int, Array]:
    return {
        number: draw_overlay(straighten(page, sheet), sheet, result.title_of(number))
        for number, sheet in enumerate(result.sheets, 1)
    }
