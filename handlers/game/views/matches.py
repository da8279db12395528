"""The list of matches, and news of one that has moved or gone."""

from collections.abc import Mapping, Sequence

from db.notices import Moved
from db.tables import Match, State
from domain.text import Text
from handlers.views import words
from handlers.views.message import Button, Message, bold, button, folded, lines, pack, rows_of
from handlers.views.translator import Translator

_SECTIONS = {
    State.OPEN: Text("Open for votes"),
    State.LOCKED: Text("Waiting for a /result"),
    State.SCHEDULED: Text("Coming up"),
    State.WAITING: Text("Postponed, or no time yet"),
}
_CARD_BUTTONS = 12


def listing(tr: Translator, matches: Mapping[State, Sequence[Match]], counts: Mapping[State, int]) -> list[Message]:
    blocks: list[str] = []
    for state, title in _SECTIONS.items():
        if shown := matches.get(state):
            blocks += ["", bold(tr.show(title)), *folded([_row(tr, match) for match in shown])]
            if counts[state] > len(shown):
                blocks.append(tr("and {n} more", n=counts[state] - len(shown)))
    keyboard = [[button(tr.plain("New match"), "new")], *rows_of(3, card_buttons(tr, matches[State.OPEN]))]
    return pack(
        blocks[1:] or [tr("No match is open. Start one: /forecast Real Madrid v Chelsea, Sat 21:00")],
        keyboard,
    )


def card_buttons(tr: Translator, matches: Sequence[Match]) -> list[Button]:
    """Each posts a card again. The matches of a round share one."""
    rounds = dict.fromkeys(match.round_id for match in matches if match.is_shared and match.round_id)
    singles = [match for match in matches if not (match.is_shared and match.round_id)]
    return [
        *(button(tr.plain("The round's card"), "round", round_id) for round_id in rounds),
        *(own_card_button(tr, match) for match in singles),
    ][:_CARD_BUTTONS]


def own_card_button(tr: Translator, match: Match) -> Button:
    return button(tr.plain("Card #{number}", number=match.number), "card", match.id)


def credited(name: str) -> Text | str:
    """A question mark is what is left of a member who has used /forget."""
    return Text("A former member") if name == "?" else name


def _row(tr: Translator, match: Match) -> str:
    time = tr.moment(match.kickoff)
    time = tr.plain("no time yet, locks {time}", time=time) if match.is_untimed else time
    when = () if match.state is State.WAITING else (time,)
    return " · ".join((f"#{match.number}", *when, words.told_apart(tr, match)))


def undo_buttons(tr: Translator, match: Match, action_id: int) -> list[Button]:
    return [button(tr.plain("Undo"), "undo", match.id, action_id)] if action_id else []


def moved(tr: Translator, match: Match, notice: Moved, action_id: int) -> Message:
    name, time = credited(notice.by), words.local_time(tr, match.kickoff)
    if match.state is State.WAITING:
        news = tr(
            "{name} postponed it. Votes are kept until it is given a time: /move #{number} Sat 15:00",
            name=name,
            number=match.number,
        )
    elif notice.reopens:
        news = tr("{name} reopened it until {time}. Votes are kept, and can be changed.", name=name, time=time)
    else:
        news = tr("{name} moved it to {time}. Votes are kept.", name=name, time=time)
    return _news(tr, "🕒", match, news, action_id)


def void_question(tr: Translator, match: Match, voters: int) -> Text:
    name = words.told_apart(tr, match)
    if voters:
        return Text("Void {match}? Its forecasts ({n}) will count for nobody.", match=name, n=voters)
    return Text("Void {match}? Nobody has forecast it.", match=name)


def voided(tr: Translator, match: Match, by: str, action_id: int) -> Message:
    return _news(tr, "🚫", match, tr("{name} voided it. It counts for nobody.", name=credited(by)), action_id)


def _news(tr: Translator, sign: str, match: Match, news: str, action_id: int) -> Message:
    heading = words.heading(sign, words.fixture(tr, match), match)
    return Message(lines(heading, news), rows_of(1, undo_buttons(tr, match, action_id)))
