"""The rules of each competition, as data."""

from dataclasses import dataclass, replace
from datetime import date
from string import ascii_uppercase

from domain.fold import fold
from domain.sources.competitions import HOSTS, competition_named
from domain.text import Refusal, Text
from domain.tournament.rules import thirds
from domain.tournament.structure import Measure, TieBreak


@dataclass(frozen=True, slots=True)
class Plan:
    """A knockout round before its teams are known."""

    slots: str = ""
    """Two for each tie: `1A` a place in a group, `T2` a best third, `W3` a winner from the round before.

    Empty for the winners of the round before, in order.
    """
    pots: tuple[tuple[int, ...], ...] = ()
    legs: int = 1
    grounds: tuple[str, ...] = ()
    """The host country of each tie, where there are several."""


@dataclass(frozen=True, slots=True)
class Deduction:
    team: str
    points: int
    """Negative when points are given back."""
    day: date


@dataclass(frozen=True, slots=True)
class Format:
    tie_breaks: tuple[TieBreak, ...]
    """After points, and before lots."""
    top: tuple[int, ...] = ()
    relegated: int = 0
    decided_later: bool = False
    """The table leads to a split or to play-offs for the title."""
    conferences: bool = False
    """In some seasons there are several tables, and fixtures do not say who is in which."""
    deductions: tuple[Deduction, ...] = ()
    knockout: tuple[Plan, ...] = ()
    thirds: str = ""
    third_place: bool = False
    away_goals: bool = False
    hosts: tuple[str, ...] | None = None
    """None where teams play at home and away; else the only teams that are ever at home."""
    caveat: Text | None = None


_POINTS, _DIFFERENCE, _GOALS, _AWAY, _WINS = Measure
_OVERALL = TieBreak((_DIFFERENCE, _GOALS))
_MUTUAL = TieBreak((_POINTS, _DIFFERENCE, _GOALS), head_to_head=True)
_MUTUAL_MARGIN = TieBreak((_POINTS, _DIFFERENCE), head_to_head=True)
_MUTUAL_AWAY = TieBreak((_AWAY,), head_to_head=True)

GOALS_FIRST = (_OVERALL, _MUTUAL)
HEAD_TO_HEAD_FIRST = (_MUTUAL, _MUTUAL, _OVERALL)  # applied again to the teams that it leaves level
_ENGLAND = (_OVERALL, TieBreak((_POINTS, _AWAY), head_to_head=True))
_GERMANY = (_OVERALL, TieBreak((_DIFFERENCE, _AWAY), head_to_head=True), TieBreak((_AWAY,)))
_FRANCE = (TieBreak((_DIFFERENCE,)), _MUTUAL_MARGIN, TieBreak((_GOALS, _WINS)))
_SOUTHERN = (_MUTUAL_MARGIN, _OVERALL)
_WINS_FIRST = (TieBreak((_WINS, _DIFFERENCE, _GOALS)),)
_BRAZIL = (*_WINS_FIRST, _MUTUAL_MARGIN)
_AUSTRIA = (_MUTUAL, _MUTUAL_AWAY, TieBreak((_DIFFERENCE, _GOALS, _WINS)))
_AUSTRALIA = (TieBreak((_DIFFERENCE, _GOALS, _WINS)), _MUTUAL_MARGIN)
_GOALS_THEN_AWAY = (TieBreak((_DIFFERENCE, _GOALS, _AWAY)),)
_UEFA_OVERALL = (*_GOALS_THEN_AWAY, TieBreak((_WINS,)))

