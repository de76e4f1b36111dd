"""Whatever happens to the folder, a counted result changes only with an entry that explains it.

A "photo" is a line of text here, which a stand-in for the reader turns into a sheet.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from events import reds, roster, sheet
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import sheetscan
from sheetscan.errors import UsageError
from sheetscan.inputs.files import digest_of
from sheetscan.report.result import PageResult
from sheetscan.tournament.intake import reading
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.service import Service

NAMES = ["Lena Koch", "Leon Koch", "Anna", "Ben"]
names, rounds, picks = st.sampled_from(NAMES), st.integers(1, 2), st.integers(0, 99)
paths = st.builds(
    "{}{}.jpg".format, st.sampled_from(["round-1/", "round-2/", ""]), names | st.just("IMG_1")
)
kills = st.none() | st.none() | st.integers(0, 4)


class Killed(BaseException):
    pass


def read(folder, files, job, workers):
    """Any chosen variant makes it miss a cross."""
    for path in files:
        paper = int((folder / path).read_text().split()[0])
        marked = [
            *reds(3 + paper % 7),
            *["red-12", "red-lock"] * (paper % 2),
            f"blue-{3 + paper % 9}",
        ]
        yield path, [PageResult(path, sheets=(sheet(marked[bool(job.options.rules) :]),))]


class Tournament(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.root = Path(tempfile.mkdtemp())
        self.folder = roster(self.root / "cup", *NAMES)
        self.serial, self.rows, self.counted, self.ruled = 0, [], {}, set()

    def teardown(self):
        shutil.rmtree(self.root)

    def photos(self):
        return sorted(self.folder.rglob("*.jpg"))

    def photo(self, pick):
        return self.photos()[pick % len(self.photos())]

    def put(self, path, paper=None):
        self.serial += 1
        (self.folder / path).parent.mkdir(exist_ok=True)
        (self.folder / path).write_text(f"{paper or self.serial} {'.' * self.serial}")

    def run(self, kill=None, command=lambda service: None):
        """As a command does, which may die before its `kill`th entry."""
        left, append = [kill], Log.append

        def mortal(*given):
            if left[0] == 0:
                raise Killed
            left[0] = left[0] and left[0] - 1
            return append(*given)

        with (
            patch.object(Log, "append", mortal),
            patch.object(reading, "_read", read),
            suppress(Killed, UsageError),
            Service(self.folder) as service,
        ):
            service.setup.follow_roster()
            service.photos.read_folder()
            command(service)
            service.photos.read_folder()
        self.check()

    @initialize()
    def begin(self):
        for name in NAMES[::2]:
            self.put(f"round-1/{name}.jpg")
        self.run(command=lambda service: service.referee.accept(1))

    @rule(path=paths, kill=kills)
    def a_photo_arrives(self, path, kill):
        self.put(path)
        self.run(kill)

    @precondition(photos)
    @rule(
        pick=picks,
        path=paths,
        how=st.sampled_from(["rename", "copy", "save", "remove"]),
        kill=kills,
    )
    def a_photo_changes(self, pick, path, how, kill):
        photo, other = self.photo(pick), self.folder / path
        other.parent.mkdir(exist_ok=True)
        if how == "save":
            self.put(photo, photo.read_text().split()[0])
        elif how == "copy":
            other.write_text(photo.read_text())
        elif how == "rename":
            photo.replace(other)
        else:
            photo.unlink()
        self.run(kill)

    @rule(listed=st.lists(names, min_size=1, unique=True), kill=kills)
    def the_roster_is_edited(self, listed, kill):
        roster(self.folder, *listed)
        self.run(kill)

    @rule(
        changes=st.sampled_from(
            [
                {"variants": {"all": "classic"}},
                {"variants": {}},
                {"lock_after": 3},
                {"lock_after": None},
                {"rounds": 1},
                {"placings": [5, 3]},
            ]
        ),
        kill=kills,
    )
    def an_option_changes(self, changes, kill):
        self.run(kill, lambda service: service.setup.configure(**changes))

    @precondition(photos)
    @rule(pick=picks, name=names, number=rounds)
    def a_sender_corrects(self, pick, name, number):
        def correct(service):
            digest = digest_of(self.photo(pick))
            places = {
                result.id: Place(number, None, name) for result in service.event().in_photo(digest)
            }
            service.photos.name_sheets(digest, places)

        self.run()
        before = {n: self.counted[n] for n in self.ruled & self.counted.keys()}
        self.run(command=correct)
        assert before.items() <= self.counted.items()

    @rule(sheet=st.integers(1, 5), what=st.integers(0, 7), name=names, number=rounds, kill=kills)
    def the_referee_decides(self, sheet, what, name, number, kill):
        decisions = [
            lambda service: service.referee.set_boxes(sheet, mark=["green-7"]),
            lambda service: service.referee.accept(sheet),
            lambda service: service.referee.void(sheet),
            lambda service: service.papers.assign({sheet: Place(number, None, name)}),
            lambda service: service.papers.answer(sheet, take=number == 1),
            lambda service: service.papers.merge(sheet, number),
            lambda service: service.papers.split(sheet),
            lambda service: service.history.undo_latest(),
        ]
        self.run(kill, decisions[what])

    def check(self):
        with closing(sqlite3.connect(self.folder / "sheetscan.sqlite")) as db:
            rows = db.execute("SELECT * FROM log ORDER BY id").fetchall()
        assert rows[: len(self.rows)] == self.rows
        with Service(self.folder, read_only=True) as service:
            event = service.event()
        new = event.entries[len(self.rows) :]
        counted = {
            r.id: (r.place.player, r.place.round, r.total) for r in event.results if r.counts
        }
        for number, before in self.counted.items():
            if counted.get(number) != before:
                assert any(self.explains(entry, number, before, event) for entry in new)
        self.rows, self.counted = rows, counted
        self.ruled = {result.id for result in event.results if result.paper.rulings}
        self.check_replay(event)

    def explains(self, entry, number, before, event):
        """Only a person changes what a ruled sheet is worth."""
        act, ruled = entry.act, number in self.ruled
        if isinstance(act, acts.Undo):
            return True
        if isinstance(act, acts.Options):
            return "lock_after" in act.changes and not ruled
        if isinstance(act, acts.Merge) and act.other == number:
            return True
        if not entry.is_decision or event.state.paper(entry.sheet) is not event.state.paper(number):
            return False
        now = event.result(number)
        by_a_person = entry.author != "sheetscan"
        moved = isinstance(act, acts.Refile) and (now.total == before[2] or not ruled)
        return by_a_person or moved or (type(act) is acts.Reread and not ruled)

    def check_replay(self, event):
        """From the log alone: without the photos, the roster, and the file's other tables."""
        (alone := self.root / "alone").mkdir(exist_ok=True)
        shutil.copy(self.folder / "sheetscan.sqlite", alone)
        with closing(sqlite3.connect(alone / "sheetscan.sqlite")) as db:
            db.executescript("PRAGMA synchronous = OFF; DELETE FROM stamps; DELETE FROM notices")
        assert sheetscan.open_event(alone).standings == [s.to_dict() for s in event.standings]


TestTournament = Tournament.TestCase
TestTournament.settings = settings(max_examples=25, stateful_step_count=20)
