"""What the model knows of a team and of a league. Strengths are logs of goal rates.

log rate = both sides' tempo ± (home side's strength − away side's + home advantage)

A team's strength and tempo are its league's plus its own. Each has a mean and a variance.
"""

from dataclasses import dataclass, field

from domain.model.history.sort import Sort
from domain.model.learning.elo import NEW_TEAM


@dataclass(slots=True)
class Team:
    name: str
    league: str
    day: int
    """The ordinal of the day for which the numbers hold."""
    league_day: int = 0
    """Of its latest match in its league."""
    strength: float = 0.0
    strength_var: float = 0.0
    tempo: float = 0.0
    """How many goals its matches have, at both ends."""
    tempo_var: float = 0.0
    ground: float = 0.0
    """Its home advantage beyond the league's."""
    ground_var: float = 0.0
    usual: float = 0.0
    """A slow average of its strength, to which form returns."""
    elo: float = NEW_TEAM
    matches: int = 0
    """Played since it joined its league."""
    came_from: str = ""
    """The league it left for this one, while its route there is still to be learned from."""
    left_with: float = 0.0
    seat: float | None = None
    """The strength with which it joined, until it has settled."""


@dataclass(slots=True)
class League:
    sort: Sort
    day: int
    founded: int = 0
    """The day on which its record began, or took up again after missing seasons."""
    league_day: int = 0
    """Of its latest match. 0 for a pool of teams that are seen only in cups."""
    season_day: int = 0
    """When a team last joined it, which is when a season starts."""
    tier: int = 0
    """1 for a top division; 0 where it is not known."""
    strength: float = 0.0
    strength_var: float = 0.0
    tempo: float = 0.0
    tempo_var: float = 0.0
    home: float = 0.0
    home_var: float = 0.0
    home_miss: float = 0.0
    """A running mean of how much more the odds made of home sides than the ratings did."""
    mean: float = 0.0
    """A running mean of its teams' own strengths."""
    mean_elo: float = NEW_TEAM
    matches: int = 0
    priced: float = 0.0
    """The share of its recent matches that came with odds."""
    draws: float = 0.0
    """How much likelier its odds make a draw than the score grid does, as a log."""
    worth: dict[str, tuple[float, float]] = field(default_factory=dict)
    """Running means of goals and of what stands in for them, whose ratio is what one is worth."""
    routes: dict[str, float] = field(default_factory=dict)
    """By the league they came from: how much stronger newcomers proved than they were seated."""
    table: dict[str, tuple[int, int]] = field(default_factory=dict)
    """This season's points and matches played, by team."""
