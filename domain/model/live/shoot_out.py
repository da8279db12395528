"""A penalty shoot-out, exactly: five kicks each, then sudden death."""

from math import comb

from domain.model.live.moment import ShootOut

KICKS = 5
KICK_SCORES = 0.75


def home_wins(shoot_out: ShootOut) -> float:
    """The chance that the home side wins. With equal takers, who kicks first makes no difference.

    >>> round(home_wins(ShootOut(scored=(1, 0), taken=(1, 1))), 3)
    0.779
    """
    rounds = max(KICKS, *shoot_out.taken)
    home, away = (binomial(rounds - taken, KICK_SCORES) for taken in shoot_out.taken)
    lead = shoot_out.scored[0] - shoot_out.scored[1]
    return sum(
        p * q * (1 if lead + more > against else 0.5 if lead + more == against else 0)
        for more, p in enumerate(home)
        for against, q in enumerate(away)
    )


def is_possible(shoot_out: ShootOut) -> bool:
    """Whether the sides took turns, and stopped when one could no longer catch up."""
    scored, taken = shoot_out.scored, shoot_out.taken
    if abs(taken[0] - taken[1]) > 1 or scored[0] > taken[0] or scored[1] > taken[1]:
        return False
    rounds = max(KICKS, *taken)
    # One kick moves the gap between a side's goals and the most that the other can reach by one.
    return all(scored[side] - (scored[1 - side] + rounds - taken[1 - side]) <= 1 for side in (0, 1))


def binomial(tries: int, chance: float) -> list[float]:
    """The chances of 0, 1, … `tries` successes."""
    return [comb(tries, hits) * chance**hits * (1 - chance) ** (tries - hits) for hits in range(tries + 1)]
