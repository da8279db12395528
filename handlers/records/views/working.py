"""Arithmetic to be redone by hand. Each result is worked out from the figures as printed, so a calculator agrees."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal

from db.tables import Match
from domain.game.factors import label
from domain.game.forecast import STARTING_POINT_WEIGHT, Method, Odds, Rule, Shares, Vote, rule_of
from domain.game.question import Kind, Outcome, Probabilities
from domain.records.bayes import evidence
from domain.records.explain import Step
from domain.teams.labels import short_names
from handlers.views import words
from handlers.views.translator import Translator

_Cast = Sequence[tuple[str, int, Vote]]


def of_ballot(tr: Translator, match: Match, steps: Sequence[Step], votes: Mapping[str, Vote]) -> list[str]:
    rule = rule_of(match.method, match.start, match.kind)
    cast = [(tr.show(label(step.factor)), step.weight, votes[step.factor]) for step in steps]
    return _odds(tr, match, rule, cast) if isinstance(rule, Odds) else _shares(tr, match, rule, cast)


def of_bayes(tr: Translator, match: Match, posterior: Probabilities) -> list[str]:
    rows = []
    for outcome, name in outcomes(tr, match).items():
        start, times = _start(match, outcome), _figure(evidence(match.start, posterior)[outcome], 3)
        rows.append(_row(tr, f"{start:f}% × {times:f} = {_rounded(start * times)}%", name))
    return rows


def outcomes(tr: Translator, match: Match) -> dict[Outcome, str]:
    names = dict(zip(match.kind.outcomes, words.outcome_names(tr, match), strict=True))
    names[Outcome.HOME], names[Outcome.AWAY] = short_names(match.home, match.away)
    return names


def _odds(tr: Translator, match: Match, rule: Odds, cast: _Cast) -> list[str]:
    names, parts = outcomes(tr, match), {}
    rows: list[str] = [
        tr(
            "A side's support starts at its chance. A vote adds {times:g} × its weight, “easily” {strong:g} times "
            "that, and even adds to both sides.",
            times=rule.per_weight,
            strong=rule.strong,
        )
    ]
    for side in Outcome.HOME, Outcome.AWAY:
        terms = [(tr.plain("Starting point"), _start(match, side)), *_terms(rule, cast, side)]
        parts[side] = _total(terms)
        rows.append(_sum(tr, names[side], terms))
    if Outcome.DRAW in names:
        home, away, times = parts[Outcome.HOME], parts[Outcome.AWAY], _figure(rule.draw, 3)
        parts[Outcome.DRAW] = _rounded(times * (home * away).sqrt(), 2)
        working = f"{times:f} × √({home:f} × {away:f}) = {parts[Outcome.DRAW]}"
        rows.append(f"{tr.show(names[Outcome.DRAW])}: {tr.show(working)}")
    whole = _figure(sum(parts.values()))
    rows.append(tr("In all: {sum}", sum=" + ".join(f"{parts[outcome]:f}" for outcome in names) + f" = {whole:f}"))
    return rows + [
        _row(tr, f"{parts[outcome]:f} / {whole:f} = {_rounded(100 * parts[outcome] / whole)}%", name)
        for outcome, name in names.items()
    ]


def _shares(tr: Translator, match: Match, rule: Shares, cast: _Cast) -> list[str]:
    teams, weight = short_names(match.home, match.away), sum(weight for _, weight, _ in cast)
    rows = [_sum(tr, words.side_voted(tr, teams, side), _terms(rule, cast, side)) for side in match.kind.outcomes]
    if any(vote.is_slight for _, _, vote in cast):
        rows.append(tr("A “slightly” vote gives half its weight to even."))
    if match.kind is Kind.TO_QUALIFY and any(vote.is_slight or vote is Vote.EVEN for _, _, vote in cast):
        rows.append(tr("There is no draw, so even is split between the sides."))
    # As fractions, which need no rounding.
    if rule.method is Method.COUNT:
        votes, rest = 1, 0
        rows.append(tr("Each chance is its share of the weight."))
    elif rule.method is Method.CLASSROOM or weight >= STARTING_POINT_WEIGHT:
        votes, rest = 1, 1
        rows.append(tr("Half is the share of the weight, and half the starting point."))
    else:
        votes, rest = weight, STARTING_POINT_WEIGHT
        rows.append(tr("The votes weigh {weight}, and the starting point {prior}.", weight=votes, prior=rest))
    for outcome, name in outcomes(tr, match).items():
        total, start, say = _total(_terms(rule, cast, outcome)), _start(match, outcome), votes + rest
        working = f"{total:f}/{weight}"
        if rest:
            working = f"{votes}/{say} × {working} + {rest}/{say} × {start:f}%"
        rows.append(_row(tr, f"{working} = {_rounded((votes * 100 * total / weight + rest * start) / say)}%", name))
    return rows


def _terms(rule: Rule, cast: _Cast, outcome: Outcome) -> list[tuple[str, Decimal]]:
    added = [(name, _figure(rule.totals([(weight, vote)])[outcome])) for name, weight, vote in cast]
    return [(name, value) for name, value in added if value]


def _total(terms: Sequence[tuple[str, Decimal]]) -> Decimal:
    return _figure(sum(value for _, value in terms))


def _sum(tr: Translator, name: str, terms: Sequence[tuple[str, Decimal]]) -> str:
    total = f"{tr.show(name)}: {_total(terms):f}"
    return f"{total} = {' + '.join(f'{term} {value:f}' for term, value in terms)}" if terms else total


def _row(tr: Translator, working: str, name: str) -> str:
    return f"{tr.show(working)}  {tr.show(name)}"


def _start(match: Match, outcome: Outcome) -> Decimal:
    return _figure(100 * match.start[outcome])


def _figure(value: float | Decimal, places: int = 2) -> Decimal:
    """With no needless zeros."""
    return _rounded(Decimal(value), places).normalize()


def _rounded(value: Decimal, places: int = 1) -> Decimal:
    return value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
