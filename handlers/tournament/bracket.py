"""/bracket: picks in private, and the pool's standings in the group."""

from collections.abc import Callable
from dataclasses import dataclass

from db.group import members
from db.notices import Notice
from db.tables.tournament import Pool, Watch
from db.tournament import listing as listings
from db.tournament import pools, ties, watches
from db.tournament import queries as tournaments
from db.tournament.forecaster import Forecaster
from db.tournament.pools import PicksDropped, PoolNews, PoolPost
from domain.heavy import InWorker
from domain.importing.seating import Seating
from domain.sources.competitions import competition_of
from domain.text import Refusal, StaleButton, Text
from domain.tournament.bracket import Bracket
from domain.tournament.outlook import Progress
from domain.tournament.pool import Standing
from handlers.conversation.links import admit, send_to_private_chat
from handlers.conversation.lookups import HeavyWork
from handlers.conversation.rendering import RenderContext, Rendered
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.tournament.competition import choose, chosen, slowly
from handlers.tournament.views import picks as picks_view
from handlers.tournament.views import pool as pool_view
from handlers.tournament.views.picks import NEXT, SUMMARY
from handlers.views.message import Message

Scored = dict[int, tuple[Bracket, Standing]]
"""Each member's bracket, with its gaps filled, and how it stands."""


@dataclass(frozen=True)
class OwnBracket(Notice):
    pool_id: int
    tie: int


def bracket(request: Request, text: str) -> None:
    names = listings.worth_offering(request.tx, request.group.id)
    cups = {key: name for key, name in names.items() if key.isdecimal() or competition_of(key).cup}
    show(request, choose(request, text, "pool", names if text else cups or names))


def show(request: Request, key: str) -> None:
    tx, key = request.tx, chosen(request, key)
    listing = listings.listing(tx, request.group, key)

    async def work_out(in_worker: InWorker) -> tuple[Seating, Progress]:
        forecaster = Forecaster(listing, request.services.forecasts, in_worker)
        return await forecaster.seating(), await forecaster.progress()

    # Keyed by all that it depends on, it is worked out again if the cup is redrawn meanwhile.
    seating, progress = request.look_up(HeavyWork(listing.key, work_out))
    watched = watches.watch(tx, request.group, key, request.incoming.thread_id)
    watched.wants_pool = not progress.is_league and pools.find(tx, watched, progress) is None
    news = pools.keep_up(tx, watched, listing, progress)
    if pool := pools.find(tx, watched, progress):
        request.reply(PoolPost(**vars(news)) if news else PoolPost(pool.id))
    else:
        request.tell(pools.why_none(progress), alert=True)
    if not progress.is_league:
        ties.keep_up(tx, watched, seating, asks_again=True)


def invite(request: Request, pool_id: int) -> None:
    send_to_private_chat(request, "bracket", _pool(request, pool_id).id)


def open_own(request: Request, pool_id: int) -> None:
    pool = request.tx.session.get(Pool, pool_id)
    admit(request, pool.group_id if pool else 0).reply(OwnBracket(pool_id, NEXT))


def turn_to(request: Request, pool_id: int, tie: int) -> None:
    request.within(_own_pool(request, pool_id).group_id).edit(OwnBracket(pool_id, tie))


def pick(request: Request, pool_id: int, tie: int, place: int) -> None:
    pool = _own_pool(request, pool_id)
    request = request.within(pool.group_id)
    if not 0 <= place < len(pool.teams):
        raise StaleButton
    pools.pick(request.tx, pool, request.actor, tie, pool.teams[place])
    request.tell(Text("Saved: {team}.", team=pool.teams[place]))
    request.edit(OwnBracket(pool_id, NEXT))


def _own_pool(request: Request, pool_id: int) -> Pool:
    """A bracket shows its owner's picks, so it is never drawn in a group."""
    if not request.incoming.is_private:
        raise StaleButton
    return _pool(request, pool_id)


def _pool(request: Request, pool_id: int) -> Pool:
    if pool := request.tx.session.get(Pool, pool_id):
        request.within(pool.group_id)
        pool = request.tx.session.get(Pool, pool_id, populate_existing=True)  # we may have waited for the group
    if pool is None:
        raise Refusal("That bracket is out of date. Send /bracket in the group for the latest.")
    return pool


def draw_own(context: RenderContext, notice: OwnBracket) -> Rendered:
    tx, tr, user_id = context.tx, context.tr, context.chat_id
    if (pool := tx.session.get(Pool, notice.pool_id)) is None:
        return []
    own, title = tournaments.bracket_of(tx, pool, user_id), context.group.title
    if not pool.is_locked(tx.now):
        offered = None if notice.tie == SUMMARY else own.pick(notice.tie) or own.next_pick()
        return [picks_view.tie(tr, title, pool, own, offered) if offered else picks_view.summary(tr, title, pool, own)]
    brackets = tournaments.brackets(tx, pool)
    if user_id not in brackets:
        return [picks_view.missed(tr)]
    if not pool.is_revealed:
        return [picks_view.locked(tr, title, pool, own, None)]

    return _scored(
        context, pool, brackets, lambda scored: [picks_view.locked(tr, title, pool, own, scored[user_id][1])]
    )


def tell_of_dropped(context: RenderContext, notice: PicksDropped) -> list[Message]:
    pool = context.tx.session.get(Pool, notice.pool_id)
    return [picks_view.dropped(context.tr, context.group.title, pool, pool.locks_at)] if pool and pool.locks_at else []


def draw_pool(context: RenderContext, notice: PoolPost) -> Rendered:
    tx, tr = context.tx, context.tr
    if (pool := tx.session.get(Pool, notice.pool_id)) is None:
        return []
    brackets, names = tournaments.brackets(tx, pool), members.names(tx, pool.group_id)
    if not pool.is_revealed:
        return [pool_view.invitation(tr, pool, [names[member] for member in brackets], is_redrawn=notice.is_redrawn)]
    if not brackets:
        return [pool_view.nobody(tr)]
    only_top = context.group.hides_low_scores

    def write(scored: Scored) -> list[Message]:
        entries = [
            pool_view.Entry(names[member], whole, standing, was_finished=whole == brackets[member])
            for member, (whole, standing) in scored.items()
        ]
        return pool_view.standings(tr, pool, entries, only_top=only_top, is_corrected=notice.is_corrected)

    return _scored(context, pool, brackets, write)


def _scored(
    context: RenderContext, pool: Pool, brackets: dict[int, Bracket], write: Callable[[Scored], list[Message]]
) -> Rendered:
    async def work(forecaster: Forecaster) -> list[Message]:
        if (await forecaster.progress()).year != pool.year:
            raise Refusal("That bracket was for an earlier season. Send /bracket in the group for the latest.")
        filled = [each.filled(pool.favourites) for each in brackets.values()]
        return write(dict(zip(brackets, zip(filled, await forecaster.standings(filled), strict=True), strict=True)))

    return slowly(context, context.tx.session.get_one(Watch, pool.watch_id).competition, work)


ROUTES = Routes(
    commands={"bracket": Command(bracket, Text("pick a whole knockout, and see who leads the pool"))},
    taps={"pool": show, "bracket": invite, "tie": turn_to, "through": pick},
    links={"bracket": open_own},
    posts={OwnBracket: draw_own, PoolPost: draw_pool, PoolNews: draw_pool, PicksDropped: tell_of_dropped},
)
