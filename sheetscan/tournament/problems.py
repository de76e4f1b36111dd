"""What in the folder may be somebody's sheet, and gave none."""

from collections.abc import Iterator
from dataclasses import dataclass

from sheetscan.inputs.folders import natural_order
from sheetscan.rules.sheet import Quad
from sheetscan.tournament.owners import Owners
from sheetscan.tournament.paths import Place
from sheetscan.tournament.store import Contents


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


def find_problems(contents: Contents, owners: Owners) -> Iterator[Problem]:
    photos = {path: contents.photos.get(digest) for path, digest in contents.files.items()}
    troubled = {path: p for path, p in photos.items() if p and (p.errors or p.unread)}
    seen = set()
    for path in sorted(troubled, key=natural_order):
        digest, place = contents.files[path], owners.place_of(path)
        photo = troubled[path]
        # A page with nothing but unread things is one question, and still has its error's code.
        codes = {page: code for page, code, _ in photo.errors}
        for page, code, message in photo.errors:
            if all(page != other for other, _ in photo.unread):
                yield Problem(f"{digest} {page}", path, page, code, message, place)
        for n, (page, corners) in enumerate(photo.unread if digest not in seen else ()):
            code = codes.get(page, "unread")
            where = f"page {page} of {path}" if page > 1 else path
            message = (
                f"Something in {where} looks like a sheet, and could not be read. "
                "If it is one, photograph it again on its own."
            )
            yield Problem(f"{digest} {page} {n}", path, page, code, message, place, corners)
        seen.add(digest)


def pages_passed_over(contents: Contents) -> list[str]:
    """Such as the empty backs of a duplex scan: one line for each file."""
    lines = []
    for path, digest in contents.files.items():
        if (photo := contents.photos.get(digest)) and photo.passed_over:
            (_, why), *more = photo.passed_over
            pages = ", ".join(str(page) for page, _ in more)
            others = f" So are pages {pages}." if more[1:] else f" So is page {pages}." * bool(more)
            lines.append(f"{path}: {why}{others}" if path not in why else why + others)
    return sorted(lines, key=natural_order)
