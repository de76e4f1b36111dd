"""What commit 2d18e94 released keeps working. That commit made every other file in this folder."""

import inspect
import json
import shutil
from pathlib import Path

import httpx
import pytest
from conftest import invoke, json_lines
from serving import serving
from typer.main import get_command

import sheetscan
from sheetscan.cli.main import app
from sheetscan.rules.variants import all_variants

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "surface.json").read_text(encoding="utf-8"))
PHOTO = HERE / "event" / "IMG_1.jpg"
FREE = {"message", "probabilities", "corners", "file", "template"}
"""Keys whose values may change: wording, paths, and what the networks measure."""


def assert_holds(new, old, path="", exact=True):
    """Everything in `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), path
        for key in old:
            assert_holds(new[key], old[key], f"{path}.{key}", exact and key not in FREE)
    elif isinstance(old, list):
        assert len(new) == len(old), path
        for each_new, each_old in zip(new, old, strict=True):
            assert_holds(each_new, each_old, path, exact)
    else:
        assert type(new) is type(old), path
        assert new == old or not exact, path


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_commands_take_the_same_arguments_and_flags(name):
    command, old = get_command(app), RELEASED["commands"][name]
    for word in name.split():
        command = command.commands[word]
    options = [each for each in command.params if each.param_type_name == "option"]
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    takes_value = {flag: not option.is_flag for option in options for flag in option.opts}
    assert old["flags"].items() <= takes_value.items()
    assert sum(each.required for each in arguments) <= len(old["arguments"]) <= len(arguments)
    assert all(option.opts[0] in old["flags"] for option in options if option.required)


def test_the_version_flag():
    assert invoke("--version").stdout == f"sheetscan {sheetscan.__version__}\n"


def test_python_names_and_signatures():
    assert set(RELEASED["names"]) <= set(sheetscan.__all__)
    assert set(RELEASED["variants"]) <= set(all_variants())
    for name, old in RELEASED["functions"].items():
        parameters = list(inspect.signature(getattr(sheetscan, name)).parameters.values())
        new = [
            f"{p.kind.name} {p.name}" + f"={p.default!r}" * (p.default is not p.empty)
            for p in parameters
        ]
        assert new[: len(old)] == old
        assert all(p.default is not p.empty for p in parameters[len(old) :])


def test_python_results():
    (sheet,), (old,) = sheetscan.scan(PHOTO), RELEASED["score"]["sheets"]
    verdict = sheetscan.check(["red-2", "red-12", "red-lock"])
    assert_holds(sheet.to_dict(), old)
    assert_holds(verdict.to_dict(), RELEASED["check"])
    for value, kind, keys in (
        (sheet, sheetscan.Sheet, old),
        (sheet.score, sheetscan.Score, old["score"]),
        (verdict, sheetscan.Verdict, RELEASED["check"]),
        (verdict.findings[0], sheetscan.Finding, RELEASED["check"]["findings"][0]),
    ):
        assert isinstance(value, kind)
        assert [key for key in keys if not hasattr(value, key)] == []


def test_score_json_with_a_released_template():
    (line,) = json_lines(
        invoke("score", "--json", PHOTO, "--template", HERE / "template.json").stdout
    )
    assert_holds(line, RELEASED["score"])
    assert line["sheets"][0]["template"] == "template"


def test_the_http_route():
    with serving() as address, httpx.Client(trust_env=False, timeout=60) as web:
        fields = {"variant": "classic", "letter": "A", "lock_after": "5"}
        answer = web.post(f"{address}/api/score", files={"photo": PHOTO.read_bytes()}, data=fields)
        refusal = web.post(f"{address}/api/score", files={"other": b"x"})
    assert_holds(answer.json(), RELEASED["score"])
    assert (refusal.status_code, set(refusal.json()["error"])) == (400, {"code", "message"})


def test_a_released_tournament_file_opens_whole(tmp_path):
    folder = shutil.copytree(HERE / "event", tmp_path / "event")
    shutil.copy(HERE / "tournament.sqlite", folder / "sheetscan.sqlite")
    for _ in range(2):  # the first run may migrate it
        event = json.loads(invoke("tournament", folder, "--json").stdout)
        assert_holds(event, RELEASED["tournament"])


def test_released_qr_codes_still_name_their_players(tmp_path):
    folder = shutil.copytree(HERE / "event", tmp_path / "event")
    sheets = json.loads(invoke("tournament", folder, "--json").stdout)["sheets"]
    seats = [(sheet["player"], sheet["round"], sheet["table"]) for sheet in sheets]
    assert seats == [("Zoë Li", 1, 1), ("Ben Roy", 1, 1)]
    assert sheetscan.scan(PHOTO)[0].label == RELEASED["labels"][0]
