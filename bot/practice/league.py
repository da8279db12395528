"""A feed on loopback that plays a past season again, from the bundled history, with a round each Saturday."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import cycle

from aiohttp import web

from bot.clock import Clock
from bot.practice.standin.wire import Json, on_loopback
from db.bundled import load_ratings
from db.bundled.history import bundled_history
from domain.facts.seasons import Row
from domain.sources.competitions import COMPETITIONS, Competition, competition_named

FULL_TIME = timedelta(hours=2, minutes=30)
"""How long after kick-off a result is published."""
_ROUNDS_PLAYED = 8
"""Before the practice begins, so that cards have a table and form to show."""
_KICKOFFS = (time(15), time(15), time(17, 30))
"""Not all at once, which would be taken for times that are still to be fixed."""
_SATURDAY = 5
_LEAGUES = COMPETITIONS[:5]


@asynccontextmanager
async def serve_leagues(clock: Clock) -> AsyncIterator[str]:
    """As the operator's own feeds, whose results are trusted. Gives the value of EXTRA_FEEDS."""
    soonest = clock.now().date() + timedelta(days=2)
    first_day = soonest + timedelta(days=(_SATURDAY - soonest.weekday()) % 7, weeks=-_ROUNDS_PLAYED)

    async def season(request: web.Request) -> web.Response:
        if (competition := competition_named(request.match_info["key"])) is None:
            raise web.HTTPNotFound
        matches = await asyncio.to_thread(list, _matches(competition, first_day, clock.now()))
        return web.json_response({"name": competition.name, "matches": matches})

    app = web.Application()
    app.router.add_get("/{key}", season)
    async with on_loopback(app) as address:
        yield ";".join(f"{each.name}={address}/{each.key}" for each in _LEAGUES)


def _matches(competition: Competition, first_day: date, now: datetime) -> Iterator[Json]:
    for week, rows in enumerate(_rounds(competition)):
        for row, hour in zip(rows, cycle(_KICKOFFS)):
            day = first_day + timedelta(weeks=week)
            score = {"ft": row.goals} if now >= datetime.combine(day, hour, competition.zone) + FULL_TIME else {}
            when = {"round": f"Matchday {week + 1}", "date": str(day), "time": f"{hour:%H:%M}"}
            yield when | {"team1": row.home, "team2": row.away, "score": score}


@cache
def _rounds(competition: Competition) -> list[list[Row]]:
    """The league's latest season that has every result, under its teams' names.

    The history has no rounds, so each match goes in the first one in which neither of its teams has played.
    """
    seasons = bundled_history().competitions([competition.name])
    whole = [season.rows for season in seasons if all(row.goals for row in season.rows)]
    rows = max(whole, key=lambda rows: rows[0].day, default=())
    names = {key: team.name for key, team in load_ratings().teams.items()}
    rounds: list[list[Row]] = [[] for _ in rows]
    playing: list[set[str]] = [set() for _ in rows]
    for row in rows:
        week = next(week for week, teams in enumerate(playing) if teams.isdisjoint((row.home, row.away)))
        home, away = (names.get(key, key.title()) for key in (row.home, row.away))
        rounds[week].append(row._replace(home=home, away=away))
        playing[week].update((row.home, row.away))
    return [matches for matches in rounds if matches]
