"""The model's constants. `python -m benchmarks.accuracy.fit` shows how they were fitted.

Each `*_sd` is a standard deviation on the scale of log goal rates. Drifts are per year.
"""

from dataclasses import dataclass

from domain.model.history.sort import Sort


@dataclass(frozen=True, slots=True)
class Settings:
    # A team that has not been seen before
    founder_sd: float = 0.259
    newcomer_sd: float = 0.164
    tempo_sd: float = 0.126
    ground_sd: float = 0.0204
    promoted: float = 0.143
    """How far below its new league's mean a promoted team starts."""
    relegated: float = 0.0743
    lower_step: float = 0.346
    """Those two steps between lower divisions, as a share of those to and from the top one."""
    carried: float = 0.18
    """The share of its standing that a team takes to another league."""
    route_rate: float = 0.0437

    # Time
    drift_sd: float = 0.149
    break_sd: float = 0.0322
    tempo_drift_sd: float = 0.0379
    home_drift_sd: float = 0.0121
    league_drift_sd: float = 0.02
    fade: float = 0.259
    """The share of the way that strength returns to the usual in a year."""
    break_fade: float = 0.323
    winter: float = 0.3
    """The share of a close season that a winter break counts for."""
    usual_kept: float = 0.97
    """The share of the usual's distance from the league's mean that lasts."""
    usual_rate: float = 0.0279
    tempo_fade: float = 0.393

    # What a match teaches
    noise: float = 1.67
    """The variance of goals, as a multiple of Poisson's."""
    friendly_noise: float = 1.0
    rout: float = 3.81
    """A surprise is damped so as never to pass this many standard deviations."""
    adjusted_goals: float = 0.498
    """This and the next four are weights, beside 1 for goals."""
    shots_on_target: float = 0.323
    shots: float = 0.361
    xg: float = 0.721
    non_shot_xg: float = 1.1
    reach: float = 1.62
    """Stretches a lead in shots to the lead in goals that it stands for."""
    red_card: float = 0.339
    """The goals of a side's deficit that a sending-off excuses."""
    sharpening: float = 1.26
    """The noise is divided by the sum of the weights to this power."""
    odds_sd: float = 0.03
    odds_tempo_sd: float = 0.1
    odds_reach: float = 1.03
    """Odds underrate favourites."""
    odds_outlier: float = 3.0
    """The smaller this is, the less a startling price is believed."""
    odds_draws: float = 0.05
    """Corrects the odds' chance of a draw in a mismatch."""

    # From ratings to rates
    stakes: float = 0.43
    """What the last match is worth to a side that needs it, against one that does not."""
    stretch: float = 1.08
    caution: float = 0.804
    """How much uncertainty narrows the gap between two sides."""
    flatten: float = 0.0837
    """How much of the extra goals that a mismatch implies fail to come."""
    spread: float = 0.85
    """Scales a strength's doubt for the simulator. Match forecasts fix the variances' ratios, but not their size."""
    least_sd: float = 0.0
    """The simulator's least doubt. Odds tell today's strength closely, but not that of the months to come."""

    elo_k: float = 14.0


@dataclass(frozen=True, slots=True)
class Tuning:
    clubs: Settings
    priced: Settings
    """For leagues whose matches come with odds."""
    nations: Settings
    local: Settings
    """Chosen, not fitted: a school's teams differ more, and change faster, than a league's."""

    def of(self, sort: Sort, priced: bool) -> Settings:
        if sort is Sort.CLUBS:
            return self.priced if priced else self.clubs
        return self.nations if sort is Sort.NATIONS else self.local


# fmt: off
TUNING = Tuning(
    clubs=Settings(),
    priced=Settings(
        founder_sd=0.216, newcomer_sd=0.22, tempo_sd=0.0779, ground_sd=0.0064, promoted=0.168,
        relegated=0.12, lower_step=0.5, carried=0.204, route_rate=0.0907, drift_sd=0.14, break_sd=0.0432,
        tempo_drift_sd=0.0142, home_drift_sd=0.004, fade=0.135, break_fade=2.88, winter=0.316,
        usual_rate=0.044, tempo_fade=0.209, noise=0.104, rout=3.67, shots_on_target=0.607, shots=0.804,
        reach=1.8, red_card=0.253, sharpening=0.983, odds_sd=0.0485, odds_tempo_sd=0.0653, odds_reach=1.04,
        odds_outlier=15.4, odds_draws=0.034, stretch=1.02, caution=3.25, flatten=0.138, stakes=0.4, least_sd=0.105,
    ),
    nations=Settings(
        founder_sd=1.0, newcomer_sd=0.724, tempo_sd=0.265, ground_sd=0.0379, promoted=1.0, lower_step=0.5,
        drift_sd=0.078, break_sd=0.001, tempo_drift_sd=0.00634, home_drift_sd=0.0078,
        league_drift_sd=0.0911, fade=0.0179, break_fade=0.0001, usual_rate=0.0196, tempo_fade=0.0333,
        noise=0.92, friendly_noise=1.19, rout=4.01, reach=1.55, sharpening=0.165, stretch=1.15,
        caution=7.47, flatten=0.0252, adjusted_goals=0.592, spread=1.0, elo_k=40.0,
    ),
    local=Settings(founder_sd=0.35, tempo_sd=0.12, drift_sd=0.2, spread=1.0, elo_k=30.0),
)
# fmt: on
