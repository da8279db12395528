"""The files that the command line reads and writes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

from domain.text import Refusal

if TYPE_CHECKING:
    from domain.sources.records import Played, Problem

Item = TypeVar("Item")

_SUFFIXES = {".csv", ".tsv", ".json", ".txt", ".xlsx"}


def read_played(paths: Sequence[Path]) -> list[Played]:
    """The results in these files and folders. Whatever is left out is reported on standard error."""
    from domain.model.history.adjusted import Goal, read_goals, with_adjusted_goals
    from domain.sources.results import read_results

    played: list[Played] = []
    goals: list[Goal] = []
    for file, reading in read_all(paths, lambda data: read_goals(data) or read_results(data)):
        goals += (row for row in reading.rows if isinstance(row, Goal))
        played += (row for row in reading.rows if not isinstance(row, Goal))
        for report in [f"{file}: {note}" for note in reading.notes] + _problem_lines(file, reading.problems):
            typer.echo(report, err=True)
    if not played:
        raise Refusal("I found no played matches in {paths}.", paths=", ".join(map(str, paths)))
    return with_adjusted_goals(played, goals) if goals else played


def read_all(paths: Sequence[Path], reader: Callable[[bytes], Item]) -> list[tuple[Path, Item]]:
    """A file that cannot be read stops the run if it was named, and is skipped if it was found in a folder."""
    found = []
    for file in with_progress([file for path in paths for file in _files_in(path)], "Reading"):
        try:
            found.append((file, reader(read_file(file))))
        except Refusal as refusal:
            if file in paths:
                raise Refusal("{path}: {cause}", path=file, cause=refusal) from refusal
            typer.echo(f"{file}: skipped. {refusal}", err=True)
    return found


def _problem_lines(file: Path, problems: Sequence[Problem]) -> list[str]:
    """A line for each row that could not be used. Matches that are merely unplayed share one."""
    lines = [f"{file}, line {each.line}: {each.text}" for each in problems if not each.unplayed]
    unplayed = [each for each in problems if each.unplayed]
    if len(unplayed) == 1:
        lines.append(f"{file}, line {unplayed[0].line}: {unplayed[0].text}")
    elif unplayed:
        lines.append(f"{file}, lines {', '.join(str(each.line) for each in unplayed)}: no result.")
    return lines


def read_day(text: str, option: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise Refusal("Give {option} as year-month-day, like 2016-08-01.", option=option) from None


def with_progress(items: Sequence[Item], label: str) -> Iterator[Item]:
    """The items, with a progress bar on standard error if that is a terminal."""
    hidden, step = not sys.stderr.isatty(), len(items) // 100 + 1
    with typer.progressbar(items, label=label, file=sys.stderr, hidden=hidden, update_min_steps=step) as bar:
        yield from bar


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal("I cannot read the file: {cause}.", cause=error.strerror) from error


def check_output(path: Path | None, inputs: Iterable[Path]) -> None:
    """Before any work, refuse an output that has nowhere to go or would destroy one of the inputs."""
    if path is None:
        return
    with suppress(OSError):  # reading or writing will name the cause
        if path.is_dir():
            raise Refusal("I cannot write {path}: it is a folder. Name a file in it.", path=path)
        if not path.parent.is_dir():
            raise Refusal("I cannot write {path}: there is no folder {folder}.", path=path, folder=path.parent)
        if path.exists() and any(file.exists() and path.samefile(file) for each in inputs for file in _files_in(each)):
            raise Refusal("{path} is one of the files to read. Choose another name to write to.", path=path)


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise Refusal("I cannot write {path}: {cause}.", path=path, cause=error.strerror) from error


def write_csv(path: Path, headings: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    from handlers.records.views.spreadsheet import END, cells, literal

    write_file(path, "".join(cells(*map(literal, row)) + END for row in (headings, *rows)).encode())
    typer.echo(f"Wrote {path}.")


def _files_in(path: Path) -> list[Path]:
    with suppress(OSError):  # reading it will name the cause
        if path.is_dir():
            return sorted(file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES and file.is_file())
    return [path]
