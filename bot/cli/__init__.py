"""The `touchline` command. Each verb imports what it needs when it runs, so that `--help` is quick."""

import sys

import typer

from bot.api.certificates import ensure_certificates
from bot.cli import backtest, check, database, history, practice, ratings, run, setup, simulate
from domain.text import Refusal


def build() -> typer.Typer:
    app = typer.Typer(
        help="A Telegram bot with which a group forecasts football matches.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # they print local variables, the token among them
    )
    for verb in (
        setup.setup,
        check.check,
        run.run,
        practice.practice,
        database.backup,
        database.restore,
        database.copy,
        ratings.ratings,
        history.history,
        backtest.backtest,
        simulate.simulate,
    ):
        app.command()(verb)
    return app


def main() -> None:
    ensure_certificates()
    try:
        build()()
    except Refusal as refusal:
        sys.exit(str(refusal))
