import json
from datetime import date

import pytest

from domain.sources.records import Played
from domain.sources.results import read_results
from domain.text import Refusal


def read(*lines, encoding="utf-8"):
    return read_results("\r\n".join(lines).encode(encoding))


def test_football_data_co_uk_has_the_day_first_and_may_be_ragged():
    reading = read(
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,HS,AS,HST,AST,HR,AR,,",
        "SP1,03/04/99,Málaga,Betis,2,1,10,8,5,3,0,1,,,,,",
        ",,,,,,",
        "SP1,04/04/05,Celta,Alavés,0,0",
        encoding="cp1252",
    )
    statistics = {"shots": (10, 8), "shots_on_target": (5, 3), "reds": (0, 1)}
    assert reading.rows == [
        Played(date(1999, 4, 3), "Málaga", "Betis", (2, 1), "SP1", line=2, **statistics),
        Played(date(2005, 4, 4), "Celta", "Alavés", (0, 0), "SP1", line=4),
    ]
    assert not reading.problems


@pytest.mark.parametrize(
    ("prices", "chances"),
    [
        ("1.9,3.8,3.8,3.8,1.9,3.8,3.8,3.8,1.9", (0.25, 0.25, 0.5)),
        ("1.9,3.8,3.8,3.8,1.9,3.8,,,", (0.25, 0.5, 0.25)),
        ("1.9,3.8,3.8,0,nan,x,38,38,19", (0.5, 0.25, 0.25)),
        (",,,,,,,,", None),
    ],
)
def test_closing_odds_come_first_then_the_average_and_lose_their_margin(prices, chances):
    [row] = read(
        "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,VCH,VCD,VCA,BbAvH,BbAvD,BbAvA,PSCH,PSCD,PSCA",
        f"E0,03/04/2015,Leeds,Hull,1,0,{prices}",
    ).rows
    assert row.odds == (chances and pytest.approx(chances))


def test_the_extra_leagues_are_told_apart_by_country():
    [row] = read(
        "Country,League,Season,Date,Time,Home,Away,HG,AG,Res,PH,PD,PA",
        "China,Super League,2019,01/03/2019,11:35,Shandong,Renhe,1,0,H,2,4,4",
    ).rows
    assert row == Played(
        date(2019, 3, 1), "Shandong", "Renhe", (1, 0), "China Super League", odds=(0.5, 0.25, 0.25), line=2
    )


def test_internationals_are_national_and_may_be_neutral():
    reading = read(
        "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral",
        "2022-12-10,Morocco,Portugal,1,0,FIFA World Cup,Doha,Qatar,TRUE",
        "2027-03-25,Wales,Peru,NA,NA,Friendly,Cardiff,Wales,FALSE",
    )
    assert reading.rows == [
        Played(date(2022, 12, 10), "Morocco", "Portugal", (1, 0), "FIFA World Cup", True, True, line=2)
    ]
    assert [(problem.line, problem.unplayed) for problem in reading.problems] == [(3, True)]


def test_fivethirtyeight_gives_three_measures_of_a_match():
    [row] = read(
        "date,league,team1,team2,proj_score1,proj_score2,score1,score2,xg1,xg2,nsxg1,nsxg2,adj_score1,adj_score2",
        "2020-01-01,Ligue 1,Lyon,Nice,1.7,0.9,2.0,1.0,1.5,0.5,1.2,0.8,2.1,1.05",
    ).rows
    assert (row.goals, row.xg, row.non_shot_xg, row.adjusted_goals) == (
        (2, 1),
        (1.5, 0.5),
        (1.2, 0.8),
        (2.1, 1.05),
    )


def test_awarded_and_unplayed_openfootball_matches_are_not_learned_from():
    match = {"date": "2026-06-20", "team1": "Peru", "team2": "Ghana"}
    matches = [
        match | {"score": {"ft": [1, 1], "et": [2, 1]}},
        match | {"score": [3, 0], "status": "awarded"},
        match,
    ]
    reading = read(json.dumps({"name": "World Cup 2026", "matches": matches}))
    assert reading.rows == [Played(date(2026, 6, 20), "Peru", "Ghana", (1, 1), "World Cup", True, True, line=1)]
    assert [problem.line for problem in reading.problems if problem.unplayed] == [2, 3]


