import numpy as np

from training.synth.canvas import Canvas
from training.synth.rng import Rng
from training.synth.table_tops import cast_shadow


def test_a_paper_that_reaches_the_horizon_casts_its_shadow_on_the_picture():
    picture = np.full((100, 100, 3), 200, np.uint8)
    outline = np.array([[50, 50], [800_000, 50], [800_000, 700_000], [50, 700_000]], float)
    cast_shadow(Rng(1), Canvas(picture, 1), outline, column=10)
    assert (picture[:40] == 200).all()
    assert (picture[60:, 60:] < 180).all()
