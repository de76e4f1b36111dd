import numpy as np

from sheetscan.vision.outputs import WRITING
from sheetscan.vision.read.totals import likely_texts


def test_paths_that_spell_one_text_add_up():
    steps = np.zeros((3, len(WRITING)))
    one = WRITING.index("1")
    steps[:, one], steps[1, 0] = (1, 0.25, 1), 0.75
    assert likely_texts(steps) == {"11": 0.75, "1": 0.25}
