"""`touchline run`."""

from typing import Annotated

import typer

from bot.cli.practice import practice


def run(
    or_practice: Annotated[bool, typer.Option(help="Open the practice chat if there is no token.")] = False,
) -> None:
    """Run the bot, with the settings in the environment or .env."""
    from bot.settings import load_settings

    settings = load_settings()
    if or_practice and not settings.telegram_bot_token:
        practice()
        return

    from bot.process import reduce_memory, run_forever

    reduce_memory()

    import asyncio

    from bot.app import Touchline
    from bot.clock import Clock
    from bot.monitoring.logs import start_logging

    async def serve() -> None:
        async with Touchline(settings, Clock()):
            await asyncio.Event().wait()

    start_logging(settings.secrets)
    run_forever(serve())