_PREMIER_LEAGUE_DEDUCTIONS = (
    Deduction("Everton", 10, date(2023, 11, 17)),
    Deduction("Everton", -4, date(2024, 2, 26)),
    Deduction("Nottingham Forest", 4, date(2024, 3, 18)),
    Deduction("Everton", 2, date(2024, 4, 8)),
)
_SERIE_A_DEDUCTIONS = (
    Deduction("Juventus", 15, date(2023, 1, 20)),
    Deduction("Juventus", -15, date(2023, 4, 20)),
    Deduction("Juventus", 10, date(2023, 5, 22)),
)
_LEAGUES = {
    "en.1": Format(_ENGLAND, (4,), 3, deductions=_PREMIER_LEAGUE_DEDUCTIONS),
    "en.2": Format(GOALS_FIRST, (2, 8), 3),
    "en.3": Format(GOALS_FIRST, (2, 6), 4),
    "en.4": Format(GOALS_FIRST, (3, 7), 2),
    "es.1": Format(_SOUTHERN, (4,), 3),
    "es.2": Format(_SOUTHERN, (2, 6), 4),
    "it.1": Format(_SOUTHERN, (4,), 3, deductions=_SERIE_A_DEDUCTIONS),
    "it.2": Format(_SOUTHERN, (2, 8), 3),
    "de.1": Format(_GERMANY, (4,), 2),
    "de.2": Format(_GERMANY, (2, 3), 2),
    "fr.1": Format(_FRANCE, (3,), 2),
    "fr.2": Format(_FRANCE, (2, 5), 2),
    "nl.1": Format(GOALS_FIRST, (3,), 2),
    "pt.1": Format((_MUTUAL_MARGIN, TieBreak((_DIFFERENCE, _WINS, _GOALS))), (3,), 2),
    "tr.1": Format((_MUTUAL, _OVERALL), (4,), 3),
    "br.1": Format(_BRAZIL, (4,), 4),
    "br.2": Format(_BRAZIL, (2, 6), 4),
    "jp.1": Format(GOALS_FIRST, (3,), 3),
    "cn.1": Format((_MUTUAL, _OVERALL), (3,), 2),
    "be.1": Format(_WINS_FIRST, (3,), 2),
    "at.2": Format(_AUSTRIA, (3,)),
    "dz.1": Format(_SOUTHERN, (3,)),
    "sco.1": Format(GOALS_FIRST, (6,), decided_later=True),
    "at.1": Format(_AUSTRIA, (6,), decided_later=True),
    "gr.1": Format(_SOUTHERN, (4,), decided_later=True),
    "eg.1": Format(_GOALS_THEN_AWAY, (7,), decided_later=True),
    "mx.1": Format((*GOALS_FIRST, TieBreak((_AWAY,))), (6,), decided_later=True),
    "au.1": Format(_AUSTRALIA, (6,), decided_later=True),
    "co.1": Format(_GOALS_THEN_AWAY, (8,), decided_later=True),
    "ar.1": Format(GOALS_FIRST, (6,), decided_later=True, conferences=True),
    "mls": Format(GOALS_FIRST, (6,), decided_later=True, conferences=True),
}
_BEFORE = {
    "en.2": (2026, Format(GOALS_FIRST, (2, 6), 3)),
    "br.2": (2026, Format(_BRAZIL, (4,), 4)),
    "be.1": (2026, Format(_WINS_FIRST, (6,), decided_later=True)),
    "at.1": (2021, Format(GOALS_FIRST, (6,), decided_later=True)),
    "at.2": (2021, Format(GOALS_FIRST, (3,))),
    "gr.1": (2024, Format(_SOUTHERN, (6,), decided_later=True)),
    "eg.1": (2025, Format(_GOALS_THEN_AWAY, (9,), decided_later=True)),
}
"""The year in which today's rules began, and the rules of the seasons that started before it."""


def _grounds(initials: str) -> tuple[str, ...]:
    return tuple({"C": "Canada", "M": "Mexico", "U": "USA"}[initial] for initial in initials)


_FORTY_EIGHT = "1E T4 1I T6 2A 2B 1F 2C 2K 2L 1H 2J 1D T3 1G T5 1C 2F 2E 2I 1A T1 1L T8 1J 2H 2D 2G 1B T2 1K T7"
_TWENTY_FOUR = "1B T1 1A 2C 1F T4 2D 2E 1E T3 1D 2F 1C T2 2A 2B"
_WORLD_CUP_2026 = Format(
    HEAD_TO_HEAD_FIRST,
    knockout=(
        Plan(_FORTY_EIGHT, grounds=_grounds("UUUMCUUUUUMUUUCU")),
        *(Plan(grounds=_grounds(initials)) for initials in ("UUUUUMUC", "UUUU", "UU", "U")),
    ),
    thirds=thirds.WORLD_CUP,
    third_place=True,
    hosts=_grounds("CMU"),
)


def _neighbours(ties: int) -> tuple[tuple[int, ...], ...]:
    """Pots that swap the first teams, and the second teams, of each two neighbouring ties."""
    return tuple((position, position + 2) for position in range(2 * ties) if position % 4 < 2)


# The Champions League since 2024. The team named second is at home in the second leg.
_LEAGUE_PHASE = Format(
    _UEFA_OVERALL,
    knockout=(
        Plan("17A 15A 18A 16A 23A 9A 24A 10A 19A 13A 20A 14A 21A 11A 22A 12A", _neighbours(8), legs=2),
        Plan("W1 1A W2 2A W3 7A W4 8A W5 3A W6 4A W7 5A W8 6A", _neighbours(8), legs=2),
        Plan("W3 W1 W4 W2 W7 W5 W8 W6", _neighbours(4), legs=2),
        Plan("W3 W1 W4 W2", _neighbours(2), legs=2),
        Plan(),
    ),
)


