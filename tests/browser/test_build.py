"""`python -m browser.build`, and how `browser.compare` judges."""

import hashlib
import re
import subprocess
import sys

import pytest
from built_site import SITE, needs_site
from conftest import SAMPLES

from browser import build, compare, runtimes
from browser.runtimes import BuildError, Package


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtimes, "CACHE", tmp_path)
    return tmp_path


def test_a_runtime_with_another_hash_is_refused_and_not_kept(cache):
    package = Package("runtime", "1.0", hashlib.sha256(b"pinned").hexdigest())
    file = cache / "runtime-1.0.tgz"
    file.write_bytes(b"pinned")
    assert package.archive() == file
    file.write_bytes(b"changed")
    with pytest.raises(BuildError, match="pinned hash"):
        package.archive()
    assert not file.exists()


def test_without_npm_the_build_says_what_to_install(cache, monkeypatch):
    monkeypatch.setenv("PATH", str(cache))
    with pytest.raises(BuildError, match="Install Node"):
        runtimes.PYODIDE.archive()


@pytest.mark.parametrize("name", ["index.html", "service_worker.js", "parts/list.txt"])
def test_other_files_are_never_replaced(tmp_path, name):
    file = tmp_path / name
    file.parent.mkdir(exist_ok=True)
    file.write_text("mine")
    for target in (tmp_path, file):
        command = [sys.executable, "-m", "browser.build", target]
        done = subprocess.run(command, cwd=SAMPLES.parent, capture_output=True, text=True)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert str(target) in done.stderr and file.read_text() == "mine"


@needs_site
def test_the_licence_of_each_runtime_ships():
    text = (SITE / "licences.txt").read_text(encoding="utf-8-sig")
    titles = " ".join(re.findall(r"(?m)^(.+)\n=+$", text))
    shipped = {p for p in vars(build).values() if isinstance(p, Package)} | {runtimes.NUMPY}
    assert len(shipped) == 5 and all(package.version in titles for package in shipped)
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers"):
        assert words in text


def test_the_comparison_notices_a_difference_and_a_silent_error():
    def line(marked, status):
        sheet = {"marked": marked, "score": {"total": len(marked)}, "status": status}
        return {"sheets": [sheet], "unread": [], "error": None}

    right, asking, wrong = line(["red-2"], "ok"), line(["red-3"], "review"), line(["red-3"], "ok")
    assert compare.outcome(right) != compare.outcome(wrong) != compare.outcome(asking)
    counts = [compare.silently_wrong(each, right["sheets"]) for each in (right, asking, wrong)]
    assert counts == [0, 0, 1]
