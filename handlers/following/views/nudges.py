"""The reminder to vote, and the request for missing results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from markupsafe import Markup

from db.tables import Match
from domain.game.question import Kind, Score
from handlers.game.views.matches import card_buttons
from handlers.views import words
from handlers.views.message import MENTION_LIMIT, Button, Message, button, pack, rows_of
from handlers.views.translator import Translator
from handlers.views.words import Sign

_OFFERS = 50


def reminder(tr: Translator, matches: Sequence[Match], absent: Mapping[int, str]) -> list[Message]:
    """For the group. Whoever follows its button to their private chat is reminded there from then on."""
    mentions = [words.mention(tr, user_id, name) for user_id, name in absent.items()]
    numbers = tr.listed(tr.show(f"#{match.number}") for match in matches)
    more = tr("Votes are missing among {numbers}.", numbers=numbers) if matches[1:] else None
    return pack(
        [
            Markup(" ").join(filter(None, (next_lock(tr, matches[0]), more))),
            *(
                tr("Still to vote: {names}", names=Markup(tr.comma).join(few))
                for few in rows_of(MENTION_LIMIT, mentions)
            ),
        ],
        [
            *rows_of(3, card_buttons(tr, matches)),
            [mute_button(tr), button(tr.plain("Vote in private"), "picks", matches[0].group_id)],
        ],
    )


def next_lock(tr: Translator, match: Match) -> Markup:
    when = words.local_time(tr, match.kickoff)
    return "⏰ " + tr("{match} locks {time}.", match=words.fixture(tr, match), time=when)


def mute_button(tr: Translator) -> Button:
    return button(tr.plain("Don't remind me"), "mute")


def results_wanted(
    tr: Translator, matches: Sequence[Match], offers: Mapping[int, Score], *, is_night: bool
) -> list[Message]:
    how = (
        tr("Reply with the score, such as 2-0.")
        if len(matches) == 1
        else tr(
            "Reply with the scores in this order, one a line. For just some: #{number} 2-0", number=matches[0].number
        )
    )
    heading = f"{Sign.RESULTS_WANTED} " + tr.plural("How did it end?", "How did these end?", len(matches))
    has_tie = any(match.kind is Kind.TWO_LEGS for match in matches)
    of_ties = tr("For two legs, give the aggregate, once the second has been played.") if has_tie else None
    offered = [
        button(f"#{match.number} {words.scoreline(tr, match, score.goals)}", "offer", match.id, *score.goals)
        for match in matches
        if (score := offers.get(match.id))
    ][:_OFFERS]
    warning = tr("A button has openfootball's score, which is sometimes wrong. Tap it only if you know it is right.")
    listed = (f"#{match.number} {words.told_apart(tr, match)}" for match in matches)
    messages = pack([heading, *listed, how, of_ties, warning if offered else None], rows_of(1, offered))
    return [replace(message, is_silent=is_night) for message in messages]
