from pathlib import Path

import numpy as np

from sheetscan.inputs.load import open_pages
from sheetscan.rules.variants import all_variants
from sheetscan.vision.decide.marks import DOUBT
from sheetscan.vision.detect.box_ids import name_boxes
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.outputs import SIGNS
from sheetscan.vision.platform import networks
from sheetscan.vision.read.second_look import look_again

SAMPLE = Path(__file__).parents[3] / "samples" / "finished.jpg"


def test_a_sure_examiner_does_not_silence_a_first_look_that_saw_a_drawing(monkeypatch):
    (grid,) = (grid for page in open_pages(SAMPLE) for grid in search_page(page).grids)
    seen = name_boxes(grid, all_variants()["classic"], None).seen
    nothing, cross, other = (np.array(SIGNS) == sign for sign in ("nothing", "cross", "other"))
    first = np.tile(nothing, (len(seen.poses), 1)).astype(float)
    first[3] = (cross + 2 * other) / 3
    monkeypatch.setattr(networks, "run", lambda *_, **__: [30.0 * cross[None]])
    both = look_again(grid.pyramid, seen, first)
    assert 0.5 < both[3] @ cross < 1 - DOUBT
    assert (np.delete(both, 3, 0) == nothing).all()
