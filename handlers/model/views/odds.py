"""The model's chances for two teams, over the heat map of their scores."""

from functools import partial

from domain.game.question import Kind
from domain.model.grid import Rates, chances, likely_scores, score_grid
from domain.model.ratings import TeamRating
from domain.text import Text
from handlers.model.views.ratings import as_of
from handlers.views import words
from handlers.views.charts.scores import scores_chart
from handlers.views.message import Message, bold, lines
from handlers.views.translator import Translator

_OUTCOMES = {
    Kind.MATCH: Text("home / draw / away after 90 minutes"),
    Kind.NEUTRAL: Text("win / draw / loss on neutral ground"),
    Kind.TWO_LEGS: Text("ahead / level / behind after two legs"),
    Kind.TO_QUALIFY: Text("to go through"),
}


def odds(tr: Translator, teams: tuple[TeamRating, TeamRating], kind: Kind, rates: Rates) -> Message:
    home, away = (team.name for team in teams)
    scores = tr.listed(tr.show(f"{goals[0]}–{goals[1]} ({chance:.0%})") for goals, chance in likely_scores(rates))
    caption = lines(
        "🤖 " + bold(tr.plain("{home} v {away}", home=home, away=away)),
        bold(tr.show(words.chances(chances(rates, kind), kind))) + "  " + tr.show(_OUTCOMES[kind]),
        tr("The scores are for one match on neutral ground.") if kind in (Kind.TWO_LEGS, Kind.TO_QUALIFY) else None,
        tr("Likeliest scores: {scores}", scores=scores),
        tr("Expected goals: {home:.1f} and {away:.1f}", home=rates[0], away=rates[1]),
        as_of(tr, min(team.last_played for team in teams)),
    )
    title = tr.for_charts().plain("The chance of each score")
    return Message(caption, chart=partial(scores_chart, title, home, away, score_grid(rates)))
