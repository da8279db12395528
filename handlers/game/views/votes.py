"""A vote in words, and what its voter is told once it is stored."""

from collections.abc import Sequence
from math import isclose

from markupsafe import Markup

from db.game.votes import Saved
from db.tables import Match
from domain.game.factors import label
from domain.game.forecast import Vote
from domain.game.question import Kind, Outcome, Probabilities
from domain.game.scoring import points
from domain.teams.labels import short_names
from domain.text import Text
from domain.typed.scoreline import Scoreline
from handlers.views import words
from handlers.views.message import POPUP_LIMIT, lines, width
from handlers.views.translator import Translator

_SMALL_GAIN = 1.5
"""Below this, whole points would hide what there is to win, as they often would from the model's start."""
_STAKES = {
    Kind.TWO_LEGS: Text("{home_points} if {home} win, {draw_points} if it ends level, {away_points} if {away} do"),
    Kind.TO_QUALIFY: Text("{home_points} if {home} go through, {away_points} if {away} do"),
}
_STAKES_OF_A_MATCH = Text("{home_points} if {home} win, {draw_points} for a draw, {away_points} if {away} do")


def short_fixture(tr: Translator, teams: tuple[str, str]) -> str:
    home, away = short_names(*teams)
    return tr.plain("{home} v {away}", home=home, away=away)


def vote_name(tr: Translator, teams: Sequence[str], vote: Vote | None) -> str:
    if vote is None:
        return tr.plain("skipped")
    side = words.side_voted(tr, teams, vote.side)
    if vote.is_strong:
        return tr.plain("{team}, easily", team=side)
    return tr.plain("slightly {team}", team=side) if vote.is_slight else side


def saved(tr: Translator, cast: Saved, vote: Vote | None) -> str:
    """Where long names leave no room for everything, the vote goes unsaid: its button has just been tapped."""
    # On a round's card every row is the same factor, so the match is named in its place.
    factor = short_fixture(tr, cast.teams) if cast.is_on_round_card else label(cast.factor)
    what = tr.plain("{factor}: {vote}.", factor=factor, vote=vote_name(tr, cast.teams, vote))
    if cast.forecast is None:
        return " ".join((tr.plain("Saved."), what, tr.plain("You have no forecast now.")))
    opening = tr.plain("Saved. It replaces your scoreline.") if cast.dropped_scoreline else tr.plain("Saved.")
    if cast.replaced_exact:
        opening = tr.plain("Saved. Your votes now count, not your exact numbers.")
    forecast = tr.plain("Your forecast: {chances}", chances=words.chances(cast.forecast, cast.kind))
    at_stake = _stakes(tr, short_names(*cast.teams), cast.kind, cast.start, cast.forecast)
    in_full = f"{opening} {what} {forecast}\n{at_stake}"
    return in_full if width(in_full) <= POPUP_LIMIT else f"{opening} {forecast}\n{at_stake}"


def forecasts_stand(matches: Sequence[Match]) -> Text:
    return Text(
        "Your edit leaves your forecast for {numbers} standing. Until it locks, /vote #{number} or a tap changes it.",
        numbers=", ".join(f"#{match.number}" for match in matches),
        number=matches[0].number,
    )


def by_side(tr: Translator, match: Match, chances: Probabilities) -> str:
    home, away = short_names(match.home, match.away)
    names = home, tr.plain("Draw"), away
    return " · ".join(f"{names[side]} {chances[side]:.0%}" for side in match.kind.outcomes)


def exact_saved(tr: Translator, match: Match, chances: Probabilities) -> Markup:
    numbers = words.chances(chances, match.kind)
    return lines(
        tr("Saved. Your forecast: {chances}. These exact numbers count until you tap a factor again.", chances=numbers),
        _stakes(tr, short_names(match.home, match.away), match.kind, match.start, chances),
    )


def scoreline_saved(tr: Translator, match: Match, scoreline: Scoreline, cast: Saved) -> Markup:
    assert cast.forecast
    return lines(
        tr(
            "Saved. {score} counts as your gut feeling: {vote}. Your forecast: {chances}",
            score=words.whole_score(tr, match, scoreline.score),
            vote=vote_name(tr, cast.teams, scoreline.vote),
            chances=words.chances(cast.forecast, match.kind),
        ),
        _stakes(tr, short_names(*cast.teams), match.kind, match.start, cast.forecast),
        tr("It replaces your exact numbers.") if cast.replaced_exact else None,
    )


def _stakes(tr: Translator, teams: tuple[str, str], kind: Kind, start: Probabilities, forecast: Probabilities) -> str:
    """The points that each outcome would bring."""
    stakes = [points(forecast, start, outcome) for outcome in Outcome]
    if all(isclose(*pair, abs_tol=1e-9) for pair in zip(forecast, start, strict=True)):
        return tr.plain("That is the starting point, so no points are at stake.")
    is_small = max(stakes[outcome] for outcome in kind.outcomes) < _SMALL_GAIN
    home, draw, away = map(words.precise if is_small else words.signed, stakes)
    template = _STAKES.get(kind, _STAKES_OF_A_MATCH).template
    return tr.plain(template, home=teams[0], away=teams[1], home_points=home, draw_points=draw, away_points=away)
