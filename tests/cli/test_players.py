"""`score --players`, on a simulated photo."""

import json

import pytest
from conftest import FINISHED, invoke, run

from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from training.synth.staged import marked_paper, save, signed, snapshot


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    paper = signed(marked_paper(FINISHED, Blank(Label("classic"))), "Dario")
    return save(tmp_path_factory.mktemp("signed") / "IMG_1.jpg", snapshot(paper))


def player(photo, names):
    return json.loads(invoke("score", photo, "--json", "--players", names).stdout)["sheets"][0][
        "player"
    ]


@pytest.mark.parametrize(
    ("names", "found"),
    [
        ("Anna, Dario Rossi,Ben", "Dario Rossi"),
        ("Weber, Anna; Rossi, Dario", "Rossi, Dario"),
        ("Dario Rossi, Dario Koch", None),
        ("Anna, Ben", None),
    ],
)
def test_the_written_name_is_chosen_from_a_typed_list(photo, names, found):
    assert player(photo, names) == found


def test_a_file_of_names_is_read_as_a_roster(photo, tmp_path):
    (names := tmp_path / "club.csv").write_bytes(
        "Club night\n\nNr;NAME\n1;Zoë\n2;Dario\n".encode("cp1252")
    )
    assert player(photo, names) == "Dario"
    assert "IMG_1.jpg: Dario" in invoke("score", photo, "--players", names).stdout


@pytest.mark.parametrize("names", ["missing.txt", "Anna, anna", ""])
def test_a_bad_list_is_refused(photo, names):
    done = run("score", photo, "--players", names)
    assert (done.returncode, done.stdout, "The roster" in done.stderr) == (2, "", True)
