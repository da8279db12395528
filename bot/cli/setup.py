"""`touchline setup`."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from domain.text import Refusal

if TYPE_CHECKING:
    from bot.settings import Settings

_ABOUT_THE_TOKEN = "In Telegram, send /newbot to https://t.me/BotFather, and copy the token that it gives you."
_ABOUT_THE_KEY = """
/follow works with no key, but results can then come days late, and the bot asks the group for them.
A free key from https://www.football-data.org/client/register brings them the same evening, with confirmed
kick-off times, for the big European leagues, the Champions League and the World Cup."""


def setup() -> None:
    """Ask for the bot's token, check it, and save it in .env. Other lines of that file stay as they are."""
    from bot.settings import ENV_FILE, load_settings

    settings = load_settings()
    token, link = _ask_for_token(settings)
    values = {"TELEGRAM_BOT_TOKEN": token, "FOOTBALL_DATA_TOKEN": _ask_for_key(settings)}
    _save(Path(ENV_FILE).resolve(), {name: value for name, value in values.items() if value})
    typer.echo(f"\nSaved in {Path(ENV_FILE).resolve()}, which only you can read.")
    for name, value in values.items():
        if os.environ.get(name, value) != value:
            typer.echo(f"{name} is also set in your environment, which goes first. Unset it there.")
    typer.echo("Start the bot with `touchline run`, or `make run` in a checkout. Its machine must stay on.")
    typer.echo(f"Then add it to your group: {link}")


def _ask_for_token(settings: "Settings") -> tuple[str, str]:
    """The token, and the link that adds its bot to a group."""
    import asyncio

    from bot.api.connection import TOKEN, TokenRefused, connect, group_link

    async def link_for(token: str) -> str:
        async with connect(settings.model_copy(update={"telegram_bot_token": token}), patiently=False) as bot:
            typer.echo(f"That is @{bot.username}.")
            return group_link(bot)

    typer.echo(_ABOUT_THE_TOKEN)
    while True:
        if not (found := TOKEN.search(_ask("Token", settings.telegram_bot_token))):
            typer.echo("That is not a bot token. Copy all of it: digits, a colon, then letters.")
            continue
        try:
            return found[0], asyncio.run(link_for(found[0]))
        except TokenRefused:
            typer.echo("Telegram refused that token. Ask @BotFather for the current one with /token.")


def _ask_for_key(settings: "Settings") -> str:
    import asyncio

    from bot.checks.feeds import sample
    from bot.feeds.services import FeedFailure
    from domain.following.sources import Source

    typer.echo(_ABOUT_THE_KEY)
    present = settings.football_data_token
    while (key := _ask("Key" if present else "Key, or Enter for none", present)) != present:
        if not re.fullmatch(r"[\w-]+", key, re.ASCII):
            typer.echo("That is not a key: it has only letters and digits.")
            continue
        with_key = settings.model_copy(update={"football_data_token": key})
        try:
            asyncio.run(sample(with_key, Source.FOOTBALL_DATA))
            typer.echo("The key works.")
        except FeedFailure as failure:
            if not typer.confirm(f"football-data.org did not answer to that key ({failure}). Keep it anyway?"):
                continue
        break
    return key


def _ask(question: str, present: str) -> str:
    is_hidden = sys.stdin.isatty()
    question += ", or Enter to keep the present one" * bool(present) + " (it will not show)" * is_hidden
    return str(typer.prompt(question, default="", show_default=False, hide_input=is_hidden)).strip() or present


def _save(path: Path, values: dict[str, str]) -> None:
    from dotenv import dotenv_values, set_key

    from db.store.engine import create_private_file

    try:
        create_private_file(path)
        for name in dict.fromkeys((*values, *dotenv_values(path))):  # settings are read in any letter case
            if (value := values.get(name.upper())) is not None:
                set_key(path, name, value, quote_mode="never")  # Docker's --env-file would keep the quotes
    except OSError as error:
        raise Refusal("Cannot write {path} ({cause}).", path=path, cause=error.strerror) from None
