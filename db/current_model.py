"""The model's ratings, held in memory and shared by every group."""

from collections.abc import Sequence
from functools import cache
from math import log
from pathlib import Path

from db.bundled import load_ratings
from domain.model.rated_teams import RatedTeams
from domain.model.ratings import Ratings
from domain.sources.records import Played


class CurrentModel:
    """`teams` is replaced whole and never changed, so any thread may read it."""

    def __init__(self, ratings_file: Path | None = None) -> None:
        """Blocks for some tens of milliseconds. Without a file at that path, the bundled ratings serve."""
        self._start = RatedTeams(load_ratings(ratings_file)) if ratings_file and ratings_file.exists() else _bundled()
        self.teams = self._start
        self.teams.candidates("misspelt")  # loads the fuzzy matcher now, rather than on the writer thread

    @property
    def ratings(self) -> Ratings:
        return self.teams.ratings

    @property
    def first_ratings(self) -> Ratings:
        """From before the feeds' results. A tournament learns its own, up to the day that it is forecast from."""
        return self._start.ratings

    def learn(self, played: Sequence[Played]) -> None:
        """Take all the feeds' results so far, in place of those given before. Too slow for the event loop."""
        self.teams = self._start.after(played)

    def strength(self, name: str) -> float | None:
        """Higher is stronger. None for a name that is not certainly a rated team's."""
        teams = self.teams
        if (key := teams.directory.certain(name)) is None:
            return None
        team = teams.ratings.teams[key]
        return log(team.attack / team.defence)


@cache
def _bundled() -> RatedTeams:
    return RatedTeams(load_ratings())
