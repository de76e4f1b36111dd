import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetscan.vision.decide.players import NameChoice, choose_player, fits
from sheetscan.vision.outputs import LETTERS
from sheetscan.vision.read.names import Look, decode_words, encode_words

TABLE = ["Anna Weber", "Ben", "Chloé Martin", "Jürgen", "Koch, Lena"]


def steps(text, sure=0.995):
    """As a good reader sees a word. "(ae)" is a letter that may be either."""
    rows = []
    for part in text.replace("(", " ").replace(")", " ").split(" "):
        for letters in [part] if f"({part})" in text else part:
            for signs in (letters, "_"):
                row = np.full(len(LETTERS), (1 - sure) / len(LETTERS))
                row[[LETTERS.index(sign) for sign in signs]] += sure / len(signs)
                rows.append(row)
    return np.log(rows)


def written(*texts):
    return encode_words([[Look(np.eye(2, 3), 1, steps(text))] for text in texts])


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("anna", "Anna Weber"),
        ("annaw", "Anna Weber"),
        ("annaweber", "Anna Weber"),
        ("chloe", "Chloé Martin"),
        ("juergen", "Jürgen"),
        ("lena", "Koch, Lena"),
        ("b(ec)n", "Ben"),
    ],
)
def test_a_player_is_found_however_they_sign(text, player):
    assert choose_player(written(text), TABLE) == NameChoice(player, player)


@pytest.mark.parametrize("text", ["anne", "hanna", "bea", "oskar"])
def test_a_stranger_is_no_player(text):
    assert choose_player(written(text), TABLE).player is None


def test_two_annas_need_more_than_a_first_name():
    table = [*TABLE, "Anna Schulz"]
    assert choose_player(written("anna"), table).player is None
    assert choose_player(written("annas"), table).player == "Anna Schulz"


def test_a_letter_that_may_be_either_decides_nothing():
    choice = choose_player(written("ti(mn)a"), ["Tina", "Tima"])
    assert (choice.player, choice.guess in ("Tina", "Tima")) == (None, True)


def test_other_words_do_no_harm_but_two_names_give_no_player():
    assert choose_player(written("winner", "ben"), TABLE).player == "Ben"
    assert choose_player(written("anna", "ben"), TABLE).player is None


@pytest.mark.parametrize("players", [[], ["李明"], [""]])
def test_names_that_cannot_be_spelt_give_no_player(players):
    assert choose_player(written("anna"), players) == NameChoice()


@given(st.text())
def test_damaged_words_are_no_words(text):
    assert decode_words(f"1:{text}") == []


def test_all_spellings_together_are_certain():
    letters = np.log(np.random.default_rng(0).dirichlet(np.ones(len(LETTERS)), 2))
    texts = [*LETTERS[1:], *(a + b for a in LETTERS[1:] for b in LETTERS[1:])]
    assert np.exp(fits(letters, texts)).sum() + np.exp(letters[:, 0].sum()) == pytest.approx(1)
