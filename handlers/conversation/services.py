"""What handlers share for as long as the process runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from db.tournament.forecaster import Forecasts
from domain.following.sources import Sources
from domain.text import Text


@dataclass(frozen=True, slots=True)
class Services:
    bot_username: str
    manual: Mapping[str, Text]
    """Each command's line in /help."""
    menu: Mapping[str, Text]
    """Those of them that a group's command menu shows."""
    sources: Sources
    """The feeds that the operator has left on."""
    is_for_anyone: bool = True
    """False where the operator has named the groups that may play."""
    forecasts: Forecasts = field(default_factory=Forecasts)
