"""What moved a forecast from the starting point, in words and as a chart, and what its assumptions are worth."""

from collections.abc import Iterator, Sequence
from functools import partial

from db.tables import Match
from domain.game.factors import label
from domain.game.forecast import Method, percentages
from domain.game.question import Kind, Probabilities
from domain.records.explain import Assumptions, Explanation, Step, Votes, distance
from handlers.game.views.votes import vote_name
from handlers.records.views.working import outcomes
from handlers.views import words
from handlers.views.charts.steps import Bar, steps_chart
from handlers.views.charts.style import sides
from handlers.views.message import Message, lines
from handlers.views.translator import Translator

_MOVED = 1e-9


def in_words(tr: Translator, match: Match, explanation: Explanation, shown: Probabilities) -> list[str]:
    names = list(outcomes(tr, match).values())
    rows = [tr.show(" / ".join(map(tr.show, names)))]
    for bar in _bars(tr, match, explanation, shown, names):
        what = tr.plain("{factor}: {move}", factor=bar.name, move=bar.move) if bar.move else tr.show(bar.name)
        rows.append(f"{tr.show(' / '.join(map(str, percentages(bar.chances))))}  {what}")
    return rows


def chart(tr: Translator, sign: str, match: Match, explanation: Explanation, shown: Probabilities) -> Message:
    drawn = tr.for_charts()
    names = [side.name for side in sides(list(outcomes(drawn, match).values()))]  # those that a font can draw
    bars = list(_bars(drawn, match, explanation, shown, names))
    caption = lines(words.heading(sign, words.fixture(tr, match), match))
    return Message(caption, chart=partial(steps_chart, drawn.plain("What moved the forecast"), names, bars))


def _bars(
    tr: Translator, match: Match, explanation: Explanation, shown: Probabilities, names: Sequence[str]
) -> Iterator[Bar]:
    """Each names the outcome that it raised most. The last is the forecast that was shown."""
    stops = [(_name(tr, step, explanation.shared_votes, names), step.forecast) for step in explanation.steps]
    if explanation.typed:
        typed = tr.plain("Exact numbers ({n} of {members})", n=explanation.typed, members=explanation.members)
        stops.append((typed, explanation.forecast))
    if distance(explanation.forecast, shown) > _MOVED:  # the first release kept nothing of a forgotten member
        stops.append((tr.plain("Members since forgotten"), shown))
    stops[-1] = stops[-1][0], shown
    before = [match.start[outcome] for outcome in match.kind.outcomes]
    yield Bar(tr.plain("Starting point"), before, "")
    for name, forecast in stops:
        after = [forecast[outcome] for outcome in match.kind.outcomes]
        rises = [new - old for new, old in zip(after, before, strict=True)]
        most = rises.index(max(rises))
        gain = percentages(after)[most] - percentages(before)[most]
        move = f"{tr.show(names[most])} {tr.show(f'+{gain}')}" if gain > 0 else tr.plain("hardly a change")
        yield Bar(name, after, move)
        before = after


def _name(tr: Translator, step: Step, votes: Votes | None, names: Sequence[str]) -> str:
    name = tr.plain("{factor} ×{weight}", factor=label(step.factor), weight=step.weight)
    if votes is None:
        return name
    return tr.plain("{factor} ({vote})", factor=name, vote=vote_name(tr, (names[0], names[-1]), votes[step.factor]))


def assumptions(tr: Translator, match: Match, explanation: Explanation) -> list[str]:
    def written(chances: Probabilities) -> str:
        return words.chances(chances, match.kind)

    assumed = explanation.assumptions
    assert assumed
    overlaps = [
        tr.plain(
            "{first} overlaps with {second}. Counted as one: {chances}",
            first=label(joined.names[0]),
            second=label(joined.names[1]),
            chances=written(joined.forecast),
        )
        for joined in assumed.joined
    ]
    rows = [
        tr.plain("The weights are right. With equal weights: {chances}", chances=written(assumed.equal_weights))
        if assumed.equal_weights
        else tr.plain("The weights are right. Here they are all equal."),
        _range(tr, match, explanation, assumed),
        _even(tr, match, written(assumed.without_even))
        if assumed.without_even
        else tr.plain("No vote was even, so it does not matter what even means."),
        *(overlaps or [tr.plain("Nothing counts twice. I know of no overlap among these factors.")]),
    ]
    return [f"• {row}" for row in rows]


def _range(tr: Translator, match: Match, explanation: Explanation, assumed: Assumptions) -> str:
    low, high = assumed.low, assumed.high
    shown = [percent / 100 for percent in percentages(explanation.forecast)]  # rounded to add up, so 11.5 may be 11
    ends = [
        (name, min(low[o], shown[o]), max(high[o], shown[o]))
        for o, name in outcomes(tr, match).items()
        if high[o] - low[o] > _MOVED
    ]
    moved = [
        tr.plain("{outcome} {low:.0%} to {high:.0%}", outcome=name, low=least, high=most)
        for name, least, most in ends
        if f"{least:.0%}" != f"{most:.0%}"
    ]
    ranges = tr.listed(moved) if moved else tr.plain("hardly a change")
    sentence = (
        tr.plain("A vote is all or nothing. Move one by a step: {ranges}", ranges=ranges)
        if explanation.members == 1
        else tr.plain("A vote is all or nothing. Move all on one factor by a step: {ranges}", ranges=ranges)
    )
    if len(explanation.steps) == 1:
        return sentence
    return tr.plain("{sentence}. {factor} matters most.", sentence=sentence, factor=label(assumed.decisive))


def _even(tr: Translator, match: Match, chances: str) -> str:
    if match.method is Method.STANDARD:
        return tr.plain("Even means level sides, not a draw. With even votes left out: {chances}", chances=chances)
    if match.kind is Kind.TO_QUALIFY:
        return tr.plain("Even votes are evidence. With them left out: {chances}", chances=chances)
    return tr.plain("Even means a draw. With even votes left out: {chances}", chances=chances)
