"""`touchline practice`."""

import sys
from typing import Annotated

import typer

USUAL_PORT = 8765


def practice(
    port: Annotated[int, typer.Option(min=0, max=65535, help="A free one is taken if it is busy.")] = USUAL_PORT,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
) -> None:
    """Try the bot in your browser, with no token and no network."""
    import asyncio
    import logging
    import threading
    import webbrowser

    from bot.monitoring.logs import start_logging
    from bot.practice.launch import practice_chat
    from bot.process import run_forever

    async def run() -> None:
        async with practice_chat(port) as address:
            print(f"The practice chat is at {address}")
            print("It is the real bot in a made-up group. Nothing reaches Telegram and nothing is kept.")
            print("To play in a real group, run `touchline setup`, or `make setup` in a checkout.")
            print("Press Ctrl+C to stop.", flush=True)
            if browser and sys.stdout.isatty():
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # it may block
            await asyncio.Event().wait()

    start_logging((), logging.WARNING)
    run_forever(run())
