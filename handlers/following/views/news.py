"""What a feed has changed."""

from collections.abc import Sequence

from markupsafe import Markup

from db.notices import Change
from db.tables import Match
from domain.game.question import Score
from handlers.views import words
from handlers.views.message import Message, button, lines, pack
from handlers.views.translator import Translator


def changes(tr: Translator, news: Sequence[tuple[Match, Change]]) -> list[Message]:
    return pack(
        Markup("🕒 #{} {}: {}").format(m.number, words.fixture(tr, m), _sentence(tr, m, change)) for m, change in news
    )


def _sentence(tr: Translator, match: Match, change: Change) -> Markup:
    when = words.local_time(tr, match.kickoff)
    if change is Change.MOVED and match.is_untimed:
        return tr("moved, with no kick-off time yet. Voting ends {time}, and votes are kept.", time=when)
    if change is Change.MOVED and match.locked_at:
        return tr("moved to {time}. Its forecasts stay locked.", time=when)
    return {
        Change.MOVED: tr("moved to {time}. Votes are kept.", time=when),
        Change.REOPENED: tr("it locked too early, and is open again until {time}. Votes are kept.", time=when),
        Change.POSTPONED: tr("postponed. Votes are kept for its new date."),
        Change.CALLED_OFF: tr("called off, so it counts for nobody."),
        Change.WITHDRAWN: tr("the feed has taken back its result, so its points no longer count."),
        Change.EARLIER: tr(
            "it kicked off earlier than I was told, {time}. Votes made after that do not count.", time=when
        ),
    }[change]


def reinstated(tr: Translator, match: Match) -> Message:
    news = tr("It is back on, and its votes count again.")
    return Message(lines(words.heading("🕒", words.fixture(tr, match), match), news))


def dispute(tr: Translator, match: Match, feeds: Score) -> Message:
    assert match.score
    own, other = (f"{home}–{away}" for home, away in (match.score.goals, feeds.goals))
    text = lines(
        words.heading("⚖️", words.fixture(tr, match), match),
        tr(
            "The result was entered here as {own}, but the feed says {other}. "
            "An admin decides; until then {own} counts.",
            own=own,
            other=other,
        ),
    )
    choices = [(tr.plain("Use {score}", score=other), 1), (tr.plain("Keep {score}", score=own), 0)]
    return Message(text, [[button(label, "decide", match.id, value) for label, value in choices]])
