"""The first words in a new chat, and the manual."""

from collections.abc import Mapping

from domain.text import StaleButton, Text
from handlers.views.message import Message, bold, button, lines, rows_of
from handlers.views.translator import LANGUAGES, Translator

_SUBJECTS = (
    (Text("Play"), ("forecast", "factor", "vote", "result", "matches", "replay", "reason")),
    (Text("Scores"), ("table", "me", "why", "export")),
    (Text("Organise"), ("follow", "import", "move", "void", "undo", "season", "settings")),
    (Text("The model"), ("odds", "ratings", "live", "tournament", "bracket")),
)


def welcome(tr: Translator, offered_language: str) -> Message:
    text = lines(
        "👋 " + bold(tr.plain("Who here reads football best?")),
        tr(
            "Name a match, and everyone taps who they favour, and why. "
            "I keep the votes hidden until kick-off, then score them after the result."
        ),
        "",
        tr("Tap below, or send: /forecast Real Madrid v Chelsea, Sat 21:00"),
    )
    keyboard = [[button(tr.plain("New match"), "new"), button(tr.plain("Follow a league"), "follows")]]
    keyboard.append([button(tr.plain("Try a past match now"), "replay")])
    if offered_language != tr.language:
        keyboard.append([button(LANGUAGES[offered_language], "speak", offered_language)])
    return Message(text, keyboard)


def private_welcome(tr: Translator, bot_username: str) -> Message:
    return Message(
        lines(
            tr(
                "Touchline is a football forecasting game for groups. Add me to one: {link}",
                link=f"https://t.me/{bot_username}?startgroup=new",
            ),
            tr("Already playing? Tap Vote in private on a card, and your ballot opens here. /help lists the commands."),
        ),
        [[button(tr.plain("Try a past match now"), "replay")]],
    )


def manual(tr: Translator, commands: Mapping[str, Text], page: int) -> Message:
    """The five steps on page 0, and then the commands by subject. A new command lands in the last."""
    grouped = {name for _, names in _SUBJECTS for name in names}
    subjects = (*_SUBJECTS, (Text("More"), [name for name in commands if name not in grouped]))
    titles = [tr.plain("How to play"), *(tr.show(subject) for subject, _ in subjects)]
    keyboard = rows_of(3, [button(title, "help", place) for place, title in enumerate(titles) if place != page])
    if not 0 <= page < len(titles):
        raise StaleButton
    rows = [f"{tr.show(f'/{name}')} – {tr.show(commands[name])}" for name in subjects[page - 1][1]]
    return Message(lines(bold(titles[page]), *(rows if page else _steps(tr))), keyboard)


def _steps(tr: Translator) -> list[str]:
    return [
        tr("1. /forecast Real Madrid v Chelsea, Sat 21:00"),
        tr("2. Add the factors that will decide it."),
        tr("3. Tap who each factor favours. One tap is enough."),
        tr("4. At kick-off I lock and show every forecast, as home / draw / away."),
        tr("5. /result 2-0 scores everyone. A missed match costs nothing."),
        "",
        tr("Just joined? /matches has the open cards."),
    ]
