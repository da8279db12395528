"""`touchline ratings`: show the ratings, or learn them from results files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.files import check_output, read_played, with_progress, write_file
from domain.text import Refusal

if TYPE_CHECKING:
    from domain.model.ratings import Ratings, TeamRating

_LEADERS = 20


def ratings(
    files: Annotated[list[Path] | None, typer.Argument(help="Results files or folders to learn from.")] = None,
    league: Annotated[str | None, typer.Option(help="Show one league, or “national teams”.")] = None,
    team: Annotated[str | None, typer.Option(help="Show one team.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the ratings to this JSON file.")] = None,
    install: Annotated[
        bool, typer.Option("--install", help="Give them to the bot, over the bundled ones, at RATINGS_FILE.")
    ] = False,
) -> None:
    """Show the bot's team ratings, or ratings learned from results files."""
    from db.bundled import load_ratings
    from domain.model.ratings import learn
    from domain.model.stored import to_bytes

    if install and not files:
        raise Refusal("Name the results to learn from, like: touchline ratings E0.csv --install")
    if league is not None and team is not None:
        raise Refusal("Give --league or --team, but not both.")
    check_output(out, files or ())
    found = learn(read_played(files), with_progress) if files else load_ratings(_installed_path())
    _show(found, league, team)
    if out:
        write_file(out, to_bytes(found))
        typer.echo(f"Wrote {out}.")
    if install:
        _install(found)


def _installed_path() -> Path:
    from bot.settings import load_settings

    return load_settings().ratings_file


def _install(learned: Ratings) -> None:
    from db.bundled import load_ratings
    from domain.model.combine import combined
    from domain.model.stored import to_bytes

    bundled, path = load_ratings(), _installed_path()
    write_file(path, to_bytes(combined(bundled, learned)))
    typer.echo(f"Installed in {path}. Restart the bot to use them; delete the file to go back.")
    shared = learned.states.keys() & bundled.states.keys()
    stale = [key for key in shared if learned.is_current(key) and learned.states[key].day < bundled.states[key].day]
    if stale:
        typer.echo(f"Teams whose bundled ratings were newer than these: {len(stale)}. Add the latest season.")


def _show(found: Ratings, league: str | None, team: str | None) -> None:
    if team is not None:
        tables = [_teams_named(found, team)]
    elif league is not None:
        tables = [found.league(league)]
        if not tables[0]:
            names = ", ".join(found.league_names())
            raise Refusal("No league is called “{name}”. There are: {names}.", name=league, names=names)
    else:
        current = [each for each in found.teams.values() if found.is_current(each.key)]
        tables = [[each for each in current if each.national is national] for national in (False, True)]
    most = _LEADERS if team is None and league is None and len(found.league_names()) > 1 else None
    typer.echo(f"Ratings as of {found.as_of}. Attack and defence: goals for and against an average side.")
    for table in filter(None, tables):
        typer.echo("\n   # Attack Defence   Elo Last match  Team")
        for rank, each in enumerate(table[:most], 1):
            figures = f"{rank:4} {each.attack:6.2f} {each.defence:7.2f} {each.elo:5.0f} {each.last_played}"
            typer.echo(f"{figures}  {each.name}" + (f" ({each.league})" if each.league else ""))
    if most:
        typer.echo(f"\n{len(found.states):,} teams. See more with --team NAME or --league NAME:")
        typer.echo(", ".join(found.league_names()))


def _teams_named(found: Ratings, name: str) -> list[TeamRating]:
    from domain.teams.directory import Directory

    match = Directory({key: each.name for key, each in found.teams.items()}).find(name)
    keys = (match.key,) if match.key else match.candidates
    if not keys:
        raise Refusal("No rated team is called “{name}”.", name=name)
    return [found.teams[key] for key in keys]
