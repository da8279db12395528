"""A reply from either feed."""

from domain.sources.competitions import Competition
from domain.sources.football_data import read_football_data
from domain.sources.openfootball import read_openfootball
from domain.sources.records import Fixture, Reading


def read_feed(document: bytes, competition: Competition, *, is_football_data: bool) -> Reading[Fixture]:
    return read_football_data(document) if is_football_data else read_openfootball(document, competition)
