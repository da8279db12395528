"""The card of a match, the factor picker under it, and what a tap on either answers."""

from collections.abc import Sequence

from markupsafe import Markup

from db.game.factors import Changes
from db.tables import Factor, Match, Replay, State
from domain.facts.findings import Facts
from domain.fold import fold
from domain.game.factors import DEFAULT_SET, GUT_FEELING, SUGGESTIONS, TypedFactor, starter_set
from domain.game.forecast import Method, Vote
from domain.game.question import Kind
from domain.teams.labels import short_names
from domain.text import Text
from handlers.game.views.evidence import evidence_lines
from handlers.game.views.replay import lock_button, subtitle
from handlers.game.views.votes import vote_name
from handlers.views import words
from handlers.views.message import TEXT_LIMIT, Button, Message, button, lines, rows_of, width
from handlers.views.translator import Translator
from handlers.views.words import Sign

WHAT_COUNTS = {
    Kind.MATCH: Text("the result after 90 minutes counts"),
    Kind.NEUTRAL: Text("neutral ground, the result after 90 minutes counts"),
    Kind.TWO_LEGS: Text("the aggregate of two legs counts, before extra time"),
    Kind.TO_QUALIFY: Text("who goes through counts, extra time and penalties included"),
}
POSTPONED = Text("Postponed. Votes are kept, and the card comes back before its new date.")
_BASE_RATES = {
    Kind.MATCH: Text("a typical home match"),
    Kind.NEUTRAL: Text("a typical match on neutral ground"),
    Kind.TWO_LEGS: Text("a typical tie"),
    Kind.TO_QUALIFY: Text("a coin toss"),
}
_BESIDE_A_TEAM = {
    Vote.STRONGLY_HOME: Text("« easily"),
    Vote.SLIGHTLY_HOME: Text("‹ slightly"),
    Vote.SLIGHTLY_AWAY: Text("slightly ›"),
    Vote.STRONGLY_AWAY: Text("easily »"),
}
_ORDINARY = (Vote.HOME, Vote.EVEN, Vote.AWAY)
_ROOM_FOR_NAMES = 1900
_ROOM_FOR_EVIDENCE = 2400
_ROOM_FOR_LAST_SENTENCE = 150


def card(
    tr: Translator,
    match: Match,
    factors: Sequence[Factor],
    voters: Sequence[str],
    facts: Facts,
    replay: Replay | None,
    *,
    is_alone: bool,
) -> Message:
    top = (
        words.heading(Sign.CARD, words.fixture(tr, match), match),
        subtitle(tr, match, replay) if replay else kickoff(tr, match) + " · " + tr.show(WHAT_COUNTS[match.kind]),
    )
    if match.state is State.VOID:
        return Message(lines(*top, tr("This match was voided.")))
    if match.state in (State.SCHEDULED, State.WAITING):
        return Message(lines(top[0], tr.show(POSTPONED)))
    if match.state is not State.OPEN:
        who = words.roll_call(tr, voters, _ROOM_FOR_NAMES)
        locked = tr("Locked at kick-off. In: {names}", names=who) if voters else tr("Locked at kick-off.")
        if match.is_untimed or replay:
            locked = tr("Locked. In: {names}", names=who) if voters else tr("Locked.")
        return Message(lines(*top, locked))
    body = lines(*top, starting_point(tr, match), *_about_factors(tr, match, factors, facts))
    who = words.roll_call(tr, voters, min(_ROOM_FOR_NAMES, TEXT_LIMIT - width(body) - _ROOM_FOR_LAST_SENTENCE))
    text = lines(body, _last_line(tr, who if voters else None, has_factors=bool(factors), is_replay=bool(replay)))
    teams = short_names(match.home, match.away)
    keyboard = [row for factor in factors for row in _factor_rows(tr, match, teams, factor)]
    add, mine = button(tr.plain("Add factor"), "picker", match.id), button(tr.plain("My forecast"), "mine", match.id)
    keyboard.append([mine] if is_alone else [add, mine, button(tr.plain("Vote in private"), "private", match.id)])
    return Message(text, [*keyboard, [lock_button(tr, match)]] if replay else keyboard)


def kickoff(tr: Translator, match: Match) -> Markup:
    time = words.local_time(tr, match.kickoff)
    return tr("No kick-off time yet, so it locks early: {time}", time=time) if match.is_untimed else time


def _last_line(tr: Translator, who: str | None, *, has_factors: bool, is_replay: bool) -> str:
    """A replay has no kick-off."""
    if is_replay and who:
        return tr("Votes stay hidden until it locks. In: {names}", names=who)
    if who:
        return tr("Votes stay hidden until kick-off. In: {names}", names=who)
    if is_replay and has_factors:
        return tr("Tap who each factor favours: one tap is enough. Votes stay hidden until it locks.")
    if has_factors:
        return tr("Tap who each factor favours: one tap is enough. Votes stay hidden until kick-off.")
    if is_replay:
        return tr("Add a factor, and vote on it here. Votes stay hidden until it locks.")
    return tr("Add a factor, and vote on it here. Votes stay hidden until kick-off.")


