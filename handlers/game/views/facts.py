"""What earlier results say about a factor, in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TypeVar

from babel import Locale
from babel.dates import format_date

from domain.facts.findings import Facts, Run
from domain.facts.seasons import Origin
from domain.facts.table import Standing
from domain.fold import tidy
from domain.game.factors import FORM, HEAD_TO_HEAD, HOME_GROUND, THIS_SEASON
from domain.text import Text
from handlers.views.message import clip
from handlers.views.translator import Translator, babel_locale

Figure = TypeVar("Figure", Run, Standing)

# Translators: a place in a league table. English needs all four.
_PLACES = {"one": Text("{n}st"), "two": Text("{n}nd"), "few": Text("{n}rd"), "other": Text("{n}th")}
_DAY_MATTERS_FOR = timedelta(days=90)
_ONE_ROUND = timedelta(days=3)
_LONGEST_LEAGUE = 24
_ENOUGH_TO_SUM_UP = 3


@dataclass(frozen=True, slots=True)
class Fact:
    line: str
    origins: frozenset[Origin]
    note: str | None = None
    """What the pop-up adds, if it has room."""


def fact(tr: Translator, factor_key: str, teams: tuple[str, str], facts: Facts) -> Fact | None:
    """None for a factor that has no facts of its own, or where nothing is known."""
    if factor_key == FORM.key:
        return _form(tr, facts)
    if factor_key == THIS_SEASON.key:
        return _this_season(tr, facts)
    if factor_key == HEAD_TO_HEAD.key:
        return _head_to_head(tr, teams, facts)
    return _home_ground(tr, facts) if factor_key == HOME_GROUND.key else None


def _form(tr: Translator, facts: Facts) -> Fact | None:
    def letters(run: Run) -> str:
        return tr.plain("{results} in cups", results=run.letters) if run.is_cups_only else run.letters

    return _compared(tr, facts.form, (letters, letters), tr.plain("W won, D drew, L lost; the latest is last."))


def _home_ground(tr: Translator, facts: Facts) -> Fact | None:
    def at_home(run: Run) -> str:
        return tr.plain("won {wins} of {n} at home", wins=run.letters.count("W"), n=len(run.results))

    def away(run: Run) -> str:
        return tr.plain("won {wins} of {n} away", wins=run.letters.count("W"), n=len(run.results))

    return _compared(tr, facts.ground, (at_home, away), tr.plain("Their latest matches there."))


def _this_season(tr: Translator, facts: Facts) -> Fact | None:
    tables = [standing for standing in facts.standings if standing]
    if tables and tables[0].is_current:
        return _standings(tr, facts.standings)

    def record(run: Run) -> str:
        return tr.plain("won {wins} of {n}", wins=run.letters.count("W"), n=len(run.results))

    is_playing = any(run and not run.reach and len(run.results) >= _ENOUGH_TO_SUM_UP for run in facts.past_year)
    if is_playing or not tables:
        found = _compared(tr, facts.past_year, (record, record), tr.plain("No league table is known."))
        return found and replace(found, line=tr.plain("in the past year, {records}", records=found.line))
    years = max(standing.years for standing in tables)
    home, away = (standing if standing and standing.years == years else None for standing in facts.standings)
    earlier = _standings(tr, (home, away))
    assert earlier
    season = str(years[0]) if years[0] == years[1] else f"{years[0]}/{years[1] % 100:02}"
    line = tr.plain("no table known. {season}: {table}", season=season, table=earlier.line)
    return replace(earlier, line=line)


def _standings(tr: Translator, standings: tuple[Standing | None, Standing | None]) -> Fact | None:
    home, away = standings
    is_one_table = home is not None and away is not None and home.league == away.league

    def place(standing: Standing) -> str:
        assert standing.rank
        ordinal = tr.plain(_PLACES[Locale("en").ordinal_form(standing.rank)].template, n=standing.rank)
        if is_one_table or not standing.league:
            return ordinal
        return tr.plain("{place} in {league}", place=ordinal, league=clip(standing.league, _LONGEST_LEAGUE))

    def in_full(standing: Standing) -> str:
        points = str(tr.plural("{n} point", "{n} points", standing.points))
        if standing.rank is None:
            return tr.plain("{points} from {n}", points=points, n=standing.played)
        return tr.plain("{place}, {points}", place=place(standing), points=points)

    def briefly(standing: Standing) -> str:
        # Translators: n is the second team's points, after the first's "41 points".
        return (
            tr.plain("{place}, {n}", place=place(standing), n=standing.points) if standing.rank else in_full(standing)
        )

    played = _versus(tr, [str(standing.played) if standing else None for standing in standings])
    note = tr.plain("Played: {matches}. Any deduction of points is left out.", matches=played)
    return _compared(tr, standings, (in_full, briefly if is_one_table else in_full), note)


def _head_to_head(tr: Translator, teams: tuple[str, str], facts: Facts) -> Fact | None:
    if (run := facts.meetings) is None:
        return None
    wins, losses, latest = run.letters.count("W"), run.letters.count("L"), run.results[-1]
    leader, other = teams if wins >= losses else teams[::-1]
    most, fewest = max(wins, losses), min(wins, losses)
    count = len(run.results)
    meetings = tr.plain("the last {n} known", n=count) if facts.may_lack_meetings else tr.plain("the last {n}", n=count)
    if count == 1:
        score, when = f"{max(latest.goals)}–{min(latest.goals)}", _when(tr, latest.day)
        when = when if facts.is_dated else tr.plain("last time")
        if most:
            line = tr.plain("{team} won {score} ({date})", team=leader, score=score, date=when)
        else:
            line = tr.plain("drew {score} ({date})", score=score, date=when)
        return Fact(line, run.origins, tr.plain("No other meeting is known."))
    if not most:
        line = tr.plain("drew all of {meetings}", meetings=meetings)
    elif most == fewest:
        line = tr.plain("won {wins} each of {meetings}", wins=most, meetings=meetings)
    elif fewest and 2 * most <= count:
        line = tr.plain(
            "{team} won {wins} of {meetings}, {other} {losses}",
            team=leader, wins=most, meetings=meetings, other=other, losses=fewest,
        )  # fmt: skip
    else:
        line = tr.plain("{team} won {wins} of {meetings}", team=leader, wins=most, meetings=meetings)
    if not facts.is_dated:
        return Fact(line, run.origins, tr.plain("{team}: {results}", team=teams[0], results=run.letters))
    note = tr.plain(
        "{team}'s results, {first} to {last}: {results}",
        team=teams[0], first=_when(tr, run.results[0].day), last=_when(tr, latest.day), results=run.letters,
    )  # fmt: skip
    return Fact(_reaching(tr, line, run.reach), run.origins, note)


def _compared(
    tr: Translator, pair: tuple[Figure | None, Figure | None], words: Sequence[Callable[[Figure], str]], note: str
) -> Fact | None:
    """How far the figures reach is said once if it reads the same for both. Else each has its date, or neither."""
    known = [figure for figure in pair if figure]
    if not known:
        return None
    days = sorted(figure.reach for figure in known if figure.reach)
    is_shared = len(days) == len(known) and (days[-1] - days[0] <= _ONE_ROUND or len({_when(tr, d) for d in days}) == 1)
    shared = days[-1] if is_shared else None
    sides = [
        _reaching(tr, word(figure), None if shared or not days else figure.reach or figure.last_day) if figure else None
        for figure, word in zip(pair, words, strict=True)
    ]
    origins = frozenset(origin for figure in known for origin in figure.origins)
    return Fact(_reaching(tr, _versus(tr, sides), shared), origins, note)


def _versus(tr: Translator, sides: Sequence[str | None]) -> str:
    """In the order of the card's heading, in every language."""
    home, away = (side or tr.plain("not known") for side in sides)
    return tr.plain("{home} v {away}", home=home, away=away)


def _reaching(tr: Translator, words: str, reach: date | None) -> str:
    return tr.plain("{fact} (to {date})", fact=words, date=_when(tr, reach)) if reach else words


def _when(tr: Translator, day: date) -> str:
    # Translators: these two are date patterns, as in Unicode's CLDR.
    pattern = tr.plain("d MMM") if tr.now.date() - day < _DAY_MATTERS_FOR else tr.plain("MMM y")
    return format_date(day, tidy(pattern), locale=babel_locale(tr.language))
