"""A simulated hand-held video of a table of four, and a Chromium whose camera shows it."""

from browsing import chromium

import sheetscan
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from training.synth.materials import Materials
from training.synth.rng import Rng
from training.synth.staged import marked_paper, signed, table_marks
from training.synth.videos import laid_table, save_video, sweep

GAMES = table_marks(5, 4)
TOTALS = [sheetscan.check(marks).score.total for marks in GAMES]


def filming(folder):
    """Dario has signed the second sheet. A die lies on the first, and is gone at the end."""
    papers = [marked_paper(marks, Blank(Label("classic")), seed=n) for n, marks in enumerate(GAMES)]
    signed(papers[1], "Dario")
    table = laid_table(rng := Rng("video"), Materials(), papers, "green-7")
    video = save_video(folder / "table.y4m", sweep(rng, table, travel=1), rate=2)
    return chromium(video)
