"""The webhook. A 200 confirms the update, so it is sent only after the commit."""

import asyncio
import hmac

from aiohttp import web

from bot.intake.dispatcher import Dispatcher

_PATIENCE = 20


class Webhook:
    def __init__(self, dispatcher: Dispatcher, secret: str) -> None:
        self._dispatcher = dispatcher
        self._secret = secret.encode()
        self._in_hand: dict[int, asyncio.Future[None]] = {}

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret):
            raise web.HTTPForbidden
        try:
            update = await request.json()
        except ValueError:
            raise web.HTTPBadRequest from None
        if not isinstance(update, dict) or not isinstance(update_id := update.get("update_id"), int):
            raise web.HTTPBadRequest
        if update_id not in self._in_hand:  # while the database is away, Telegram sends it again and again
            self._in_hand[update_id] = self._dispatcher.submit(update)
            self._in_hand[update_id].add_done_callback(lambda _: self._in_hand.pop(update_id))
        done, _ = await asyncio.wait([self._in_hand[update_id]], timeout=_PATIENCE)
        return web.Response(status=200 if done else 503)
