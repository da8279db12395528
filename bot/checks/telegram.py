"""The way to Telegram, the clock, the token and the webhook."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import aiohttp
from telegram import Bot, WebhookInfo
from telegram.error import TelegramError

from bot.api.connection import Unreachable, check_token, connect, group_link
from bot.api.transport import TIMEOUT, proxy_for
from bot.checks.finding import Finding, Verdict
from bot.checks.samples import send_samples
from bot.settings import TELEGRAM_API, Settings
from domain.text import Refusal

_CLOCK_WARNS, _CLOCK_FAILS = 5, 60
"""Seconds. Telegram tells the time to the second, and a slow network adds a little."""
_WEBHOOK_PORTS = (None, 443, 80, 88, 8443)
_RECENT = timedelta(hours=1)


async def check_telegram(settings: Settings, chat_id: int | None) -> AsyncIterator[Finding]:
    try:
        check_token(settings.telegram_bot_token)
        their_time = await _time_at_telegram(settings)
        is_secure = settings.telegram_api_url.startswith("https:")
        words = "Telegram's is trusted." if is_secure else "Not used, since TELEGRAM_API_URL is plain HTTP."
        yield Finding(Verdict.OK, "certificates", words)
        yield _clock(their_time)
        async with connect(settings, patiently=False) as bot:
            yield _identity(bot)
            yield await _updates(bot, settings)
            if chat_id is not None:
                async for finding in send_samples(bot, chat_id, settings.allowed_chat_ids):
                    yield finding
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "not verified")
        advice = "Check this machine's date and its ca-certificates package. Behind a proxy, set SSL_CERT_FILE."
        yield Finding(Verdict.FAIL, "certificates", f"Telegram's is not trusted ({cause}). {advice}")
    except (aiohttp.ClientError, TimeoutError) as error:
        yield Finding(Verdict.FAIL, "network", str(Unreachable(settings, type(error).__name__)))
    except Refusal as refusal:
        yield Finding(Verdict.FAIL, "network" if isinstance(refusal, Unreachable) else "token", str(refusal))


async def _time_at_telegram(settings: Settings) -> datetime | None:
    url = f"{settings.telegram_api_url.rstrip('/')}/bot{settings.telegram_bot_token}/getMe"
    timeout = aiohttp.ClientTimeout(total=TIMEOUT)
    async with aiohttp.request("GET", url, timeout=timeout, allow_redirects=False, proxy=proxy_for(url)) as reply:
        try:
            return parsedate_to_datetime(reply.headers.get("Date", "")).replace(tzinfo=UTC)
        except ValueError:
            return None


def _clock(their_time: datetime | None) -> Finding:
    if their_time is None:
        return Finding(Verdict.WARN, "clock", "The server did not tell its time. Keep automatic time switched on.")
    ahead = (datetime.now(UTC) - their_time).total_seconds()
    if abs(ahead) < _CLOCK_WARNS:
        return Finding(Verdict.OK, "clock", f"Within {_CLOCK_WARNS} s of Telegram's.")
    side, effect = ("ahead of", "early") if ahead > 0 else ("behind", "late")
    return Finding(
        Verdict.WARN if abs(ahead) < _CLOCK_FAILS else Verdict.FAIL,
        "clock",
        f"{abs(ahead):,.0f} s {side} Telegram's, so matches would lock {effect}. "
        "Switch automatic time on; on Linux: timedatectl set-ntp true",
    )


def _identity(bot: Bot) -> Finding:
    if not bot.bot.can_join_groups:
        return Finding(Verdict.WARN, "token", f"@{bot.username} may not join groups. Send @BotFather /setjoingroups.")
    return Finding(Verdict.OK, "token", f"@{bot.username}. Add it to a group: {group_link(bot)}")


async def _updates(bot: Bot, settings: Settings) -> Finding:
    try:
        verdict, words = judge_webhook(settings, await bot.get_webhook_info())
    except TelegramError as error:
        verdict, words = Verdict.WARN, f"Telegram did not say ({error.message}). Try again."
    return Finding(verdict, "webhook", words)


def judge_webhook(settings: Settings, known: WebhookInfo) -> tuple[Verdict, str]:
    """Only hosts are named: a webhook's path is often its secret."""
    wanted, waiting = urlsplit(settings.webhook_url), f"Updates waiting: {known.pending_update_count}."
    is_public = wanted.scheme == "https" and wanted.port in _WEBHOOK_PORTS
    if settings.webhook_url and not is_public and settings.telegram_api_url.rstrip("/") == TELEGRAM_API:
        return Verdict.FAIL, "Telegram calls only https:// on port 443, 80, 88 or 8443. Change WEBHOOK_URL."
    if known.url and known.url != settings.webhook_url:
        host = urlsplit(known.url).hostname
        return Verdict.WARN, f"Updates now go to another address, at {host}. Stop that bot: this one will take them."
    if not settings.webhook_url:
        return Verdict.OK, f"None is needed, since the bot polls. {waiting}"
    if not known.url:
        return Verdict.WARN, "Not set yet. Start the bot, which sets it, and check again."
    if known.last_error_date and (known.pending_update_count or datetime.now(UTC) - known.last_error_date < _RECENT):
        advice = "Check that the bot is running, and that WEBHOOK_URL leads to PORT."
        return Verdict.WARN, f"Telegram could not deliver ({known.last_error_message}). {waiting} {advice}"
    return Verdict.OK, f"Telegram delivers to {wanted.hostname}. {waiting}"
