import shutil
from pathlib import Path

import reportlab

from training.synth.materials import is_held_out, load_materials


def test_a_font_that_cannot_be_loaded_is_passed_over(tmp_path):
    (tmp_path / "emoji.ttf").write_bytes(b"\0\1\0\0 bitmaps only")
    vera = shutil.copy(Path(reportlab.__file__).with_name("fonts") / "Vera.ttf", tmp_path)
    assert load_materials(None, tmp_path, is_held_out("bitstream")).fonts == [[vera]]
