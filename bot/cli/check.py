"""`touchline check`."""

from typing import Annotated

import typer


def check(
    chat: Annotated[int | None, typer.Option(metavar="ID", help="Send one of each kind of message there.")] = None,
) -> None:
    """Try Telegram, the database and the feeds with your settings. Safe while the bot runs; prints no secret."""
    import asyncio
    import platform
    from datetime import UTC, datetime
    from importlib.metadata import version

    from bot.checks.feeds import check_feeds
    from bot.checks.finding import Verdict
    from bot.checks.machine import check_machine
    from bot.checks.telegram import check_telegram
    from bot.monitoring.logs import redact, start_logging
    from bot.settings import load_settings

    settings = load_settings()

    async def count_failures() -> int:
        failures, today = 0, datetime.now(UTC).date()
        for findings in check_telegram(settings, chat), check_machine(settings), check_feeds(settings, today):
            async for finding in findings:
                typer.echo(redact(str(finding), settings.secrets))
                failures += finding.verdict is Verdict.FAIL
        return failures

    start_logging(settings.secrets)
    typer.echo(f"Touchline {version('touchline')}, Python {platform.python_version()}, {platform.system()}")
    if asyncio.run(count_failures()):
        typer.echo("Mend each line marked FAIL, and check again.")
        raise typer.Exit(1)
    typer.echo("The bot can run.")
