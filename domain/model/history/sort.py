"""The sorts of football whose teams are rated apart."""

from enum import StrEnum


class Sort(StrEnum):
    CLUBS = "clubs"
    NATIONS = "nations"
    LOCAL = "local"
    """Teams known only from one group's results."""