def test_cup_text_gives_90_minute_scores_and_years_from_weekdays():
    reading = read(
        "= UEFA Champions League 2019/20",
        "» Round of 16",
        "  Tue Sep/17",
        "    18.55  Lyon (FRA)    v Zenit (RUS)   1-1 (0-1)",
        "           Ajax (NED)    v Lille (FRA)   4-3 pen. 2-2 a.e.t. (1-1, 1-0)",
        "           Genk (BEL)    v Porto (POR)   [cancelled]",
        "           nonsense",
        "» Final",
        "  Sun Aug/23",
        "    21.00  Paris (FRA)   v Bayern (GER)  0-1 a.e.t. (0-0)",
    )
    assert [(row.day, row.away, row.goals, row.neutral) for row in reading.rows] == [
        (date(2019, 9, 17), "Zenit (RUS)", (1, 1), False),
        (date(2019, 9, 17), "Lille (FRA)", (1, 1), False),
        (date(2020, 8, 23), "Bayern (GER)", (0, 0), True),
    ]
    assert [(problem.line, problem.unplayed) for problem in reading.problems] == [(6, True), (7, False)]


def test_every_row_is_either_read_or_reported():
    reading = read(
        "Date;Home;Away;Score",
        "2027-01-09;Reds;Blues;2:1",
        "2027-01-09;Reds;Blues;2-1",
        "2027-01-32;Reds;Blues;2-1",
        "2027-01-16;Reds;;2-1",
        "2027-01-23;Reds;Blues;2-Jan",
        ";Reds;Blues;2-1",
        "2027-01-30;Reds;reds;2-1",
    )
    assert [row.line for row in reading.rows] == [2]
    causes = ["repeats row 2", "2027-01-32", "missing", "2-Jan", "no date", "itself"]
    for line, (problem, cause) in enumerate(zip(reading.problems, causes, strict=True), 3):
        assert problem.line == line
        assert cause in str(problem.text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Home,Away\n2027-01-09,A,B", "no scores"),
        ("Date,Home,Score\n2027-01-09,A,1-0", "heading Away"),
        ("Date,Home,Away,Score", "no matches"),
        ('Date,Home,Away,Score,Note\n2027-01-09,A,B,1-0,"wet\n2027-01-16,B,A,1-0,', "Row 2 has a quotation"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(("cells", "quoted"), [(",0", "?-0"), ("2,", "2-?")])
def test_an_empty_goals_cell_is_quoted_as_missing(cells, quoted):
    [problem] = read_results(f"Date,Home,Away,FTHG,FTAG\n2026-04-12,Leeds,Hull,{cells}".encode()).problems
    assert f"“{quoted}”" in str(problem.text)


def test_cup_text_may_have_no_break_spaces():
    lines = ("= UEFA Champions League 2019/20", "  Tue Sep/17", "  18.55  Lyon v Zenit  1-1 (0-1)")
    assert read(*(line.replace(" ", "\xa0") for line in lines)) == read(*lines)


def test_a_competition_is_one_however_it_is_typed():
    names = ("FRIENDLY", "friendly.", "Gold Cup", "gold cup", "Ｇｏｌｄ Cup")
    reading = read("Date,Home,Away,Score,Tournament", *(f"2020-01-0{n},A,B,1-0,{x}" for n, x in enumerate(names, 1)))
    assert [row.competition for row in reading.rows] == ["Friendly"] * 2 + ["Gold Cup"] * 3


def test_the_rounds_of_a_second_july_are_learned_in_their_own_year():
    days = "2019-08-10", "2019-12-26", "2020-02-01", "2020-06-20", "2019-07-26"
    matches = [{"date": day, "team1": "Ash", "team2": "Elm", "score": {"ft": [1, 0]}} for day in days]
    data = json.dumps({"name": "English Premier League 2019/20", "matches": matches}).encode()
    assert [str(row.day) for row in read_results(data).rows] == [*days[:4], "2020-07-26"]
