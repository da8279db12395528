"""A group's options."""

from db.group.actor import Actor
from db.store import Tx
from db.tables import Group
from domain.game.forecast import Method
from domain.text import Refusal

CHOICES = {
    "method": (Method.STANDARD.value, Method.CLASSROOM.value, Method.COUNT.value),
    "start": ("base", "model"),
    "results": ("anyone", "admins"),
    "reminders": ("on", "off"),
    "table": ("full", "top5"),
    "language": ("en", "ckb", "zh"),
    "matches": ("anyone", "admins"),
}


def choose(tx: Tx, group: Group, actor: Actor, name: str, value: str) -> bool:
    """False, with nothing changed, where a later choice has come first. A time zone must have been parsed."""
    if name != "timezone" and name not in CHOICES:
        raise Refusal(
            "The settings are {names}. For example: /settings method count",
            names=", ".join(["timezone", *CHOICES]),
        )
    if name in CHOICES and value not in CHOICES[name]:
        raise Refusal("The setting {name} can be: {values}.", name=name, values=", ".join(CHOICES[name]))
    check_may_choose(group, actor, name)
    if is_latest := actor.stamp.has_last_word(tx, f"{name} in {group.id}", group.id):
        setattr(group, name, Method(value) if name == "method" else value)
    return is_latest


def check_may_choose(group: Group, actor: Actor, name: str) -> None:
    """Any member may give the first time zone, so that a first match never waits for an admin."""
    if getattr(group, name) is not None and not actor.is_admin():
        raise Refusal("Only an admin can change the settings.")
