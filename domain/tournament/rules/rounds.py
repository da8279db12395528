"""Knockout rounds wired to the seats that their teams come from."""

from collections import Counter
from itertools import chain, repeat

from domain.game.question import Kind
from domain.sources.slots import UNKNOWN
from domain.teams.names import team_key
from domain.text import Refusal, Text
from domain.tournament.rules.formats import Format
from domain.tournament.rules.layout import Layout, all_sides
from domain.tournament.rules.tree import Legs, feeder, is_open, legs_of, sides_of
from domain.tournament.structure import FIRST_NAMED, NOBODY, Round, Stage


def after_groups(layout: Layout, format_: Format, teams: list[str]) -> list[Round]:
    seats = {
        f"{place}{chr(ord('A') + letter)}": teams.index(team)
        for letter, group in enumerate(layout.groups)
        for place, team in enumerate(group, 1)
    }
    thirds = len(format_.thirds.split()[0]) if format_.thirds else 0
    seats |= {f"T{number + 1}": len(teams) + number for number in range(thirds)}
    numbers = {team_key(team): number for number, team in enumerate(teams)}
    listed = _legs_by_round(layout, len(format_.knockout))

    rounds: list[Round] = []
    for plan, legs in zip(format_.knockout, listed, strict=True):
        winners = rounds[-1].winners if rounds else range(0)
        seats |= {f"W{number}": seat for number, seat in enumerate(winners, 1)}
        if missing := set(plan.slots.split()) - seats.keys():
            raise Refusal("The knockout needs the place {place}, and its group is too small.", place=min(missing))
        sources = tuple(seats[slot] for slot in plan.slots.split()) or tuple(winners)
        grounds = plan.grounds or (format_.hosts[0] if format_.hosts else "",) * (len(sources) // 2)
        hosts = tuple(numbers.get(team_key(ground), NOBODY) for ground in grounds)
        start = rounds[-1].losers.stop if rounds else len(teams) + thirds
        rounds.append(Round(start, sources, hosts, plan.pots, max(plan.legs, legs), format_.away_goals))
    return rounds


def _legs_by_round(layout: Layout, count: int) -> list[int]:
    """The legs of each round. One that is not listed is like the last that is, but a final is one match."""
    legs = list(map(legs_of, layout.rounds))
    return (legs + (legs[-1:] or [1]) * (count - len(legs) - 1) + [1])[:count]


def cup_teams(layout: Layout) -> list[str]:
    """Round by round, those that enter: the first round as it is listed, late entrants by name."""
    first = sides_of(layout.rounds[0]) if layout.rounds else [UNKNOWN]
    if open_side := next(filter(is_open, first), None):
        raise Refusal("The first round needs its teams, and “{side}” is not one.", side=open_side)
    later = (side for ties in layout.rounds[1:] for side in sorted(sides_of(ties)) if not is_open(side))
    return list(dict.fromkeys(chain(first, later, *layout.byes.values())))


def plain_cup(layout: Layout, teams: list[str]) -> list[Round]:
    """The bracket is fixed where the fixtures say whose winners meet, and otherwise drawn afresh."""
    rounds: list[Round] = []
    seat_of = {team: number for number, team in enumerate(teams)}
    fixed = any(feeder(side) is not None for ties in layout.rounds for side in all_sides(ties))
    for index, ties in enumerate(chain(layout.rounds, repeat([]))):
        winners, sides = list(rounds[-1].winners) if rounds else [], sides_of(ties)
        joining = (seat_of.get(side, len(teams)) for side in chain(sides, layout.byes.get(index, ())))
        entrants = winners + sorted({seat for seat in joining if seat < len(teams)})
        if len(entrants) == 1 and not ties:
            break
        if len(entrants) % 2 or len(entrants) < len(sides):
            raise _uneven(len(entrants), index + 1)
        named = [seat_of.get(side, NOBODY) if (tie := feeder(side)) is None else winners[tie] for side in sides]
        named = named or winners
        wired = (fixed or not index) and sorted(named) == sorted(entrants)
        is_final = len(entrants) == 2
        if ties:
            host = NOBODY if all(legs[0].kind is Kind.NEUTRAL for legs in ties) else FIRST_NAMED
        rounds.append(
            Round(
                start=rounds[-1].losers.stop if rounds else len(teams),
                sources=tuple(named if wired else entrants),
                hosts=(NOBODY if is_final else host,) * (len(entrants) // 2),
                pots=() if wired else (tuple(range(len(entrants))),),
                legs=legs_of(ties) if ties else 1 if is_final else rounds[-1].legs,
            )
        )
        seat_of |= {side: rounds[-1].winners[place // 2] for place, side in enumerate(sides) if not is_open(side)}
    return rounds


def _uneven(count: int, number: int) -> Refusal:
    return Refusal(
        "As a knockout this does not add up: {count} teams would reach round {number}. "
        "List every match of a league, or the whole of that round with the teams that have a bye.",
        number=number,
        count=count,
    )


def with_third_place(rounds: list[Round]) -> list[Round]:
    """The match between the losing semi-finalists, put before the final."""
    *earlier, final = rounds
    third = Round(final.start, tuple(earlier[-1].losers), final.hosts, for_third_place=True)
    return [*earlier, third, Round(third.losers.stop, final.sources, final.hosts, final.pots, final.legs)]


def require_fit(rounds: list[Round], listed: list[list[Legs]], teams: list[str]) -> None:
    for number, (round_, ties) in enumerate(zip(rounds, listed, strict=True), 1):
        if len(ties) > len(round_.hosts):
            raise _uneven(len(round_.sources), number)
        named = Counter(side for side in sides_of(ties) if side in teams)
        if twice := [team for team, count in named.items() if count > 1]:
            raise Refusal("{team} has two opponents in round {number} of the knockout.", team=twice[0], number=number)


def stage_of(round_: Round, rounds: list[Round]) -> Stage:
    """Reaching the round. Winning is what counts of a match for third place."""
    if round_.for_third_place:
        return Stage("third_place", Text("Third place"), tuple(round_.winners))
    main = [each for each in rounds if not each.for_third_place]
    number, size = main.index(round_) + 1, len(round_.sources)
    if size != 2 << (len(main) - number):
        return Stage(f"round_{number}", Text("Knockout round {number}", number=number), tuple(round_.entrants))
    return Stage(*named_round(size), tuple(round_.entrants))


def named_round(teams: int) -> tuple[str, Text]:
    """The key and the label of the round with this many teams left."""
    return {
        2: ("final", Text("Final")),
        4: ("semi_finals", Text("Semi-finals")),
        8: ("quarter_finals", Text("Quarter-finals")),
    }.get(teams, (f"round_of_{teams}", Text("Round of {teams}", teams=teams)))
