"""`touchline history`: build the past results from which factors take their facts, and replays their matches."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import check_output, read_all, write_file
from domain.text import Refusal


def history(
    files: Annotated[list[Path], typer.Argument(help="openfootball's files or folders, and international results.")],
    out: Annotated[Path, typer.Option(help="Write the history to this file.")],
) -> None:
    """Pack published results into the history that ships with Touchline."""
    from db.bundled.history import pack
    from db.bundled.published import each_once, read_season
    from db.bundled.replayable import forecasts

    check_output(out, files)
    seasons = list(each_once(season for _, season in read_all(files, read_season)))
    days = [row.day for season in seasons for row in season.rows if row.goals]
    if not days:
        raise Refusal("I found no played matches in {paths}.", paths=", ".join(map(str, files)))
    write_file(out, pack(seasons, forecasts(seasons)))
    typer.echo(f"Wrote {out}: {len(days):,} results from {min(days)} to {max(days)}.")
