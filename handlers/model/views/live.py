"""The chances now, under the score as it was understood, with the match so far as a chart."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from db.tables import Match, Reference
from domain.game.question import Kind, Probabilities
from domain.model.grid import Rates
from domain.model.live.chances import live_chances, rates_for
from domain.model.live.curve import Point, curve
from domain.model.live.moment import FULL_TIME, HALF_TIME, MatchClock, Moment
from domain.text import Text
from handlers.views import words
from handlers.views.charts.live import Incident, live_chart
from handlers.views.message import Message, bold, lines
from handlers.views.translator import Translator

_SOURCES = {
    Reference.MODEL: Text("the model's forecast"),
    Reference.GROUP: Text("the group's forecast"),
    Reference.STARTING_POINT: Text("the starting point"),
}
_BREAKS = {HALF_TIME: Text("Half-time"), FULL_TIME: Text("Full time")}


def live(tr: Translator, match: Match, source: Reference, before: Probabilities, reports: Sequence[Moment]) -> Message:
    kind, outcomes = match.kind, words.outcomes_line(tr, match)
    at_kickoff = tr("{chances}  at kick-off ({source})", chances=words.chances(before, kind), source=_SOURCES[source])
    if not reports:
        how = tr("For the chances now, send the score and the minute: /live 1-0 63'")
        return Message(lines(words.heading("⏱", words.fixture(tr, match), match), outcomes, at_kickoff, how))
    now, rates = reports[-1], rates_for(before, kind)
    points = curve(rates, kind, reports)
    caption = lines(
        words.heading("⏱", _score(tr, match, now), match),
        *_state(tr, now),
        outcomes,
        tr("{chances}  now", chances=bold(words.chances(live_chances(rates, kind, now), kind))),
        at_kickoff,
        _beyond_the_question(tr, kind, rates, now),
        tr("The chart marks goals and cards where they were reported, and estimates the minutes between.")
        if any(point.estimated for point in points)
        else None,
    )
    timeline = [(point.minute, [point.chances[outcome] for outcome in kind.outcomes]) for point in points]
    drawn = tr.for_charts()
    title, names = drawn.plain("The match so far"), words.outcome_names(drawn, match)
    return Message(caption, chart=partial(live_chart, title, names, timeline, _incidents(points)))


def _score(tr: Translator, match: Match, now: Moment) -> str:
    return words.fixture(tr, match) if now.goals is None else words.scoreline(tr, match, now.goals)


def _state(tr: Translator, now: Moment) -> list[str | None]:
    if kicks := now.shoot_out:
        time = tr(
            "Shoot-out: {home} of {home_taken} scored, against {away} of {away_taken}",
            home=kicks.scored[0],
            home_taken=kicks.taken[0],
            away=kicks.scored[1],
            away_taken=kicks.taken[1],
        )
    else:
        time = lines(_time(tr, now.clock))
    legs = {1: tr("First leg"), 2: tr("Second leg, with the score on aggregate")}
    reds = tr("Red cards: {home}–{away}", home=now.reds[0], away=now.reds[1])
    return [time, legs.get(now.leg or 0), reds if any(now.reds) else None]


def _time(tr: Translator, clock: MatchClock) -> str:
    if clock.whistle and clock.minute in _BREAKS:
        return tr.show(_BREAKS[clock.minute])
    minute = f"{clock.minute}+{clock.added}" if clock.added else str(clock.minute)
    if clock.minute > FULL_TIME:
        return tr.plain("Minute {minute}, in extra time", minute=minute)
    return tr.plain("Minute {minute}", minute=minute)


def _beyond_the_question(tr: Translator, kind: Kind, rates: Rates, now: Moment) -> str | None:
    """In extra time the question is settled, but people still want to know who will win."""
    if kind is Kind.TO_QUALIFY or now.clock.minute <= FULL_TIME:
        return None
    through = words.chances(live_chances(rates, Kind.TO_QUALIFY, now), Kind.TO_QUALIFY)
    return tr("{chances}  to go through. For the points, extra time does not count.", chances=bold(through))


def _incidents(points: Sequence[Point]) -> list[Incident]:
    known = [(points[0].minute, points[0].report or Moment())]
    known += [(point.minute, point.report) for point in points[1:] if point.report]
    incidents = []
    for (_, before), (minute, after) in pairwise(known):
        for old, new, red_card in ((before.goals, after.goals, False), (before.reds, after.reds, True)):
            if old and new:
                when = min(int(minute), after.clock.minute)
                incidents += [
                    Incident(when, not side, red_card) for side in (0, 1) for _ in range(new[side] - old[side])
                ]
    return incidents
