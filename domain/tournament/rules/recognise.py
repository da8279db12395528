"""From a list of fixtures to a tournament that can be played out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from domain.game.question import Kind
from domain.sources.records import Fixture
from domain.teams.names import team_key
from domain.text import Refusal, Text
from domain.tournament.rules import rounds as wiring
from domain.tournament.rules.facts import Facts
from domain.tournament.rules.formats import Format, groups_format, league_format
from domain.tournament.rules.layout import Layout, all_sides, lay_out, strangers
from domain.tournament.rules.tree import first_day
from domain.tournament.structure import NOBODY, Round, Stage, Table, TableMatch, Tournament

_SEASON = timedelta(days=330)


def recognise(fixtures: Sequence[Fixture], name: str = "", as_of: date | None = None) -> Tournament:
    """The competition as it stood on the morning of `as_of`, or with every listed result if there is none.

    Its rules come from its name and its shape. Raises a Refusal that says what is missing.
    """
    layout = lay_out(fixtures)
    teams = [team for group in layout.groups for team in group] or wiring.cup_teams(layout)
    facts = Facts({team: number for number, team in enumerate(teams)}, as_of)
    if not layout.groups:
        rounds = wiring.plain_cup(layout, teams)
        return _with_knockout(Tournament(tuple(teams), None, (), ()), rounds, layout, facts, third_place=False)

    format_ = _format(layout, name)
    tournament = Tournament(tuple(teams), _table(layout, format_, facts), (), (), format_.caveat)
    if format_.knockout:
        rounds = wiring.after_groups(layout, format_, teams)
        return _with_knockout(tournament, rounds, layout, facts, format_.third_place)
    return _as_league(tournament, format_, layout)


def _format(layout: Layout, name: str) -> Format:
    start = first_day(layout.table)
    year = start.year if start < date.max else 0
    league = league_format(name, len(layout.groups[0]), year) if len(layout.groups) == 1 else None
    pair = None if league and league.knockout else strangers(layout)
    if pair and league and league.conferences:
        raise Refusal(
            "I can't work out the chances in {competition}: its teams are ranked in separate conferences or zones, "
            "and I can play out only leagues with one table.",
            competition=name,
        )
    if pair:
        raise Refusal(
            "This is not a whole league or cup: {home} and {away} never meet. "
            "List every match, spell each team one way, and name a cup's rounds, like Semi-finals.",
            home=pair[0],
            away=pair[1],
        )
    if league:
        return league
    if min(map(len, layout.groups)) < 3:
        home, away = min(layout.groups, key=len)
        raise Refusal(
            "This is not a whole league or cup: {home} and {away} play nobody else. List every match.",
            home=home,
            away=away,
        )
    sides = all_sides(layout.rounds[0]) if layout.rounds else []
    format_ = groups_format(name, len(layout.groups), year, sides)
    meet_once = len(layout.table) == sum(len(group) * (len(group) - 1) // 2 for group in layout.groups)
    return replace(format_, hosts=()) if meet_once and format_.hosts is None else format_


def _table(layout: Layout, format_: Format, facts: Facts) -> Table:
    by_key = {team_key(team): number for team, number in facts.numbers.items()}
    hosts = {by_key.get(team_key(host)) for host in format_.hosts or ()}
    matches = []
    for fixture in layout.table:
        home, away = facts.numbers[fixture.home], facts.numbers[fixture.away]
        if format_.hosts is None:
            host = NOBODY if fixture.kind is Kind.NEUTRAL else home
        else:
            host = home if home in hosts else away if away in hosts else NOBODY
        if not facts.is_cancelled(fixture):
            score = facts.score(fixture)
            matches.append(TableMatch(home, away, host, score.goals if score else None))

    start = first_day(layout.table)
    deductions = [0] * len(facts.numbers)
    for each in format_.deductions:
        if timedelta(0) <= each.day - start < _SEASON and facts.is_past(each.day) and team_key(each.team) in by_key:
            deductions[by_key[team_key(each.team)]] += each.points
    sizes = tuple(map(len, layout.groups))
    return Table(sizes, tuple(matches), format_.tie_breaks, tuple(deductions), format_.thirds)


def _with_knockout(
    tournament: Tournament, rounds: list[Round], layout: Layout, facts: Facts, third_place: bool
) -> Tournament:
    if len(layout.rounds) > len(rounds):
        raise Refusal(
            "I expected {expected} knockout rounds, and {count} are listed. Give each round one name.",
            expected=len(rounds),
            count=len(layout.rounds),
        )
    listed = layout.rounds + [[]] * (len(rounds) - len(layout.rounds))
    if (third_place or layout.third_place) and len(rounds) > 1 and len(rounds[-2].hosts) == 2:
        rounds = wiring.with_third_place(rounds)
        listed.insert(-1, layout.third_place)
    wiring.require_fit(rounds, listed, list(tournament.teams))
    rounds = facts.with_real_ties(rounds, listed, layout)

    # A round that every team plays is no achievement.
    stages = [wiring.stage_of(each, rounds) for each in rounds if len(each.sources) < len(tournament.teams)]
    stages.append(Stage("champion", Text("Champion"), tuple(rounds[-1].winners)))
    stages.sort(key=lambda stage: stage.key == "third_place")
    caveat = tournament.caveat
    if any(each.pots and len(each.ties) < len(each.hosts) for each in rounds[:-1]):
        caveat = Text("Rounds that are not drawn yet are drawn at random in each run.")
    return replace(tournament, rounds=tuple(rounds), stages=tuple(stages), caveat=caveat)


def _as_league(tournament: Tournament, format_: Format, layout: Layout) -> Tournament:
    places = tuple(range(len(tournament.teams)))
    title, caveat = Stage("champion", Text("Champion"), (0,)), None
    if format_.decided_later or (layout.rounds and not format_.relegated):
        title = Stage("first", Text("First place"), (0,))
        caveat = Text("This covers the regular season, and not the split or the play-offs that follow it.")
    elif len(set(Counter(side for f in layout.table for side in (f.home, f.away)).values())) > 1:
        caveat = Text("Some teams have fewer matches listed than others. Only the listed ones are played.")
    top = [Stage(f"top_{count}", Text("Top {count}", count=count), places[:count]) for count in format_.top]
    bottom = Stage("last", Text("Last place"), places[-1:])
    if format_.relegated:
        bottom = Stage("relegation", Text("Relegation"), places[-format_.relegated :])
    return replace(tournament, stages=(title, *top, bottom), caveat=caveat)
