"""How much of a file the model learns from. The command line names these, so this imports nothing slow."""

from enum import StrEnum


class LearnFrom(StrEnum):
    GOALS = "goals"
    SHOTS = "shots"
    """Goals, adjusted goals, shots and expected goals."""
    ALL = "all"
    """Those and the odds."""