def _seeded_draws(groups: int) -> tuple[Plan, ...]:
    """Runners-up are drawn against group winners, and every later round is drawn afresh."""
    slots = " ".join(f"2{group} 1{group}" for group in ascii_uppercase[:groups])
    later = (Plan(pots=(tuple(range(groups >> n)),), legs=2) for n in range(groups.bit_length() - 2))
    return Plan(slots, (tuple(range(0, 2 * groups, 2)),), legs=2), *later, Plan()


def _fixed(slots: str) -> tuple[Plan, ...]:
    return Plan(slots), *(Plan(),) * (len(slots.split()).bit_length() - 2)


def _crossed(groups: int) -> str:
    """Each group's winner meets its neighbour's runner-up, in opposite halves of the bracket."""
    pairs = list(zip(ascii_uppercase[:groups:2], ascii_uppercase[1:groups:2], strict=True))
    return " ".join([f"1{a} 2{b}" for a, b in pairs] + [f"1{b} 2{a}" for a, b in pairs])


def league_format(name: str, teams: int, year: int = 0) -> Format:
    """`year` is that of the first match, or 0 for today's rules."""
    key = competition.key if (competition := competition_named(name)) else ""
    if key == "uefa.cl" and teams == 36:
        return _LEAGUE_PHASE
    since, earlier = _BEFORE.get(key, (0, None))
    known = earlier if 0 < year < since else _LEAGUES.get(key)
    return known if known and teams >= 10 else Format(GOALS_FIRST, top=(3,) if teams >= 6 else ())


def groups_format(name: str, groups: int, year: int, first_round: list[str]) -> Format:
    """`first_round` is the sides of the first knockout round as they are listed, if they are."""
    key = competition.key if (competition := competition_named(name)) else ""
    host = HOSTS[year] if len(HOSTS.get(year, ())) == 1 else ()
    if key == "worldcup" and groups == 12:
        return _WORLD_CUP_2026 if year in (0, 2026) else _with_thirds(_FORTY_EIGHT, thirds.WORLD_CUP)
    if key == "worldcup" and groups == 8:
        return Format(GOALS_FIRST, knockout=_fixed(_crossed(8)), third_place=True, hosts=host)
    if key == "uefa.cl" and groups == 8:
        mutual = (_MUTUAL, _MUTUAL_AWAY) if year < 2021 else (_MUTUAL,)
        return Format((*mutual, *mutual, *_UEFA_OVERALL), knockout=_seeded_draws(8), away_goals=year < 2021)
    if key == "copa.l" and groups == 8:
        return Format(_GOALS_THEN_AWAY if 0 < year < 2026 else (_MUTUAL, _OVERALL), knockout=_seeded_draws(8))
    if "euro" in fold(name).split() and groups == 6:
        return replace(_with_thirds(_TWENTY_FOUR, thirds.EURO), hosts=host)

    assumed = Text("I do not know this competition's rules, so I assume the usual ones for its groups.")
    if groups in (6, 12):
        slots, table = (_TWENTY_FOUR, thirds.EURO) if groups == 6 else (_FORTY_EIGHT, thirds.WORLD_CUP)
        if len(first_round) in (0, len(slots.split())):
            return replace(_with_thirds(slots, table), tie_breaks=GOALS_FIRST, caveat=assumed)
    letters = ascii_uppercase[:groups]
    places = {place + group for place in "1234" for group in letters}
    if len(set(first_round) & places) == len(first_round) and first_round and len(first_round).bit_count() == 1:
        return Format(GOALS_FIRST, knockout=_fixed(" ".join(first_round)), caveat=assumed)
    if groups in (2, 4, 8, 16) and len(first_round) in (0, groups, 2 * groups):
        slots = " ".join(f"1{group}" for group in letters) if len(first_round) == groups else _crossed(groups)
        return Format(GOALS_FIRST, knockout=_fixed(slots), caveat=assumed)
    raise Refusal(
        "I do not know who goes through from these {groups} groups. "
        "List the first knockout round with sides like 1A and 2B.",
        groups=groups,
    )


def _with_thirds(slots: str, table: str) -> Format:
    return Format(HEAD_TO_HEAD_FIRST, knockout=_fixed(slots), thirds=table)
