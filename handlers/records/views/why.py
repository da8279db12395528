"""A forecast explained: the group's, with its disagreements and Bayes, or a member's own."""

from collections.abc import Mapping, Sequence

from db.tables import Forecast, Match
from domain.game.factors import label
from domain.game.question import Kind, Probabilities
from domain.records.explain import Explanation
from domain.records.group import FactorCount, FactorRecord, disagreements
from domain.teams.labels import short_names
from domain.text import Text
from handlers.game.views.ballot import own_forecast
from handlers.records.views import steps, working
from handlers.views import words
from handlers.views.message import Button, Message, bold, button, lines, pack, quoted
from handlers.views.translator import Translator

_SIGN = "🔍"
_SPLITS_SHOWN = 3
_ROUNDING = Text("Each result is rounded to its last digit, and whole chances so that they add up to 100.")


def of_group(
    tr: Translator,
    match: Match,
    combined: Probabilities,
    explanation: Explanation | None,
    counts: Sequence[FactorCount],
    records: Mapping[str, FactorRecord],
    posterior: Probabilities,
) -> list[Message]:
    blocks: list[str] = [
        words.heading(_SIGN, words.fixture(tr, match), match),
        tr(
            "The group's forecast, {chances}, is the mean of its members'.",
            chances=bold(words.chances(combined, match.kind)),
        ),
    ]
    charts = []
    if explanation and explanation.steps:
        blocks += ["", *steps.in_words(tr, match, explanation, combined), *_disagreements(tr, match, counts)]
        blocks += _in_depth(tr, match, explanation)
        charts.append(steps.chart(tr, _SIGN, match, explanation, combined))
    elif explanation:
        blocks.append(tr("Everyone gave exact numbers, so there are no votes to add up."))
    blocks += [*_records(tr, match, records), *_bayes(tr, match, posterior), "", tr.show(_ROUNDING)]
    return pack(blocks, [[_own_button(tr, match)]]) + charts


def own(
    tr: Translator, group_title: str, match: Match, forecast: Forecast | None, explanation: Explanation | None
) -> list[Message]:
    blocks = [
        words.heading(_SIGN, words.fixture(tr, match), match),
        tr.show(group_title),
        own_forecast(tr, match, forecast),
    ]
    charts = []
    if forecast and explanation and explanation.steps:
        blocks += ["", *steps.in_words(tr, match, explanation, forecast.chances), *_in_depth(tr, match, explanation)]
        blocks += ["", tr.show(_ROUNDING)]
        charts.append(steps.chart(tr, _SIGN, match, explanation, forecast.chances))
    elif forecast:
        blocks.append(tr("They count as you typed them, so there are no votes to add up."))
    elif not match.locked_at:
        blocks.append(tr("Tap a factor on its card, then ask again."))
    keyboard = [[button(tr.plain("The group's forecast"), "why", match.id)]] if match.locked_at else []
    return pack(blocks, keyboard) + charts


def _in_depth(tr: Translator, match: Match, explanation: Explanation) -> list[str]:
    votes = explanation.shared_votes
    sums = _section(tr.plain("The arithmetic"), working.of_ballot(tr, match, explanation.steps, votes)) if votes else []
    return [*sums, *_section(tr.plain("What the count assumes"), steps.assumptions(tr, match, explanation))]


def _section(title: str, rows: Sequence[str]) -> list[str]:
    """Folded until it is tapped."""
    return ["", bold(title), *quoted(rows)] if rows else []


def only_in_private(tr: Translator, match: Match) -> Message:
    reason = (
        tr("I explain your own votes in private.")
        if match.locked_at
        else tr("Votes stay hidden until it locks. I can explain your own in private.")
    )
    return Message(lines(words.heading(_SIGN, words.fixture(tr, match), match), reason), [[_own_button(tr, match)]])


def _own_button(tr: Translator, match: Match) -> Button:
    return button(tr.plain("Explain mine, in private"), "mywhy", match.id)


def _disagreements(tr: Translator, match: Match, counts: Sequence[FactorCount]) -> list[str]:
    splits = disagreements(counts)[:_SPLITS_SHOWN]
    if not splits:
        return ["", tr("Nobody disagreed on any factor.")]
    home, away = short_names(match.home, match.away)
    return [
        "",
        bold(tr.plain("Where you disagreed most")),
        tr("Votes for {home} · even · {away}", home=home, away=away),
        *(f"{tr.show(f'{s.home} · {s.even} · {s.away}')}  {tr.show(label(s.name))}" for s in splits),
    ]


def _records(tr: Translator, match: Match, records: Mapping[str, FactorRecord]) -> list[str]:
    rows = []
    for name, record in records.items():
        sentences = []
        if record.backed:
            sentences.append(
                tr.plain(
                    "When the vote gave {factor} to a side, it won {won} of {n}.",
                    factor=label(name),
                    won=record.won,
                    n=record.backed,
                )
            )
        if record.even and match.kind is not Kind.TO_QUALIFY:
            sentences.append(
                tr.plain(
                    "With {factor} even, {drawn} of {n} ended level.",
                    factor=label(name),
                    drawn=record.even_drew,
                    n=record.even,
                )
            )
        rows += [" ".join(sentences)] if sentences else []
    return _section(tr.plain("The factors' record before this match"), rows)


def _bayes(tr: Translator, match: Match, posterior: Probabilities) -> list[str]:
    start, reached = words.chances(match.start, match.kind), words.chances(posterior, match.kind)
    if posterior == match.start:
        return [
            "",
            tr("With no earlier results to learn from, Bayes stays at the starting point: {chances}", chances=start),
        ]
    rows = [
        tr("Starting point × Evidence = Posterior"),
        *working.of_bayes(tr, match, posterior),
        tr("The evidence is how the group leaned, trusted as far as earlier results bore such leans out."),
    ]
    return _section(tr.plain("Bayes: {chances}", chances=reached), rows)