def _about_factors(tr: Translator, match: Match, factors: Sequence[Factor], facts: Facts) -> list[str]:
    """A phone cuts the buttons short, so a factor that members added is named here even without evidence."""
    shown = evidence_lines(tr, match, factors, facts, _ROOM_FOR_EVIDENCE)
    bare = [factor for factor in factors if factor.id not in shown and factor.key != GUT_FEELING.key]
    if {factor.key for factor in bare} <= {suggestion.key for suggestion in DEFAULT_SET}:
        return list(shown.values())
    names = _weighted_list(tr, bare)
    listing = tr("Other factors: {factors}", factors=names) if shown else tr("Factors: {factors}", factors=names)
    return [*shown.values(), listing]


def _factor_rows(tr: Translator, match: Match, teams: Sequence[str], factor: Factor) -> list[list[Button]]:
    rows = [[factor_button(tr, factor), *vote_buttons(tr, teams, factor.id)]]
    if match.method is Method.STANDARD and factor.key == GUT_FEELING.key:
        strong = (Vote.STRONGLY_HOME, Vote.STRONGLY_AWAY)
        rows.append([button(vote_name(tr, teams, vote), "v", factor.id, vote.value) for vote in strong])
    return rows


def vote_buttons(
    tr: Translator, teams: Sequence[str], factor_id: int, steps: Sequence[Vote] = _ORDINARY
) -> list[Button]:
    return [button(step_label(tr, teams, vote), "v", factor_id, vote.value) for vote in steps]


def step_label(tr: Translator, teams: Sequence[str], vote: Vote) -> str:
    """Short enough for five in a row. A team's name is always the ordinary vote, because that is what people tap."""
    return tr.show(_BESIDE_A_TEAM[vote]) if vote in _BESIDE_A_TEAM else words.side_voted(tr, teams, vote.side)


def starting_point(tr: Translator, match: Match) -> Markup:
    source = _BASE_RATES[match.kind] if match.start == match.kind.base_rate else Text("the model's forecast")
    numbers = words.chances(match.start, match.kind)
    if match.method is Method.COUNT:
        return tr(
            "Only your votes count. Points are measured from {chances} ({source})",
            chances=numbers,
            source=source,
        )
    return tr("Starting point: {chances} ({source})", chances=numbers, source=source)


def weighted(tr: Translator, factor: Factor) -> str:
    name = tr.show(factor.label) if isinstance(factor.label, Text) else factor.name
    return _times(tr, name, factor.weight)


def _times(tr: Translator, name: str, weight: int) -> str:
    return f"{name} {tr.show(f'×{weight}')}"


def _weighted_list(tr: Translator, factors: Sequence[Factor]) -> str:
    return tr.listed(tr.show(weighted(tr, factor)) for factor in factors)


def factor_button(tr: Translator, factor: Factor) -> Button:
    return button(weighted(tr, factor) + (" 💬" if factor.evidence else ""), "evidence", factor.id)


def picker(tr: Translator, match: Match, factors: Sequence[Factor], last_time: Sequence[TypedFactor]) -> Message:
    """It offers only what is not on the card."""
    weights = {factor.key: factor.weight for factor in factors}
    sets = []
    if any(fold(typed.name) not in weights for typed in starter_set(match.method)):
        sets.append(button(tr.plain("Starter set"), "starter", match.id))
    if any(weights.get(fold(typed.name)) != typed.weight for typed in last_time):
        sets.append(button(tr.plain("Same as last time"), "again", match.id))
    suggestions = [
        button(_times(tr, tr.show(suggestion.name), suggestion.weight), "suggest", match.id, index)
        for index, suggestion in enumerate(SUGGESTIONS)
        if suggestion.key not in weights
    ]
    text = lines(
        words.heading(Sign.FACTORS, tr.plain("What will decide {match}?", match=words.fixture(tr, match)), match),
        tr("Tap, or reply with your own, weighted 1 to 5: Injuries 2 - Alaba is out"),
    )
    return Message(text, rows_of(3, [*sets, *suggestions]))


def factor_changes(tr: Translator, changes: Changes) -> str:
    sentences = []
    if changes.added:
        sentences.append(tr.plain("Added {factors}.", factors=_weighted_list(tr, changes.added)))
    if changes.changed:
        sentences.append(tr.plain("Updated {factors}.", factors=_weighted_list(tr, changes.changed)))
    sentences += [
        tr.plain(
            "{factor} overlaps with {other}: take care not to count the same thing twice.",
            factor=new.label,
            other=old.label,
        )
        for new, old in changes.overlapping
    ]
    return " ".join(sentences) or tr.plain("That is already on the card.")
