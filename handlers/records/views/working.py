"""The working of one ballot, to be redone by hand, and what its assumptions are worth."""

from collections.abc import Sequence
from functools import partial

from db.tables import Match
from domain.game.factors import label
from domain.game.forecast import STARTING_POINT_WEIGHT, Method, percentages, totals
from domain.game.question import Kind, Outcome, Probabilities
from domain.records.explain import Explanation, FactorVote
from domain.teams.labels import short_names
from handlers.game.views.votes import vote_name
from handlers.views import words
from handlers.views.charts.changes import changes_chart
from handlers.views.charts.style import sides
from handlers.views.message import Message, bold, lines
from handlers.views.translator import Translator

_MOVED = 1e-9


def steps(tr: Translator, match: Match, ballot: Sequence[FactorVote], explanation: Explanation) -> list[str]:
    counting = [
        "",
        bold(tr.plain("Add up the weights")),
        *_weights(tr, match, ballot, explanation),
        "",
        bold(tr.plain("Turn them into chances")),
        *_blend(tr, match, explanation),
    ]
    return [
        *(counting if match.method is not Method.STANDARD else ()),
        "",
        bold(tr.plain("What the count assumes")),
        *(f"• {line}" for line in _assumptions(tr, match, explanation)),
    ]


def chart(tr: Translator, sign: str, match: Match, explanation: Explanation | None) -> list[Message]:
    """For the likeliest outcome that one changed vote can move."""
    if explanation is None:
        return []
    now, teams = explanation.forecast, short_names(match.home, match.away)
    movable = (o for o in match.kind.outcomes if explanation.high[o] - explanation.low[o] > _MOVED)
    outcome = max(movable, key=lambda o: now[o])
    drawn = tr.for_charts()
    changes = [
        (
            drawn.plain("{old} → {new}", old=label(change.factor.name), new=vote_name(drawn, teams, change.to)),
            change.forecast[outcome],
        )
        for change in explanation.changes
        if abs(change.forecast[outcome] - now[outcome]) > _MOVED
    ]
    changes.sort(key=lambda change: -round(abs(change[1] - now[outcome]), 9))
    title = drawn.plain("{outcome}: if one vote changed", outcome=_lettered(drawn, match, outcome))
    caption = lines(words.heading(sign, words.fixture(tr, match), match), tr("The single votes that matter most."))
    return [Message(caption, chart=partial(changes_chart, title, outcome, now[outcome], changes))]


def _lettered(tr: Translator, match: Match, outcome: Outcome) -> str:
    """A name that no font has would take the whole title with it."""
    return sides(list(_outcomes(tr, match).values()))[match.kind.outcomes.index(outcome)].name


def _outcomes(tr: Translator, match: Match) -> dict[Outcome, str]:
    names = dict(zip(match.kind.outcomes, words.outcome_names(tr, match), strict=True))
    names[Outcome.HOME], names[Outcome.AWAY] = short_names(match.home, match.away)
    return names


def _weights(tr: Translator, match: Match, ballot: Sequence[FactorVote], explanation: Explanation) -> list[str]:
    teams = short_names(match.home, match.away)
    given = [(tr.show(label(factor.name)), totals([(factor.weight, factor.vote)], match.kind)) for factor in ballot]
    rows = []
    for outcome in match.kind.outcomes:
        parts = " + ".join(f"{name} {weights[outcome]:g}" for name, weights in given if weights[outcome])
        total = f"{tr.show(words.side_voted(tr, teams, outcome))}: {explanation.totals[outcome]:g}"
        rows.append(f"{total} = {parts}" if parts else total)
    if any(abs(factor.vote) == 1 for factor in ballot):
        rows.append(tr("A “slightly” vote gives half its weight to even."))
    if match.kind is Kind.TO_QUALIFY and explanation.without_even:
        rows.append(tr("There is no draw, so even is split between the sides."))
    return rows


def _blend(tr: Translator, match: Match, explanation: Explanation) -> list[str]:
    trust, weight = explanation.trust, explanation.weight
    rows = []
    for outcome, name in _outcomes(tr, match).items():
        working = f"{explanation.totals[outcome]:g}/{weight}"
        if match.method is not Method.COUNT:
            working = f"{trust:.3g} × {working} + {round(1 - trust, 3):g} × {100 * match.start[outcome]:.3g}%"
        rows.append(f"{tr.show(f'{working} = {explanation.forecast[outcome]:.1%}')}  {tr.show(name)}")
    return [_rule(tr, match, explanation), *rows, bold(tr.show(words.chances(explanation.forecast, match.kind)))]


def _rule(tr: Translator, match: Match, explanation: Explanation) -> str:
    if match.method is Method.COUNT:
        return tr("Each chance is its share of the weight.")
    if explanation.trust == Method.CLASSROOM.trust(explanation.weight):
        return tr("Half is the share of the weight, and half the starting point.")
    return tr(
        "The votes get {weight} / ({weight} + {prior}) = {trust:.3g} of the say, and the starting point the rest.",
        weight=explanation.weight,
        prior=STARTING_POINT_WEIGHT,
        trust=explanation.trust,
    )


def _assumptions(tr: Translator, match: Match, explanation: Explanation) -> list[str]:
    def written(chances: Probabilities) -> str:
        return words.chances(chances, match.kind)

    equal, without_even = explanation.equal_weights, explanation.without_even
    low, high = explanation.low, explanation.high
    shown = [percent / 100 for percent in percentages(explanation.forecast)]  # rounded to add up, so 11.5 may be 11
    ranges = tr.listed(
        tr.plain(
            "{outcome} {low:.0%} to {high:.0%}", outcome=name, low=min(low[o], shown[o]), high=max(high[o], shown[o])
        )
        for o, name in _outcomes(tr, match).items()
        if high[o] - low[o] > _MOVED
    )
    overlaps = [
        tr.plain(
            "{first} overlaps with {second}. Counted as one: {chances}",
            first=label(joined.names[0]),
            second=label(joined.names[1]),
            chances=written(joined.forecast),
        )
        for joined in explanation.joined
    ]
    return [
        tr.plain("The weights are right. With equal weights: {chances}", chances=written(equal))
        if equal
        else tr.plain("The weights are right. Here they are all equal."),
        tr.plain("A vote is all or nothing. Move one by a step: {ranges}", ranges=ranges),
        tr.plain("Even votes are evidence. With them left out: {chances}", chances=written(without_even))
        if without_even and match.kind is Kind.TO_QUALIFY
        else tr.plain("Even means a draw. With even votes left out: {chances}", chances=written(without_even))
        if without_even
        else tr.plain("No vote was even, so it does not matter what even means."),
        *(overlaps or [tr.plain("Nothing counts twice. I know of no overlap among these factors.")]),
    ]
