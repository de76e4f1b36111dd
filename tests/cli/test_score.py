import os
import re
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import COMMAND, FINISHED, SAMPLES, invoke, json_lines, run
from PIL import Image

from sheetscan.batch import job
from sheetscan.batch.job import Job
from sheetscan.batch.pool import score_files
from sheetscan.cli.main import expanded
from sheetscan.errors import OutputError
from sheetscan.report.output import write_whole
from sheetscan.vision.pipeline import scan_page

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


def test_json_follows_the_contract(finished):
    done = run("score", "--json", finished)
    (line,) = json_lines(done.stdout)
    (sheet,) = line.pop("sheets")
    assert (done.returncode, done.stderr) == (0, "")
    assert line == {"format": 1, "file": str(finished), "page": 1, "error": None, "unread": []}
    assert set(sheet) == {
        *("variant", "template", "corners", "marked", "doubtful", "score", "total_as_marked"),
        *("written", "findings", "status", "probabilities", "player"),
    }
    assert sheet["marked"] == list(FINISHED)
    assert list(sheet["score"].values()) == [36, 10, 15, 6, 0, 5, 62]


def test_the_terminal_is_readable_without_colour():
    done = invoke("score", SAMPLES / "illegal.jpg", SAMPLES / "review.jpg")
    assert done.exit_code == 1
    assert "\x1b" not in done.stdout
    for expected in (
        "[11]",
        "!2! !L!",
        "ILLEGAL",
        "Green 2 needs 5 crosses",
        "?7?",
        "NEEDS REVIEW",
    ):
        assert expected in done.stdout


def test_bad_files_never_stop_a_batch(tmp_path, finished):
    (tmp_path / "text.jpg").write_text("hello")
    (tmp_path / "nothing").mkdir()
    Image.new("RGB", (400, 300), "tan").save(tmp_path / "table.png")
    names = ["gone.jpg", "text.jpg", "table.png", "nothing"]
    done = run("score", "--json", *names, finished, cwd=tmp_path)
    lines = json_lines(done.stdout)
    assert done.returncode == 3
    assert [line["error"] and line["error"]["code"] for line in lines] == [
        *("not-found", "unreadable", "no-sheet", "not-found", None)
    ]
    assert all(name in done.stderr for name in names)


@pytest.mark.parametrize(
    "flags", [["--variant", "Max"], ["--lock-after", "99"], ["--template", "gone.json"], ["--what"]]
)
def test_wrong_usage_is_status_2(flags, finished):
    done = run("score", finished, *flags)
    assert (done.returncode, done.stdout) == (2, "")


def test_overlays_of_like_named_photos_are_kept_apart(tmp_path, finished):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        shutil.copy(finished, tmp_path / folder / "[bold]Anna.jpg")
    out = tmp_path / "out"
    invoke("score", tmp_path, "--overlay", out)
    done = invoke("score", tmp_path)  # must not score the first run's overlays, nor name them
    assert done.stderr == ""
    assert done.stdout.count("[bold]Anna.jpg") == 2
    assert {p.name for p in out.iterdir()} == {"[bold]Anna.overlay.jpg", "[bold]Anna-2.overlay.jpg"}
    assert Image.open(out / "[bold]Anna.overlay.jpg").width > 800


def test_debug_saves_each_stage_even_without_a_sheet(tmp_path, finished):
    Image.new("RGB", (400, 300), "tan").save(tmp_path / "table.png")
    invoke("score", finished, tmp_path / "table.png", "--debug", tmp_path / "out")
    assert len(list((tmp_path / "out").glob("finished.debug-*"))) == 5
    assert (tmp_path / "out" / "table.debug-2-located.jpg").exists()


def test_table_checks_count_a_copy_once(tmp_path, finished):
    shutil.copy(finished, tmp_path / "again.jpg")
    done = run(
        "score", "--json", "--table", finished, tmp_path / "again.jpg", SAMPLES / "illegal.jpg"
    )
    first, _ = json_lines(done.stdout)
    assert [f["code"] for f in first["sheets"][0]["findings"]] == ["no-end-condition"]
    assert "counts once" in done.stderr
    assert "finished wins with 62 points." in done.stderr


def test_like_named_files_in_two_folders_are_two_players(tmp_path):
    for player, sample in (("anna", "finished.jpg"), ("ben", "illegal.jpg")):
        (tmp_path / player).mkdir()
        shutil.copy(SAMPLES / sample, tmp_path / player / "sheet.jpg")
    output = invoke("score", "--json", "--table", tmp_path).stdout
    assert output.count('"status"') == 2
    assert "duplicate-player" not in output


