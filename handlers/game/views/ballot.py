"""A member's own votes: the private ballot, and the pop-up that sums them up."""

from collections.abc import Mapping, Sequence

from db.tables import Factor, Forecast, Match, State
from domain.facts.findings import Facts
from domain.game.forecast import Vote
from domain.teams.labels import short_names
from handlers.game.views.card import POSTPONED, WHAT_COUNTS, factor_button, kickoff, step_label
from handlers.game.views.evidence import evidence_lines
from handlers.game.views.votes import vote_name
from handlers.views import words
from handlers.views.message import TEXT_LIMIT, Button, Message, button, lines, rows_of
from handlers.views.translator import Translator

FACTORS_A_PAGE = 5
SKIP = 9
"""Stands in a button's data where the other steps have a Vote."""


def ballot(
    tr: Translator,
    group_title: str,
    match: Match,
    factors: Sequence[Factor],
    votes: Mapping[int, Vote],
    forecast: Forecast | None,
    page: int,
    facts: Facts,
) -> Message:
    top = (
        words.heading("🗳", words.fixture(tr, match), match),
        tr.show(group_title) + " · " + kickoff(tr, match) + " · " + tr.show(WHAT_COUNTS[match.kind]),
        own_forecast(tr, match, forecast),
    )
    why = [button(tr.plain("Why?"), "mywhy", match.id)] if forecast else []
    if match.state is State.VOID:
        return Message(lines(*top[:2], tr("This match was voided.")))
    if match.state in (State.SCHEDULED, State.WAITING):
        return Message(lines(top[0], tr.show(POSTPONED)))
    if match.state is not State.OPEN or tr.now >= match.kickoff:
        return Message(lines(*top, tr("Voting has closed.")), [why])
    pages = rows_of(FACTORS_A_PAGE, factors) or [[]]
    page = min(max(page, 0), len(pages) - 1)
    keyboard = [row for factor in pages[page] for row in _rows(tr, match, factor, votes.get(factor.id), page)]
    if len(pages) > 1:
        keyboard.append(
            [button(f"· {n + 1} ·" if n == page else str(n + 1), "page", match.id, n) for n in range(len(pages))]
        )
    example = words.chances(match.kind.base_rate, match.kind, step=10).replace(" /", "")
    advice = tr("Tap how far each factor leans, or send exact numbers, like {example}", example=example)
    evidence = evidence_lines(tr, match, pages[page], facts, TEXT_LIMIT // 2)
    return Message(lines(*top, *evidence.values(), advice), [*keyboard, why])


def _rows(tr: Translator, match: Match, factor: Factor, chosen: Vote | None, page: int) -> list[list[Button]]:
    teams = short_names(match.home, match.away)
    steps = {vote: step_label(tr, teams, vote) for vote in match.method.steps}
    return [
        [factor_button(tr, factor), button(tr.plain("Skip"), "b", factor.id, SKIP, page)],
        [
            button(f"✓ {name}" if vote is chosen else name, "b", factor.id, vote.value, page)
            for vote, name in steps.items()
        ],
    ]


def own_forecast(tr: Translator, match: Match, forecast: Forecast | None) -> str:
    if forecast is None:
        return tr.plain("You have no forecast for this match.")
    numbers = words.chances(forecast.chances, match.kind)
    if forecast.exact:
        return tr.plain("Your forecast: {chances}, from your exact numbers.", chances=numbers)
    return tr.plain("Your forecast: {chances}", chances=numbers)


def own_votes(tr: Translator, match: Match, factors: Sequence[Factor], votes: Mapping[int, Vote]) -> list[str]:
    teams = short_names(match.home, match.away)
    return [f"{tr.show(f.label)}: {tr.show(vote_name(tr, teams, votes[f.id]))}" for f in factors if f.id in votes]
