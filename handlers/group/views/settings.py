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
MEANINGS: dict[tuple[str, str], Text | str] = {
    ("method", "standard"): Text("more votes move you further"),
    ("method", "classroom"): Text("half your votes, half the starting point"),
    ("method", "count"): Text("your votes alone"),
    ("start", "base"): Text("a typical match"),
    ("start", "model"): Text("the model's forecast, a harder game"),
    ("results", "anyone"): Text("any member can enter one"),
    ("results", "admins"): Text("only admins enter them"),
    ("reminders", "on"): Text("one nudge before kick-off"),
    ("reminders", "off"): Text("no nudges"),
    ("table", "full"): Text("everyone's scores are public"),
    ("table", "top5"): Text("only the best five are named"),
    ("matches", "anyone"): Text("any member can create matches and factors"),
    ("matches", "admins"): Text("only admins create matches and factors"),
    **{("language", code): name for code, name in LANGUAGES.items()},
}
_LABELS: dict[str, Text | str] = {
    "standard": Text("Standard"),
    "classroom": Text("Classroom"),
    "count": Text("Count"),
    "base": Text("Typical start"),
    "model": Text("Model's start"),
    "results anyone": Text("Anyone's results"),
    "results admins": Text("Admins' results"),
    "matches anyone": Text("Anyone's matches"),
    "matches admins": Text("Admins' matches"),
    "on": Text("Reminders"),
    "off": Text("No reminders"),
    "full": Text("Full table"),
    "top5": Text("Top five"),
    **LANGUAGES,
}


def menu(tr: Translator, group: Group) -> Message:
    text = lines(
        "⚙️ " + bold(tr.plain("Settings")),
        zone_line(tr, group),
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
    return f"{tr.show(TITLES[name])}: {tr.show(value)} ({tr.show(MEANINGS[name, value])})"


def zone_line(tr: Translator, group: Group) -> str:
    return tr.plain("Time zone: {zone}", zone=group.timezone or Text("not set yet"))


def _choice(tr: Translator, group: Group, name: str, value: str) -> str:
    label = tr.show(_LABELS.get(f"{name} {value}") or _LABELS[value])
    return f"✓ {label}" if getattr(group, name) == value else label