def test_a_table_ends_with_its_winner(finished):
    done = invoke("score", "--table", SAMPLES / "illegal.jpg", finished, "--jobs", 1)
    assert done.stdout.splitlines()[-3:] == [
        *(
            " 1.   62  finished",
            " 2.   37  illegal  (illegal marks)",
            "finished wins with 62 points.",
        )
    ]


@pytest.mark.parametrize(("beside", "status"), [(1, 1), (0, 3)])
def test_what_was_not_read_is_shown_and_drawn(beside, status, finished, tmp_path, monkeypatch):
    def with_unread(page, options):
        scan = scan_page(page, options)
        corners = ((10, 10), (200, 10), (200, 90), (10, 90))
        return replace(scan, sheets=scan.sheets[:beside], unread=[corners])

    monkeypatch.setattr(job, "scan_page", with_unread)
    done = invoke("score", finished, "--table", "--overlay", tmp_path)
    assert (done.exit_code, "NOT READ" in done.stdout) == (status, True)
    assert ("provisional" in done.stdout) == bool(beside)
    assert (tmp_path / "finished.overlay-unread.jpg").exists()


def test_verbose_logs_from_each_worker(finished):
    done = run("score", "--verbose", "--json", "--jobs", 2, finished, SAMPLES / "illegal.jpg")
    timed = re.findall(r"(?m)^\S+ (\d+) sheetscan.batch.job: .*jpg: \d+ ms in all$", done.stderr)
    assert (len(json_lines(done.stdout)), len(set(timed))) == (2, 2)


def test_a_run_writes_nothing_to_the_home_folder(tmp_path, finished):
    # ONNX Runtime's telemetry would, unless it takes the machine for a build server.
    kept = {
        key: os.environ[key] for key in ("PATH", "PYTHONPATH", "SYSTEMROOT") if key in os.environ
    }
    home = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(tmp_path))
    for photos in ([finished], [finished, finished]):  # without and with worker processes
        done = run("score", *photos, env=kept | home)
        assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


def test_windows_wildcards_are_expanded_and_brackets_are_not(tmp_path, monkeypatch):
    for name in ("photo[1].jpg", "photo1.jpg", "photo[1] b.jpg"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    typed = ["photo[1].jpg", "photo[1] *.jpg", "x?.png"]
    assert expanded(typed) == ["photo[1].jpg", "photo[1] b.jpg", "x?.png"]


def test_help_and_the_rules_load_no_imaging_library():
    program = (
        "import sys, sheetscan; from sheetscan.cli.main import app; sheetscan.check(['red-2']);"
        "app(['score', '--help'], standalone_mode=False);"
        "sys.exit(any(name in sys.modules for name in ('cv2', 'numpy', 'PIL', 'onnxruntime')))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


class DiesOnIllegal(Job):
    def run(self, source, name):
        if "illegal" in name:
            os._exit(1)
        return super().run(source, name)


def test_a_worker_that_dies_costs_one_file(finished):
    paths = [str(finished), str(SAMPLES / "illegal.jpg"), str(finished)]
    results = list(score_files(paths, DiesOnIllegal(), workers=1))
    assert [(r.file, len(r.sheets)) for r in results] == list(zip(paths, [1, 0, 1], strict=True))
    assert "crashed" in str(results[1].error)


@posix
@pytest.mark.parametrize("stop", ["interrupt", "close"])
def test_stopping_a_batch_is_quiet(stop, finished):
    arguments = [*COMMAND, "score", "--json", *[str(finished)] * 300]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell makes its background jobs ignore Ctrl-C, and the command would inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(arguments, text=True, start_new_session=True, **pipes) as process:
        assert json_lines(process.stdout.readline())
        if stop == "interrupt":
            os.killpg(process.pid, signal.SIGINT)
            assert len(json_lines(process.stdout.read())) < 299
        else:
            process.stdout.close()
        assert process.stderr.read().strip() == ""
        assert process.wait() == {"interrupt": 130, "close": 141}[stop]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_disk_is_one_line(finished, flags):
    with Path("/dev/full").open("w") as full:
        arguments = [*COMMAND, "score", finished, *flags]
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1)


def test_an_unwritable_overlay_folder_loses_no_score(tmp_path, finished):
    (tmp_path / "file").touch()
    done = run("score", "--json", finished, "--overlay", tmp_path / "file" / "out")
    assert (done.returncode, len(json_lines(done.stdout))) == (3, 1)
    assert "cannot be written" in done.stderr


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def half_written(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", half_written)
    with pytest.raises(OutputError, match="No space"):
        write_whole(tmp_path / "a.csv", b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
