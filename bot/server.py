"""The bot's own HTTP port: health, metrics and the webhook."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.intake.webhook import Webhook
from bot.monitoring.metrics import Metrics
from db import outbox
from db.store import Store, StoreUnavailable
from domain.text import Refusal

DEFAULT_PORT = 8080


@asynccontextmanager
async def serve(port: int, store: Store, metrics: Metrics, webhook: Webhook | None) -> AsyncIterator[None]:
    async def health(_request: web.Request) -> web.Response:
        try:
            await store.write(outbox.longest_wait)
        except StoreUnavailable:
            return web.Response(status=503, text="the database is unavailable\n")
        return web.Response(text="ok\n")

    async def measurements(_request: web.Request) -> web.Response:
        with suppress(StoreUnavailable):
            metrics.outbox_age.set((await store.read(outbox.longest_wait)).total_seconds())
        return web.Response(body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", measurements)])
    if webhook:
        app.router.add_post("/{path:.*}", webhook.receive)  # any path, since a proxy may rewrite it
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, port=port).start()
        except OSError as error:
            raise Refusal(
                "Cannot listen on port {port} ({cause}). Set PORT to a free one.",
                port=port,
                cause=error.strerror,
            ) from None
        yield
    finally:
        await runner.cleanup()
