"""What an undo would take back, and what it has."""

from collections.abc import Sequence

from db.game.undo import Deed, Undone
from db.tables import Action, Match
from domain.text import Text
from handlers.game.views.matches import credited
from handlers.views import words
from handlers.views.message import Message, pack
from handlers.views.translator import Translator

_DEEDS = {
    Deed.RESULT: Text("the result"),
    Deed.CORRECTION: Text("the correction"),
    Deed.VOID: Text("the void"),
    Deed.MOVE: Text("the move"),
}


def named(tr: Translator, match: Match, actions: Sequence[Action]) -> str:
    """What one message did, by the last of its matches."""
    what = f"#{match.number} {words.told_apart(tr, match)}: {tr.show(_DEEDS[Deed.of(actions[0])])}"
    return what if len(actions) == 1 else tr.plain("{names} and {n} more", names=what, n=len(actions) - 1)


def costs_votes(tr: Translator, match: Match, action: Action) -> Text:
    return Text(
        "That locks {match} as it stood on {time}, and the votes cast since then are lost for good.",
        match=words.fixture(tr, match),
        time=action.before.kickoff,
    )


def undone(tr: Translator, news: Sequence[tuple[Match, Undone]]) -> list[Message]:
    blocks: list[str] = []
    for match, notice in news:
        took = tr("{name} took back {deed}.", name=credited(notice.by), deed=_DEEDS[Deed(notice.deed)])
        standing = words.standing(tr, match)
        now = tr(standing.template, **standing.values | {"time": words.local_time(tr, match.kickoff)})
        blocks += ["", words.heading("↩️", words.fixture(tr, match), match), took, now]
    return pack(blocks[1:])
