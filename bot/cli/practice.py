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
    import contextlib
    import signal
    import threading
    import webbrowser

    from bot.practice.launch import practice_chat

    async def run() -> None:
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with practice_chat(port) as address:
            print(f"The practice chat is at {address}")
            print("It is the real bot in a made-up group. Nothing reaches Telegram and nothing is kept.")
            print("To play in a real group, run `touchline setup`, or `make setup` in a checkout.")
            print("Press Ctrl+C to stop.", flush=True)
            if browser and sys.stdout.isatty():
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()  # it may block
            await stop.wait()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())
