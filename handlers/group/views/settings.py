"""The settings menu."""

from db.group.settings import CHOICES
from db.tables import Group
from domain.text import Text
from handlers.views.message import Message, bold, button, lines
from handlers.views.translator import LANGUAGES, Translator

TITLES = {
    "method": Text("Method"),
    "start": Text("Start from"),
    "results": Text("Results"),
    "reminders": Text("Reminders"),
    "table": Text("Table"),
    "language": Text("Language"),
    "matches": Text("Matches"),
}
_OPTIONS: dict[tuple[str, str], tuple[Text | str, Text | str]] = {
    ("method", "standard"): (Text("Standard"), Text("more votes move you further")),
    ("method", "classroom"): (Text("Classroom"), Text("half your votes, half the starting point")),
    ("method", "count"): (Text("Count"), Text("your votes alone")),
    ("start", "base"): (Text("Typical start"), Text("a typical match")),
    ("start", "model"): (Text("Model's start"), Text("the model's forecast, a harder game")),
    ("results", "anyone"): (Text("Anyone's results"), Text("any member can enter one")),
    ("results", "admins"): (Text("Admins' results"), Text("only admins enter them")),
    ("reminders", "on"): (Text("Reminders"), Text("one nudge before kick-off")),
    ("reminders", "off"): (Text("No reminders"), Text("no nudges")),
    ("table", "full"): (Text("Full table"), Text("everyone's scores are public")),
    ("table", "top5"): (Text("Top five"), Text("only the best five are named")),
    ("matches", "anyone"): (Text("Anyone's matches"), Text("any member can create matches and factors")),
    ("matches", "admins"): (Text("Admins' matches"), Text("only admins create matches and factors")),
    **{("language", code): (name, name) for code, name in LANGUAGES.items()},
}
"""Each choice's button, and what it means."""


def menu(tr: Translator, group: Group) -> Message:
    text = lines(
        "⚙️ " + bold(tr.plain("Settings")),
        tr.plain("Time zone: {zone}", zone=group.timezone or Text("not set yet")),
        *(setting_line(tr, group, name) for name in CHOICES),
        tr("Admins can change them. Cards already posted keep their method and starting point."),
    )
    keyboard = [
        [button(_choice(tr, group, name, value), "set", name, value) for value in values]
        for name, values in CHOICES.items()
    ]
    return Message(text, [*keyboard, [button(tr.plain("Time zone"), "zone")]])


def setting_line(tr: Translator, group: Group, name: str) -> str:
    value = str(getattr(group, name))
    if name == "timezone":
        return tr.plain("Time zone: {zone}, where it is now {time}.", zone=value, time=tr.now)
    return f"{tr.show(TITLES[name])}: {tr.show(value)} ({tr.show(_OPTIONS[name, value][1])})"


def _choice(tr: Translator, group: Group, name: str, value: str) -> str:
    label = tr.show(_OPTIONS[name, value][0])
    return f"✓ {label}" if getattr(group, name) == value else label
