"""`touchline backtest`: how well the model would have forecast the matches in some files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.files import check_output, read_day, read_played, with_progress, write_csv, write_file
from domain.model.history.learn_from import LearnFrom
from domain.text import Refusal

if TYPE_CHECKING:
    from domain.game.question import Probabilities
    from domain.model.backtest import Trial
    from domain.sources.records import Played

    Entry = tuple[str, list[Probabilities], list[Played]]


def backtest(
    files: Annotated[list[Path], typer.Argument(help="Results files or folders.")],
    start: Annotated[str, typer.Option("--from", metavar="DATE", help="The first day to forecast: 2016-08-01.")],
    out: Annotated[Path | None, typer.Option(metavar="CSV", help="Write each forecast to this file.")] = None,
    chart: Annotated[Path | None, typer.Option(metavar="PNG", help="Draw calibration in this file.")] = None,
    learn_from: Annotated[
        LearnFrom, typer.Option(help="Goals alone; with shots and expected goals; or with earlier odds too.")
    ] = LearnFrom.ALL,
) -> None:
    """Forecast each match from a date on, from earlier days in these files alone, and print the scores."""
    from domain.model.backtest import replay
    from domain.model.history.evidence import evidence_from

    first_day = read_day(start, "--from")
    for path in (out, chart):
        check_output(path, files)
    if out and chart and out.resolve() == chart.resolve():
        raise Refusal("Give --out and --chart different files, like forecasts.csv and calibration.png.")
    matches = evidence_from(read_played(files), learn_from)
    if (last_day := matches[-1].played.day) < first_day:
        raise Refusal("The last result is from {last}, so --from must be no later.", last=last_day)
    trials = replay(with_progress(matches, "Forecasting"), first_day.toordinal())
    earlier = len(matches) - len(trials)
    learned = f"after learning {earlier:,}" if earlier else "with no earlier ones to learn from"
    typer.echo(f"Forecast {len(trials):,} matches from {trials[0].played.day} to {last_day}, {learned}.")
    entries = _entries(trials)
    _print_scores(entries)
    if out:
        rows = ((str(m.day), m.home, m.away, *(f"{p:.8f}" for p in forecast)) for m, forecast, _ in trials)
        write_csv(out, ("date", "home", "away", "p_home", "p_draw", "p_away"), rows)
    if chart:
        write_file(chart, _calibration_png(entries))
        typer.echo(f"Wrote {chart}.")


def _entries(trials: list[Trial]) -> list[Entry]:
    from domain.game.question import Kind

    played = [trial.played for trial in trials]
    entries = [
        ("Touchline", [trial.model for trial in trials], played),
        ("Elo", [trial.elo for trial in trials], played),
        ("Base rate", [(Kind.NEUTRAL if match.neutral else Kind.MATCH).base_rate for match in played], played),
    ]
    if priced := [match for match in played if match.odds]:
        entries.append(("Bookmakers", [match.odds for match in priced if match.odds], priced))
        if len(priced) < len(played):
            entries.append(("Touchline, same matches", [each.model for each in trials if each.played.odds], priced))
    return entries


def _print_scores(entries: list[Entry]) -> None:
    from domain.model.backtest import scores

    width = max(len(name) for name, _, _ in entries)
    typer.echo(f"\n{'':{width}}  Matches   Brier  Log loss     RPS")
    for name, forecasts, played in entries:
        got = scores(forecasts, played)
        typer.echo(f"{name:{width}}  {got.matches:7,}  {got.brier:.4f}  {got.log_loss:8.4f}  {got.ranked:.4f}")
    typer.echo("\nLower is better. RPS is the ranked probability score.")


def _calibration_png(entries: list[Entry]) -> bytes:
    from domain.model.backtest import what_happened
    from domain.records.arrays import by_outcome
    from domain.records.record import calibration
    from handlers.views.charts.calibration import calibration_chart

    series = []
    for name, forecasts, played in entries:
        if name in ("Touchline", "Elo", "Bookmakers"):
            bins = calibration(by_outcome(forecasts).ravel(), what_happened(played).ravel(), 10)
            series.append((name, [(each.said, each.happened / each.count, each.count) for each in bins]))
    return calibration_chart("Calibration", series, "Forecast", "How often it happened")
