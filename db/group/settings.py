"""A group's options."""

from zoneinfo import ZoneInfo

from db.group.actor import Actor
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


def choose(group: Group, actor: Actor, name: str, value: str) -> None:
    if name not in CHOICES:
        raise Refusal(
            "The settings are {names}. For example: /settings method count",
            names=", ".join(["timezone", *CHOICES]),
        )
    if value not in CHOICES[name]:
        raise Refusal("The setting {name} can be: {values}.", name=name, values=", ".join(CHOICES[name]))
    _check_admin(actor)
    setattr(group, name, Method(value) if name == "method" else value)


def check_may_set_zone(group: Group, actor: Actor) -> None:
    """Any member may give the first time zone, so that a first match never waits for an admin."""
    if group.timezone is not None:
        _check_admin(actor)


def set_zone(group: Group, actor: Actor, zone: ZoneInfo) -> None:
    check_may_set_zone(group, actor)
    group.timezone = zone.key


def _check_admin(actor: Actor) -> None:
    if not actor.is_admin():
        raise Refusal("Only an admin can change the settings.")
