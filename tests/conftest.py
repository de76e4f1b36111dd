import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from sheetscan.cli.main import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SAMPLES = Path(__file__).parent.parent / "samples"
FIXTURES = Path(__file__).parent / "fixtures"
COMMAND = [sys.executable, "-m", "sheetscan"]
FINISHED = (
    *("red-2", "red-3", "red-5", "red-7", "red-8", "red-10", "red-12", "red-lock"),
    *("yellow-4", "yellow-5", "yellow-7", "yellow-9"),
    *("green-11", "green-10", "green-8", "green-7", "green-5"),
    *("blue-12", "blue-9", "blue-6", "penalty-1"),
)
"""The marks on samples/finished.jpg: 36 + 10 + 15 + 6 - 5 = 62."""


def run(*arguments, **options):
    """The real command, in a process of its own. It must never show a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr
    return done


def invoke(*arguments):
    """The command in this process, which is quicker. Errors are raised, not printed."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def boxes(**rows):
    """boxes(red="2 3 lock") is ["red-2", "red-3", "red-lock"]."""
    return [f"{row.replace('_', '-')}-{n}" for row, names in rows.items() for n in names.split()]


def codes(result):
    return [finding.code for finding in result.findings]


@pytest.fixture
def finished():
    return SAMPLES / "finished.jpg"
