import numpy as np

from sheetscan.vision.outputs import DIGITS
from sheetscan.vision.read.totals import is_plain, likely_texts, numbers_of


def test_paths_that_spell_one_text_add_up():
    steps = np.zeros((3, len(DIGITS)))
    one = DIGITS.index("1")
    steps[:, one], steps[1, 0] = (1, 0.25, 1), 0.75
    assert likely_texts(steps) == {"11": 0.75, "1": 0.25}


def test_a_scrawl_with_many_spellings_is_writing_and_a_blank_is_not():
    scrawl = np.full((4, len(DIGITS)), 1 / len(DIGITS))
    blank = np.eye(len(DIGITS))[[0] * 4]
    assert sum(numbers_of(likely_texts(scrawl), signed=True).values()) > 0.95
    assert sum(numbers_of(likely_texts(blank), signed=True).values()) == 0


def test_a_struck_out_number_beside_the_new_one_is_passed_over():
    numbers = numbers_of({"48#": 0.5, "#48": 0.25, "4#8": 0.125, "#": 0.125}, signed=True)
    assert numbers == {48: 0.75, None: 0.25}


def test_grain_leaves_a_field_plain_and_a_faint_pencil_stroke_does_not():
    field = np.random.default_rng(0).normal(220, 2, (20, 40, 3)).astype(np.uint8)
    assert is_plain(field)
    field[4:16, 20:22] -= 20
    assert not is_plain(field)
