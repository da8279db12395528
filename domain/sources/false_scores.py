"""The scores in openfootball's files that are known to be false."""

from datetime import date

from domain.sources.competitions import Competition

_LEAGUES, _FROM, _UNTIL = ("en.2", "en.3", "en.4"), date(2025, 11, 1), date(2026, 7, 1)


def may_be_false(competition: Competition | None, day: date) -> bool:
    """Over a quarter of these leagues' scores between these days are not the real ones, and nothing shows which."""
    return competition is not None and competition.key in _LEAGUES and _FROM <= day < _UNTIL
