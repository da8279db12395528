"""/tournament: each team's chance of each stage, now or as it was, and how the chances ran."""

from dataclasses import dataclass
from datetime import date
from math import ceil

from db.notices import Notice
from db.tournament import listing as listings
from db.tournament import watches
from db.tournament.forecaster import SKETCH_RUNS, Forecaster
from db.tournament.watches import RoundUpdate
from domain.text import Refusal, Text
from domain.tournament.outlook import Outlook
from domain.tournament.progress import RoundStart
from handlers.conversation.rendering import RenderContext, Rendered
from handlers.conversation.request import Request
from handlers.conversation.routes import Command, Routes
from handlers.tournament.competition import choose, chosen, slowly
from handlers.tournament.views import chances as view
from handlers.views.message import Message

_FEWEST_POINTS, _MOST_POINTS = 8, 50
_MATCHES_SIMULATED = 30_000


@dataclass(frozen=True)
class StageChances(Notice):
    competition: str


class EarlierRounds(StageChances):
    pass


class ChancesRun(StageChances):
    pass


@dataclass(frozen=True)
class EarlierChances(StageChances):
    day: int
    """As an ordinal."""


def tournament(request: Request, text: str) -> None:
    show(request, choose(request, text, "chances", listings.worth_offering(request.tx, request.group.id)))


def show(request: Request, key: str) -> None:
    _set_updates(request, key, wanted=True)
    request.reply(StageChances(key))


def stop_updates(request: Request, key: str) -> None:
    _set_updates(request, key, wanted=False)
    request.tell(Text("No more updates on this competition. /tournament starts them again."), alert=True)


def _set_updates(request: Request, key: str, *, wanted: bool) -> None:
    watched = watches.watch(request.tx, request.group, chosen(request, key), request.incoming.thread_id)
    if wanted != watched.wants_updates:
        watched.wants_updates, watched.told_day = wanted, None


def offer_rounds(request: Request, key: str) -> None:
    request.reply(EarlierRounds(chosen(request, key)))


def show_earlier(request: Request, key: str, day: int) -> None:
    request.reply(EarlierChances(chosen(request, key), day))


def show_run(request: Request, key: str) -> None:
    request.reply(ChancesRun(chosen(request, key)))


def draw(context: RenderContext, notice: StageChances | RoundUpdate) -> Rendered:
    async def write(forecaster: Forecaster) -> list[Message]:
        tr, key, name = context.tr, notice.competition, forecaster.listing.name
        match notice:
            case EarlierRounds():
                return [view.rounds(tr, key, name, await _rounds(forecaster))]
            case EarlierChances(day=day):
                return [view.earlier(tr, key, name, *await _eve_of(forecaster, day))]
            case ChancesRun():
                return [view.run(tr, name, *await _run(forecaster))]
        progress, is_update = await forecaster.progress(), isinstance(notice, RoundUpdate)
        start = progress.last_complete if is_update else next(reversed(progress.rounds), None)
        since = view.Earlier(start, await forecaster.outlook(start.day)) if start else None
        return [view.now(tr, key, name, await forecaster.outlook(), since, is_update=is_update)]

    return slowly(context, notice.competition, write)


async def _eve_of(forecaster: Forecaster, day: int) -> tuple[view.Earlier, view.Earlier | None]:
    """The forecast before that day's round, and before the round before it."""
    starts = [start for start in await _rounds(forecaster) if start.day.toordinal() <= day]
    if not starts or starts[-1].day.toordinal() != day:
        raise Refusal("The fixtures have changed since that button was made. Send /tournament again.")
    then, *before = [view.Earlier(start, await forecaster.outlook(start.day)) for start in starts[:-3:-1]]
    return then, next(iter(before), None)


async def _run(forecaster: Forecaster) -> tuple[list[view.Earlier], Outlook]:
    rounds, latest = await _rounds(forecaster), await forecaster.outlook()
    first, *later = _points(rounds, len(latest.chances.teams))
    past = [view.Earlier(first, await forecaster.outlook(first.day))]
    past += map(view.Earlier, later, await forecaster.outlooks(tuple(start.day for start in later), SKETCH_RUNS))
    return past, latest


def _points(rounds: list[RoundStart], teams: int) -> list[RoundStart]:
    """Every round of an ordinary season. Of a larger competition, evenly spaced ones from the first."""
    matches = teams * max(teams, len(rounds) // 2)
    most = min(max(_MATCHES_SIMULATED // matches, _FEWEST_POINTS), _MOST_POINTS)
    return rounds[:: ceil(len(rounds) / most)]


async def _rounds(forecaster: Forecaster) -> list[RoundStart]:
    """Rounds that began on one day have one forecast."""
    by_day: dict[date, RoundStart] = {}
    for start in (await forecaster.progress()).rounds:
        by_day.setdefault(start.day, start)
    if not by_day:
        raise Refusal("No round has been played yet. /tournament has the chances as they stand.")
    return sorted(by_day.values(), key=lambda start: start.day)


ROUTES = Routes(
    commands={"tournament": Command(tournament, Text("each team's chance of the title and of each stage"))},
    taps={"chances": show, "rounds": offer_rounds, "eve": show_earlier, "ran": show_run, "unwatch": stop_updates},
    posts=dict.fromkeys((StageChances, RoundUpdate, EarlierRounds, EarlierChances, ChancesRun), draw),
)
