"""What in the folder may be somebody's sheet, and gave none."""

from collections.abc import Iterator
from dataclasses import dataclass

from sheetscan.inputs.folders import natural_order
from sheetscan.rules.sheet import Quad
from sheetscan.tournament.intake.claims import Claims
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import say


@dataclass(frozen=True)
class Problem:
    """A file or page that gave no sheet, or a thing in a photo that could not be read."""

    key: str
    """What a dismissal names. It follows the photo's content, not its path."""
    file: str
    page: int
    code: str
    message: str
    place: Place
    corners: Quad = ()
    """Of an unread thing."""

    @property
    def source(self) -> str:
        return self.file + f", page {self.page}" * (self.page > 1)


def find_problems(state: State, claims: Claims) -> Iterator[Problem]:
    photos = {path: state.reads.get(digest) for path, digest in state.files.items()}
    troubled = {path: p for path, p in photos.items() if p and (p.errors or p.unread)}
    seen = set()
    for path in sorted(troubled, key=natural_order):
        digest, place = state.files[path], claims.of_file(path)
        photo = troubled[path]
        # A page with nothing but unread things is one question, and still has its error's code.
        codes = {page: code for page, code, _ in photo.errors}
        for page, code, message in photo.errors:
            if all(page != other for other, _ in photo.unread):
                yield Problem(f"{digest} {page}", path, page, code, message, place)
        for n, (page, corners) in enumerate(photo.unread if digest not in seen else ()):
            code = codes.get(page, "unread")
            message = say(
                "Something in {file} looks like a sheet, and could not be read. "
                "If it is one, photograph it again on its own.",
                file=say("page {n} of {file}", n=page, file=path) if page > 1 else path,
            )
            yield Problem(f"{digest} {page} {n}", path, page, code, message, place, corners)
        seen.add(digest)


def pages_passed_over(state: State) -> list[str]:
    """Such as the empty backs of a duplex scan: one line for each file."""
    lines = []
    for path, digest in state.files.items():
        if (photo := state.reads.get(digest)) and photo.passed_over:
            (_, why), *more = photo.passed_over
            pages = ", ".join(str(page) for page, _ in more)
            others = f" So are pages {pages}." if more[1:] else f" So is page {pages}." * bool(more)
            lines.append(f"{path}: {why}{others}" if path not in why else why + others)
    return sorted(lines, key=natural_order)
