"""A feed's changes, and its disagreements with a member."""

from db.following import changes, queries
from db.notices import Change, Disputed, FeedNews, Reinstated
from db.tables import Match, State
from handlers.conversation.rendering import RenderContext
from handlers.conversation.request import Request
from handlers.conversation.routes import Routes
from handlers.following.views import news as view
from handlers.views import words
from handlers.views.message import Message


def feed_news(context: RenderContext, notices: list[FeedNews]) -> list[Message]:
    return view.changes(context.tr, [(context.match(notice.match_id), Change(notice.change)) for notice in notices])


def reinstated(context: RenderContext, notice: Reinstated) -> list[Message]:
    return [view.reinstated(context.tr, context.match(notice.match_id))]


def dispute(context: RenderContext, notice: Disputed) -> list[Message]:
    match = context.match(notice.match_id)
    feeds = queries.feeds_score(context.tx, match)
    is_live = feeds and match.state is State.SCORED and match.score and match.score.goals != feeds.goals
    return [view.dispute(context.tr, match, feeds)] if feeds and is_live else []


def decide(request: Request, match: Match, take_feeds: bool) -> None:
    tr = request.tr
    changes.decide(request.tx, match, request.actor, take_feeds=take_feeds)
    request.edit(
        Message(
            "⚖️ " + tr("{name} decided: {result} counts.", name=request.actor.name, result=words.final_score(tr, match))
        )
    )


ROUTES = Routes(taps={"decide": decide}, posts={FeedNews: feed_news, Reinstated: reinstated, Disputed: dispute})
