"""Every topic that the bot talks about. /help lists their commands in this order."""

from domain.following.sources import Sources
from handlers.conversation import questions, rendering
from handlers.conversation.router import Router
from handlers.conversation.routes import Routes
from handlers.conversation.services import Services
from handlers.following import follow, news, nudges, recap, rounds
from handlers.game import (
    ballot,
    cards,
    factors,
    forecast,
    matches,
    own_round,
    reasons,
    replay,
    replies,
    results,
    typed_votes,
    undo,
    votes,
)
from handlers.game import news as game_news
from handlers.group import presence, settings, welcome
from handlers.importing import fixtures
from handlers.model import live, names, odds, ratings
from handlers.records import export, forget, me, run, season, table, why
from handlers.tournament import bracket, chances, ties


def all_routes() -> Routes:
    topics = (
        *(forecast, factors, votes, typed_votes, ballot, own_round, cards),
        *(results, game_news, matches, undo, replies),
        *(replay, reasons),
        *(follow, rounds, recap, nudges, news, fixtures),
        *(table, me, why, season, export, forget, run),
        *(odds, ratings, live, names, chances, bracket, ties),
        *(settings, welcome, presence, questions),
    )
    return Routes.join(*(topic.ROUTES for topic in topics), Routes(posts={rendering.Say: rendering.say}))


def new_router(bot_username: str, sources: Sources, allowed_chats: frozenset[int]) -> Router:
    routes = all_routes()
    menu = routes.summaries(lambda command: command.everyday)
    return Router(
        routes,
        Services(bot_username, routes.summaries(), menu, sources, is_for_anyone=not allowed_chats),
        allowed_chats,
    )
