"""The slow steps of a forecast, each a function that can be sent to the worker."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256

from domain.forecasting.listing import Listing
from domain.teams.names import team_key
from domain.tournament.bracket import Bracket
from domain.tournament.certainty import with_doubt
from domain.tournament.engine.simulator import Chances
from domain.tournament.forecast import Setup
from domain.tournament.outlook import Progress, progress_of, set_up_fairly
from domain.tournament.pool import Standing, standings, with_open_race


def progress(listing: Listing) -> Progress:
    return progress_of(listing.fixtures, listing.name, listing.ratings, listing.squads)


def set_ups(listing: Listing, days: Sequence[date | None]) -> list[tuple[Setup, bool, bytes]]:
    return [(setup, is_blind, digest(setup)) for setup, is_blind in (_set_up(listing, day) for day in days)]


def chances(setup: Setup, runs: int) -> Chances:
    return with_doubt(setup.tournament, setup.chances(runs))


def pool_standings(listing: Listing, brackets: Sequence[Bracket]) -> list[Standing]:
    setup, _ = _set_up(listing, None)
    spelled = {team_key(team): team for team in setup.tournament.teams}
    listed = set(setup.tournament.teams)
    teams = tuple(team if team in listed else spelled.get(team_key(team), team) for team in brackets[0].teams)
    found = standings(setup, [replace(bracket, teams=teams) for bracket in brackets])
    return with_open_race(found, brackets[0].played_in(setup.tournament))


def _set_up(listing: Listing, as_of: date | None) -> tuple[Setup, bool]:
    return set_up_fairly(listing.fixtures, listing.name, listing.ratings, as_of, listing.squads)


def digest(value: object) -> bytes:
    return sha256(repr(value).encode()).digest()
