"""Write samples/ and the templates of our own sheets again: python -m training.make_samples"""

from pathlib import Path

from sheetscan.printing.design import Blank
from sheetscan.printing.geometry import geometry
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.rounds.printout import named_blanks
from sheetscan.tournament.rounds.seating import seat
from training.synth.cases import true_totals
from training.synth.filling import write_totals
from training.synth.staged import cover, marked_paper, neat_hand, save, snapshot, table_marks

_SAMPLES = Path(__file__).parent.parent / "samples"
_PLAYERS = ["Anna", "Ben", "Chloé", "Dario", "Elif", "Finn"]
_FINISHED = (
    "red-2 red-3 red-5 red-7 red-8 red-10 red-12 red-lock yellow-4 yellow-5 yellow-7 yellow-9 "
    "green-11 green-10 green-8 green-7 green-5 blue-12 blue-9 blue-6 penalty-1"
)
_EARLY_LOCK = (
    "red-3 red-6 red-7 red-9 yellow-2 yellow-4 yellow-6 yellow-7 yellow-10 "
    "green-11 green-8 green-6 green-2 green-lock blue-10 blue-9 blue-7"
)


def _single_sheets() -> None:
    own = Blank(Label("classic"))
    finished = marked_paper(_FINISHED.split(), own, seed=1)
    write_totals(neat_hand(1), finished, true_totals(finished))
    save(_SAMPLES / "finished.jpg", snapshot(finished, size=(1000, 750), seed=4), 78)
    illegal = marked_paper(_EARLY_LOCK.split(), seed=5)
    save(_SAMPLES / "illegal.jpg", snapshot(illegal, size=(1000, 750), seed=2), 78)
    covered = cover(marked_paper(table_marks(2, 3)[0], seed=3), "green-7")
    save(_SAMPLES / "review.jpg", snapshot(covered, size=(1000, 750), seed=3), 78)


def _event() -> None:
    """Two rounds at two tables, a photo a table. A die lies on one sheet."""
    folder, plan = _SAMPLES / "event", seat(len(_PLAYERS), 2, 3)
    blanks = iter(named_blanks(_PLAYERS, plan, [all_variants()["classic"]] * 2))
    for number in range(4):
        games = enumerate(table_marks(number, 3))
        papers = [marked_paper(marks, next(blanks), seed=(number, n)) for n, marks in games]
        if number == 3:
            cover(papers[0], "yellow-6")
        photo = snapshot(*papers, size=(1700, 1275), seed=number + 10)
        save(folder / f"IMG_{101 + number}.jpg", photo, 70)
    (folder / "players.csv").write_text("\n".join(["Name", *_PLAYERS, ""]), encoding="utf-8")


def _templates() -> None:
    for variant in all_variants().values():
        template = geometry(variant).template
        (_SAMPLES.parent / "templates" / f"{template.name}.json").write_text(template.to_json())


if __name__ == "__main__":
    _templates()
    _single_sheets()
    _event()
