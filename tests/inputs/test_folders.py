"""Folders and ZIP files: what is read, what is named, and what is kept quiet."""

import io
import struct
import zipfile
import zlib

import pytest
from conftest import SAMPLES, invoke, json_lines

from sheetscan import SheetscanError, scan
from sheetscan.inputs import limits
from sheetscan.inputs.files import digest_of, open_file, stamp_of
from sheetscan.inputs.folders import list_folder
from sheetscan.inputs.formats import marked_as_own

JPEG = (SAMPLES / "finished.jpg").read_bytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def laid_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def archive_of(folder, files):
    return laid_out(folder, {"photos.zip": zipped(files)}) / "photos.zip"


def names(paths, folder):
    return [path.relative_to(folder).as_posix() for path in paths]


READ = {
    "Ben.overlay.jpg": JPEG,
    "broken.JPG": b"x",
    "Cleo.jpg": JPEG,
    "Dario.jxl": b"\xff\x0a",
    "lone.dng": b"II*\0",
    "no extension": JPEG,
    "r2/a.jp2": b"x",
    "r10/a.jpeg": JPEG,
}
NAMED = {".Di.jpg": JPEG, "Cleo.overlay-2.jpg": JPEG, "Eve.xcf": b"gimp xcf", "notes.txt": b"BMW"}
QUIET = dict.fromkeys(["._a.jpg", ".DS_Store", "Thumbs.db", "__MACOSX/a.jpg", ".git/a.png"], b"x")
QUIET |= dict.fromkeys(["CLEO.DNG", "Cleo.MOV", "Cleo.aae", "sheet-1.case.zip"], b"II*\0")
QUIET |= dict.fromkeys(["out/Fay.overlay.jpg", "a.debug-1-loaded.jpg"], marked_as_own(JPEG))


@pytest.mark.parametrize("make", [laid_out, archive_of])
def test_each_file_is_read_or_named_unless_it_is_housekeeping(make, tmp_path):
    folder = make(tmp_path, QUIET | NAMED | READ)
    listing = list_folder(folder)
    assert names(listing.pictures, folder) == list(READ)
    assert names([each.path for each in listing.passed_over], folder) == list(NAMED)
    assert [each.may_be_sheet for each in listing.passed_over] == [True, True, True, False]


def test_a_loop_of_links_is_walked_once(tmp_path):
    (laid_out(tmp_path, {"r/a.jpg": JPEG}) / "r" / "loop").symlink_to(tmp_path)
    assert names(list_folder(tmp_path).pictures, tmp_path) == ["r/a.jpg"]


def test_the_command_reads_zip_files_and_names_the_rest(tmp_path):
    inner = {"table 1/Zoë.jpg": JPEG, "inner.zip": zipped({"a.jpg": JPEG})}
    laid_out(tmp_path, {"round 1.ZIP": zipped(inner), "Ben.docx": zipped({"a.jpg": JPEG})})
    done = invoke("score", "--json", tmp_path)
    (line,) = json_lines(done.stdout)
    assert line["file"] == str(tmp_path / "round 1.ZIP" / "table 1" / "Zoë.jpg")
    assert (done.exit_code, line["sheets"][0]["score"]["total"]) == (0, 62)
    assert "Ben.docx is a ZIP file or an office document" in done.stderr
    assert "inner.zip is a ZIP file inside" in done.stderr


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_odd_member_names_stay_inside_and_none_is_lost(tmp_path):
    archive = tmp_path / "a.zip"
    with zipfile.ZipFile(archive, "w") as file:
        for n, name in enumerate(["../up.jpg", "/up.jpg", "C:\\r1\\x.jpg", "J##rg.jpg", "Zo#.jpg"]):
            file.writestr(name, str(n))
    # Without the flag for UTF-8, as macOS and Windows write them.
    data = archive.read_bytes().replace(b"J##rg", "Jörg".encode())
    archive.write_bytes(data.replace(b"Zo#", "Zoë".encode("cp437")))
    found = {
        p.relative_to(archive).as_posix(): open_file(p).read()
        for p in list_folder(archive).pictures
    }
    expected = ["up.jpg", "up (2).jpg", "r1/x.jpg", "Jörg.jpg", "Zoë.jpg"]
    assert found == {name: b"%d" % n for n, name in enumerate(expected)}
    assert list(tmp_path.iterdir()) == [archive]


