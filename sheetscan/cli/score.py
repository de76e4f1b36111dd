"""`sheetscan score`."""

import json
import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from sheetscan.cli import flags
from sheetscan.cli.console import progress, say, tell
from sheetscan.errors import EXIT_ATTENTION, EXIT_INPUT, NotFoundError, OutputError
from sheetscan.inputs.folders import is_folder, pictures_in
from sheetscan.report.output import write_whole
from sheetscan.report.result import PageResult
from sheetscan.report.terminal import page_text


def score(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Pictures, PDFs, folders.")],
    as_json: flags.Json = False,
    overlay: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each sheet with what was read on it.")
    ] = None,
    variant: flags.VariantName = None,
    letter: flags.Letter = None,
    template: flags.TemplateFile = None,
    lock_after: flags.LockAfter = None,
    table: Annotated[
        bool, typer.Option("--table", help="The sheets are of one game: check them together.")
    ] = False,
    jobs: flags.Jobs = None,
    debug: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save a picture of each stage.")
    ] = None,
) -> None:
    """Score the sheets in photos, and flag illegal marks.

    Exit status: 0 all ok, 1 a sheet is illegal or needs review, 2 wrong usage, 3 unscored input.
    """
    from sheetscan.batch.job import Job
    from sheetscan.batch.one_game import as_one_game, each_once
    from sheetscan.batch.pool import score_files, usable_cores
    from sheetscan.vision.options import make_options

    job = Job(make_options(variant, letter, lock_after, template))
    if overlay or debug:
        from sheetscan.batch.renderers import overlays, stages

        job = Job(job.options, (overlays,) * bool(overlay) + (stages,) * bool(debug))
    saver = _PictureSaver(overlay, debug)
    files = list(_expand(paths, saver))
    if table:
        files, copies = each_once(files)
        for copy, first in copies.items():
            tell(f"{copy} is the same photo as {first}, and counts once.")
    status = 0
    with (
        progress(len(files)) as advance,
        closing(score_files(files, job, jobs or usable_cores())) as results,
    ):
        for result in as_one_game(results) if table else results:
            status = max(status, _report(_explain_folder(result), as_json), saver.save(result))
            if result.page == result.pages:
                advance()
    raise typer.Exit(status)


def _expand(paths: list[str], saver: "_PictureSaver") -> Iterator[str]:
    """A folder without pictures stays in the list, to be reported in its turn."""
    for path in paths:
        found = pictures_in(Path(path)) if is_folder(Path(path)) else []
        yield from [str(file) for file in found if not saver.wrote(file)] or [path]


def _explain_folder(result: PageResult) -> PageResult:
    if result.error and os.path.isdir(result.file):  # noqa: PTH112
        message = f"The folder {result.file} holds no pictures or PDFs that can be listed."
        return PageResult(result.file, error=NotFoundError(message))
    return result


def _report(result: PageResult, as_json: bool) -> int:
    if as_json:
        say(json.dumps(result.to_dict()))
    elif result.sheets:
        say(page_text(result))
    if result.error:
        tell(f"{result.error.code}: {result.error}")
        return EXIT_INPUT
    return EXIT_ATTENTION if any(sheet.status != "ok" for sheet in result.sheets) else 0


class _PictureSaver:
    """Names pictures after their photo, and keeps photos of one name apart."""

    _LONGEST_STEM = 50

    def __init__(self, overlay: Path | None, debug: Path | None) -> None:
        self._folders = {"overlay": overlay, "debug": debug}
        self._used: set[str] = set()

    def wrote(self, file: Path) -> bool:
        """Whether this is the output of an earlier run, lying among the photos."""
        return any(
            folder and f".{kind}" in file.stem and file.parent.resolve() == folder.resolve()
            for kind, folder in self._folders.items()
        )

    def save(self, result: PageResult) -> int:
        if not result.pictures:
            return 0
        stem = Path(result.file).stem[: self._LONGEST_STEM]
        stem += f"-page-{result.page}" if result.pages > 1 else ""
        unique, copy = stem, 1
        while unique.casefold() in self._used:
            copy += 1
            unique = f"{stem}-{copy}"
        self._used.add(unique.casefold())
        try:
            for name, picture in result.pictures.items():
                if folder := self._folders[name.partition("-")[0]]:
                    write_whole(folder / f"{unique}.{name}.jpg", picture)
        except OutputError as error:
            tell(str(error))
            return error.exit_status
        return 0
