"""`touchline simulate`: play out a competition file."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar
from zoneinfo import ZoneInfo

import typer

from bot.cli.files import check_output, read_all, read_day, read_played, with_progress, write_csv
from domain.text import Refusal

if TYPE_CHECKING:
    from domain.model.ratings import Ratings
    from domain.sources.records import Reading
    from domain.tournament.engine.simulator import Chances
    from domain.tournament.forecast import Setup

Row = TypeVar("Row")

_MOST_RUNS = 100_000_000


def simulate(
    file: Annotated[Path, typer.Argument(help="A competition's fixtures: openfootball JSON, CSV or Excel.")],
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="Forecast from the morning of this day: 2022-11-20.")
    ] = None,
    history: Annotated[
        list[Path] | None,
        typer.Option(help="Results to learn the ratings from, in place of the bundled ones. Repeat for more."),
    ] = None,
    runs: Annotated[int, typer.Option(min=1, max=_MOST_RUNS, help="How often to play it out.")] = 20_000,
    seed: Annotated[int, typer.Option(min=0, help="One seed gives one answer.")] = 0,
    out: Annotated[Path | None, typer.Option(help="Write the chances to this CSV file.")] = None,
) -> None:
    """Play out a league or a cup, and show each team's chance of each stage."""
    from domain.sources.fixtures import read_fixtures
    from domain.sources.openfootball import read_squads
    from domain.tournament.forecast import LateRatings, set_up

    day = None if as_of is None else read_day(as_of, "--as-of")
    reading = _read(file, lambda data: read_fixtures(data, datetime.now(UTC), ZoneInfo("UTC"), file.name))
    squad_file = file.with_suffix(".squads.json")
    check_output(out, (file, squad_file, *(history or ())))
    squads = _read(squad_file, read_squads).rows if squad_file.exists() else []
    try:
        setup = set_up(reading.rows, reading.name, _ratings(history, day), day, squads)
    except LateRatings as refusal:
        raise Refusal("{cause} Add earlier results with --history FILE.", cause=refusal) from refusal
    chances = setup.chances(runs, seed)
    moment = f"from the morning of {day}" if day else "from the results in the file"
    typer.echo(f"{reading.name or file.name}, {moment}. Runs: {runs:,}.")
    _show(setup, chances)
    if out:
        rows = ([team, *(f"{p:.6f}" for p in row.values())] for team, row in chances.teams.items())
        write_csv(out, ["team", *next(iter(chances.teams.values()))], rows)


def _read(path: Path, reader: Callable[[bytes], Reading[Row]]) -> Reading[Row]:
    """Refuses a file with a row that cannot be read, since a missing match would change the table."""
    if path.is_dir():
        raise Refusal("{path} is a folder. Name one competition's file.", path=path)
    [(_, reading)] = read_all([path], reader)
    for problem in reading.problems:
        if isinstance(problem.text, Refusal):  # and not a mere repeat
            raise Refusal("{path}, line {line}: {cause}", path=path, line=problem.line, cause=problem.text)
    for note in reading.notes:
        typer.echo(f"{path}: {note}", err=True)
    return reading


def _ratings(history: list[Path] | None, day: date | None) -> Ratings:
    from db.bundled import load_ratings
    from domain.model.ratings import learn

    if history:
        earlier = [match for match in read_played(history) if match.day < (day or date.max)]
        if not earlier:
            typer.echo(f"The history has no result before {day}, so it rates no team.", err=True)
        return learn(earlier, with_progress)
    from bot.settings import load_settings

    return load_ratings(load_settings().ratings_file)


def _show(setup: Setup, chances: Chances) -> None:
    labels = {stage.key: str(stage.label).rjust(6) for stage in setup.tournament.stages}
    typer.echo("\n" + "  ".join(labels.values()) + ("  Points  80% range" if chances.points else "") + "  Team")
    for team, row in chances.teams.items():
        cells = [_percent(row[key]).rjust(len(label)) for key, label in labels.items()]
        if points := chances.points.get(team):
            cells += [f"{points.expected:6.1f}", f"{points.low}–{points.high}".rjust(9)]
        typer.echo("  ".join((*cells, team)))
    for note in setup.notes:
        typer.echo(str(note))


def _percent(chance: float) -> str:
    """Only what never or always came up is shown as – or 100%."""
    if chance in (0, 1):
        return "100%" if chance else "–"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"