def from_windows(path, name, code_page, unicode_path_of=None):
    stored = name.encode(code_page)
    member, field = zipfile.ZipInfo("#" * len(stored)), name.encode()
    member.extra = struct.pack("<HHB", 0x5455, 1, 0)
    if unicode_path_of:
        checksum = zlib.crc32(unicode_path_of.encode(code_page))
        member.extra += struct.pack("<HHBL", 0x7075, 5 + len(field), 1, checksum) + field
    with zipfile.ZipFile(path, "w") as file:
        file.writestr(member, "a photo")
    path.write_bytes(path.read_bytes().replace(b"#" * len(stored), stored))
    return path


@pytest.mark.parametrize(("name", "page"), [("Łukasz.jpg", "cp852"), ("能登.jpg", "cp932")])
def test_the_unicode_path_field_gives_the_name(tmp_path, name, page):
    listing = list_folder(from_windows(tmp_path / "a.zip", name, page, unicode_path_of=name))
    assert ([path.name for path in listing.pictures], listing.warnings) == ([name], [])
    assert open_file(listing.pictures[0]).read() == b"a photo"


@pytest.mark.filterwarnings("ignore:.*unicode path")
@pytest.mark.parametrize("unicode_path_of", [None, "before it was renamed.jpg"])
def test_a_name_in_an_unstated_code_page_is_western_with_a_warning(tmp_path, unicode_path_of):
    from_windows(tmp_path / "a.zip", "João Søren.jpg", "cp850", unicode_path_of)
    done = invoke("score", "--json", tmp_path)
    assert json_lines(done.stdout)[0]["file"].endswith("João Søren.jpg")
    assert "a.zip does not say which alphabet" in done.stderr


def test_a_member_has_the_digest_of_its_file_and_a_stamp_that_follows_it(tmp_path):
    member = archive_of(tmp_path, {"a.jpg": JPEG}) / "a.jpg"
    assert digest_of(member) == digest_of(SAMPLES / "finished.jpg")
    stamp = stamp_of(member)
    archive_of(tmp_path, {"a.jpg": JPEG, "b.jpg": b"x"})
    assert stamp_of(member) == stamp
    archive_of(tmp_path, {"a.jpg": JPEG[::-1]})
    assert stamp_of(member) != stamp
    for function in (stamp_of, digest_of):
        with pytest.raises(OSError):
            function(member.with_name("gone.jpg"))


def patched(offset, value, form="<H"):
    """A ZIP file of one photo, with a field of its directory changed."""
    data = bytearray(zipped({"a.jpg": JPEG}, zipfile.ZIP_STORED))
    struct.pack_into(form, data, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(data)


BROKEN = {
    "cut off": (lambda: zipped({"a.jpg": JPEG})[:9000], "unreadable", "cut off"),
    "password": (lambda: patched(8, 1), "unreadable", "password"),
    "deflate64": (lambda: patched(10, 9), "unreadable", "rare way"),
    "checksum": (lambda: patched(16, 0), "unreadable", "damaged"),
    "understated size": (lambda: patched(24, 100, "<I"), "unreadable", "damaged"),
    "unpacks too far": (lambda: patched(24, 400_000_000, "<I"), "too-large", "unpacks to"),
    "many files": (lambda: zipped({f"{n}.jpg": "" for n in range(11)}), "too-large", "10 files"),
    "no pictures": (lambda: zipped({"a.txt": "x"}), "not-found", "no pictures"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_bad_zip_file_is_named_with_its_cause(kind, tmp_path, monkeypatch):
    make, code, cause = BROKEN[kind]
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 10)
    done = invoke("score", "--json", laid_out(tmp_path, {"x.zip": make()}) / "x.zip")
    (line,) = json_lines(done.stdout)
    assert (done.exit_code, line["error"]["code"]) == (3, code)
    assert "x.zip" in line["error"]["message"]
    assert cause in line["error"]["message"]


def test_the_bytes_of_a_zip_file_are_refused_by_name():
    with pytest.raises(SheetscanError, match="ZIP file"):
        scan(zipped({"a.jpg": JPEG}))
