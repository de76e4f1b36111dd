import shutil

import numpy as np
import pytest

from sheetscan.rules.spelling import plain_letters
from sheetscan.vision.decide.players import best_spelling
from sheetscan.vision.platform import networks
from training.datasets.new_words import _read, new_words
from training.synth.canvas import Canvas, Rect
from training.synth.materials import Materials, WordScan
from training.synth.pens import Pen
from training.synth.rng import Rng
from training.synth.words import WordWriter

NAMES = ["Hannelore", "Robert", "Katharina", "Maximilian", "Gudrun", "Sebastian", "Dorothea"] * 4


@pytest.fixture(autouse=True)
def draft(tmp_path, monkeypatch):
    shutil.copy(networks.WEIGHTS / "letters.onnx", tmp_path / "draft-letters.onnx")
    monkeypatch.setattr(networks, "WEIGHTS", tmp_path)


def scans(labels):
    writer = WordWriter(Rng(1), Materials(), Pen("gel", (0, 0, 0), 0.06, 1, 0.005, 0))
    writer.capitals, writer.joins = False, 0
    writer.gap, writer.slant, writer.stretch = 0.2, 0.25, 1.3
    for name, label in zip(NAMES, labels, strict=True):
        canvas = Canvas(np.full((52, 400, 3), 255, np.uint8), 50)
        _, (x, _, width, _) = writer.write(canvas, Rect(4, 0.52, 7, 0.9), name)
        left, right = round(50 * x - 30 * width), round(50 * x + 30 * width)
        yield WordScan(label, 255 - canvas.pixels[:, max(0, left) : right, 0], "one writer")


def test_pieces_make_other_words_that_say_what_their_labels_say():
    words = new_words(Rng(0), Materials(words=list(scans(NAMES))))
    joined = [word for word in words if word.text not in NAMES]
    assert len({word.text for word in joined} - set(map(plain_letters, NAMES))) > 20
    assert np.mean([best_spelling(_read(w.picture)[0]) == w.text for w in joined]) > 0.7


def test_a_scan_with_a_wrong_label_is_not_cut_up():
    words = new_words(Rng(0), Materials(words=list(scans(["Quizzyjazzquizzy"] * len(NAMES)))))
    assert words == []
