import random
from dataclasses import replace

import pytest
from conftest import boxes
from hypothesis import given
from hypothesis import strategies as st

from sheetscan import Sheet
from sheetscan.rules.table import at_one_table
from sheetscan.rules.variants import all_variants
from training.synth.games import Game

RED = boxes(red="2 3 4 5 6 12 lock")
YELLOW = boxes(yellow="2 3 4 5 6 12 lock")
GREEN = boxes(green="12 11 10 9 8 2 lock")
BLUE = boxes(blue="12 11 10 9 8 2 lock")
OUT = boxes(penalty="1 2 3 4", red="7")


def sheet(marked, variant="classic", letter=None):
    return Sheet(rules=all_variants()[variant], marked=tuple(marked), letter=letter)


def found(sheets, players="ABCDEFGHI", complete=True):
    checked = at_one_table(sheets, players[: len(sheets)], complete)
    return {(f.code, f.severity) for each in checked for f in each.findings}


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ([RED, GREEN], set()),
        ([RED, [*GREEN, "red-lock"]], {("lock-without-number", "note")}),
        ([RED, [*GREEN, "blue-lock"]], {("lock-without-number", "error")}),
        ([RED, GREEN[:4]], {("no-end-condition", "warning")}),
        ([RED + YELLOW, GREEN], {("too-many-closed-rows", "note")}),
        ([RED + YELLOW, GREEN + BLUE], {("too-many-closed-rows", "warning")}),
        ([RED + GREEN, OUT], {("two-end-conditions", "warning")}),
        ([OUT, [*OUT, "red-8"]], {("several-fourth-penalties", "error")}),
        ([RED + GREEN, ["red-2"]], {("impossible-counts", "warning")}),
        ([RED + GREEN, RED + GREEN], {("duplicate-sheet", "warning")}),
        ([RED + GREEN], {("player-count", "warning")}),
    ],
)
def test_each_check(game, expected):
    assert found([sheet(marked) for marked in game]) == expected


def test_one_player_twice_and_mixed_variants():
    assert found([sheet(RED), sheet(GREEN)], "aA") == {("duplicate-player", "error")}
    assert found([sheet(RED), sheet(GREEN, "mixx_a")]) == {("mixed-variants", "warning")}


def test_nobody_is_accused_while_a_sheet_is_missing_or_doubtful():
    lone = sheet([*GREEN, "blue-lock"])
    unproven = {("lock-without-number", "warning")}
    assert found([sheet(RED), lone], complete=False) == unproven
    assert found([replace(sheet(RED), doubtful=("blue-2",)), lone]) == unproven


@pytest.mark.parametrize("key", all_variants())
@given(seed=st.integers(), players=st.integers(2, 5))
def test_legal_games_raise_no_false_alarm(key, seed, players):
    game = Game(random.Random(seed), all_variants()[key], players).play()
    alarms = found([sheet(player.marked, key, player.letter) for player in game])
    free_crosses = {"too-many-locks", "too-many-closed-rows"} if "bonus" in key else set()
    assert {code for code, severity in alarms if severity != "note"} <= free_crosses
