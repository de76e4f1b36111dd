"""Runs each page's examples in order, in a folder that holds only a copy of samples/.

An example is a Python block, an indented command, or a command after "$ " with its output,
in which "..." stands for anything. Installing, training and measuring are .ci/run's to run.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import textwrap
from importlib.util import find_spec
from pathlib import Path

import pytest
from conftest import COMMAND, SAMPLES, invoke
from serving import serving
from typer.main import get_command

from sheetscan.cli.main import app

ROOT = SAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```|(?<=\n\n)((?: {4}[^\n]*\n)+)", re.MULTILINE | re.DOTALL)
PLACEHOLDER = re.compile(r"\b(FOLDER|PATH|DIR|FILE|PLAYER|SHEET|PHOTO)\b")
DOCUMENTED_SERVER = "http://127.0.0.1:8765"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands_in(block):
    """Each with the output that it is said to give, or None."""
    block = textwrap.dedent(block).replace("\\\n", " ")
    if block.startswith("$ "):
        return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
    return [(line.strip(), None) for line in block.splitlines() if line.strip()]


def run_command(line):
    """Its output, or None for a line that is not run here."""
    program = line.split()[0]
    if program == "sheetscan" and not PLACEHOLDER.search(line):
        words = shlex.split(line, comments=True)[1:]
        if words[0] == "serve":
            return start_server(words)
        done = invoke(*words)
        assert done.exit_code in (0, 1), f"{line}\n{done.output}"
        return done.output
    if program in ("mkdir", "cp", "mv", "printf", "echo"):
        return shell(line)
    if program == "curl":
        assert DOCUMENTED_SERVER in line
        with serving() as address:
            return shell(line.replace(DOCUMENTED_SERVER, address) + " -sS --fail --noproxy '*'")
    for module in re.findall(r"python -m ((?:training|benchmarks|browser)[\w.]*)", line):
        assert find_spec(module), line
    return None


def shell(line):
    if not (shutil.which("bash") and shutil.which(line.split()[0])):
        pytest.skip(f"needs bash and {line.split()[0]}")
    return subprocess.run(["bash", "-c", line], check=True, capture_output=True, text=True).stdout


def start_server(words):
    """On a free port and on loopback only, whatever the example says."""
    if words[1:] and not words[1].startswith("-"):  # the folder may come from another page
        Path(words[1]).mkdir(exist_ok=True)
    arguments = [*COMMAND, *(word for word in words if word != "--lan"), "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("http://" in line for line in server.stdout), words
        finally:
            server.terminate()


def run_python(block, names, page):
    if not block.startswith(">>>"):
        return exec(block, names)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert not runner.run(test, clear_globs=False).failed
    return names.update(test.globs)


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    leftovers = shutil.ignore_patterns("sheetscan.sqlite", "review-crops")
    shutil.copytree(SAMPLES, tmp_path / "samples", ignore=leftovers)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, fenced, indented in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language in ("python", "pycon"):
            run_python(fenced, names, page)
        elif language in ("", "sh", "bash", "console"):
            for line, expected in commands_in(fenced or indented):
                output = run_command(line)
                if expected and output is not None:
                    leniency = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
                    assert doctest.OutputChecker().check_output(expected, output, leniency), output


@each_page
def test_every_command_and_flag_that_is_named_exists(page):
    text, root = page.read_text(encoding="utf-8"), get_command(app)
    for line in re.findall(r"(?m)(?:`|^ {4}|^\$ )sheetscan ([^`\n]*)", text):
        command, words = root, re.sub(r'".*?"|#.*', "", line).split()
        for word in words:
            if getattr(command, "commands", None) and re.fullmatch(r"[a-z]+", word):
                assert word in command.commands, line
                command = command.commands[word]
        known = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= {*known, "--help"}, line


def test_the_examples_are_found():
    blocks = BLOCK.findall((ROOT / "docs" / "reference.md").read_text(encoding="utf-8"))
    lines = [line for _, fenced, indented in blocks for line, _ in commands_in(fenced or indented)]
    assert {"sheetscan", "curl", ">>>"} <= {line.split()[0] for line in lines}
