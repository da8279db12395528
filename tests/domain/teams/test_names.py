import random
from itertools import combinations

import pytest

from domain.teams.directory import Directory, Found
from domain.teams.labels import WIDTH, short_names
from domain.teams.matcher import mentions
from domain.teams.names import display_name, spellings, team_key
from domain.word_tables import read_table


@pytest.mark.parametrize(
    "names",
    [
        "Bayern München|bayern munich|FC Bayern München|Bayern München (GER)|拜仁慕尼黑",
        "Manchester United FC|Man Utd|Man United|man. utd.|Manchester Utd|曼聯",
        "Tottenham Hotspur FC|Spurs|Tottenham",
        "Paris Saint-Germain FC|PSG|P.S.G.|Paris SG|Paris St Germain",
        "United States|USA|U.S.A.|ئەمریکا",
        "FC Barcelona|Barça|BARCA|Barcelona F.C.",
        "Chelsea FC|چێڵسی|車路士",
        "Club Atlético de Madrid|Ath Madrid|Atletico Madrid",
        "1. FC Köln|FC Koln|FC Cologne",
        "Bologna FC 1909|Bologna",
        "Dinamo Kiev|Dynamo Kyiv",
        "Zaïre|DR Congo",
        "Arsenal U12|Arsenal FC under-12s",
        "Barcelona SC|Barcelona SC (ECU)",
        "Germany|Alemania|Allemagne|Alemanha|德国",
        "France|Frankreich|França",
        "England|Inglaterra",
        "Iceland|冰島|ئایسلەند",
        "Everton|Toffees",
        "West Ham|Hammers",
    ],
)
def test_one_team_has_one_key(names):
    assert len({team_key(name) for name in names.split("|")}) == 1


@pytest.mark.parametrize(
    "names",
    [
        "Arsenal|Arsenal de Sarandí|Arsenal Tula|Arsenal U12|Arsenal U13|Arsenal Women|Arsenal (RES)",
        "Barcelona|Barcelona SC|Barcelona B",
        "Paris FC|PSG|Paris",
        "Inter|Internacional|Inter Miami|Miami FC|AC Milan",
        "Liverpool FC|Liverpool FC (URU)|AFC Liverpool",
        "AFC Wimbledon|Wimbledon FC",
        "Andorra|FC Andorra",
        "Granada|Grenada",
        "Dundee FC|Dundee United",
        "Vitória SC|Vitória FC|EC Vitória",
        "TSV 1860 München|Bayern München|München",
        "Class of 1992|Class of 1993|Team 1|Team 2|FC 1|FC 2|FC|AC",
        "🦁|🐯|甲班|乙班|سلێمانی|کەرکووک",
    ],
)
def test_different_teams_have_different_keys(names):
    assert len({team_key(name) for name in names.split("|")}) == len(names.split("|"))


def test_monaco_is_the_club_unless_it_comes_from_a_list_of_nations():
    assert team_key("Monaco") == team_key("AS Monaco FC") != team_key("Monaco", national=True)
    assert team_key("USA", national=True) == team_key("USA")


def table(name):
    return read_table("domain.teams", f"data/{name}.txt")


def test_no_name_in_the_tables_belongs_to_two_teams():
    for line in (row for name in ("clubs", "nations", "lookalikes", "countries") for row in table(name)):
        keys = {team_key(name.lstrip("*")) for name in line} - set(spellings().shared)
        assert len(keys) == 1, line
        assert all(team_key(key) == key for key in keys)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Arsenal FC", "Arsenal"),
        ("1. FC Union Berlin", "Union Berlin"),
        ("Club Atlético de Madrid (ESP)", "Atlético Madrid"),
        ("AC Milan", "AC Milan"),
        ("AFC Wimbledon", "AFC Wimbledon"),
        ("Barcelona SC", "Barcelona SC"),
        ("Spurs", "Spurs"),
        ("چێڵسی", "چێڵسی"),
        ("Real Sociedad de Fútbol", "Real Sociedad"),
        ("Bayer 04 Leverkusen", "Bayer Leverkusen"),
        ("Olympique de Marseille", "Marseille"),
        ("CA Mineiro", "Atlético Mineiro"),
    ],
)
def test_display_names_lose_clutter_and_keep_their_meaning(name, shown):
    assert display_name(name) == shown


@pytest.mark.parametrize(
    ("home", "away", "labels"),
    [
        ("Real Madrid", "Chelsea", ("Real", "Chelsea")),
        ("Manchester United FC", "Manchester City FC", ("Man Utd", "Man City")),
        ("Real Madrid CF", "Club Atlético de Madrid", ("Real", "Atlético")),
        ("Real Madrid", "Real Betis", ("Real Madrid", "Betis")),
        ("Olympique de Marseille", "ESTAC Troyes", ("Marseille", "Troyes")),
        ("Arsenal U12", "Arsenal U13", ("Arsenal U12", "Arsenal U13")),
        ("Engineering first years", "Engineering second years", ("first", "second")),
        ("國立臺灣大學數學系", "國立臺灣大學物理系", ("…數學系", "…物理系")),
    ],
)
def test_button_labels(home, away, labels):
    assert short_names(home, away) == labels


def test_any_two_names_get_short_distinct_labels_and_stable_keys():
    generator = random.Random(3)
    words = [
        "FC",
        "Real",
        "United",
        "B",
        "U12",
        "1899",
        "de",
        "Wolverhampton",
        "皇家馬德里足球",
        "چێڵسی",
        "🦁",
        "-",
    ]
    names = [" ".join(generator.choices(words, k=generator.randint(1, 4))) for _ in range(45)]
    for name in names:
        assert team_key(display_name(name)) == team_key(name) != ""
    for home, away in [*combinations(names, 2), ("Same", "Same")]:
        first, second = short_names(home, away)
        assert first != second and all(0 < len(label) <= WIDTH for label in (first, second))


@pytest.mark.parametrize(
    ("text", "team", "expected"),
    [
        ("chelsea", "Chelsea FC", True),
        ("chel", "Chelsea FC", True),
        ("Real", "Real Madrid", True),
        ("spurs", "Tottenham Hotspur FC", True),
        ("united", "Man Utd", True),
        ("切爾西", "Chelsea", True),
        ("Real", "Villarreal", False),
        ("Man City", "Manchester United", False),
        ("Arsenal U12", "Arsenal", False),
        ("Newport", "Newcastle", False),
        ("Niger", "Nigeria", False),
        ("fc", "FC Porto", False),
        ("", "Chelsea", False),
    ],
)
def test_mentions(text, team, expected):
    assert mentions(text, team) is expected


@pytest.fixture(scope="module")
def directory():
    names = "Arsenal|Barcelona|Bayern München|Chelsea|Leeds United|Manchester United|Real Betis|Real Madrid"
    return Directory({team_key(name): name for name in names.split("|")})


def test_a_known_spelling_is_certain(directory):
    assert directory.find("man utd") == Found(team_key("Manchester United"))


@pytest.mark.parametrize(
    ("typed", "teams"),
    [
        ("FCB", ["Barcelona", "Bayern München"]),
        ("United", ["Manchester United", "Leeds United"]),
        ("Real", ["Real Madrid", "Real Betis"]),
        ("Chelsae", ["Chelsea"]),
        ("Arsen", ["Arsenal"]),
    ],
)
def test_a_shared_or_nearly_right_name_is_asked_about(directory, typed, teams):
    assert directory.find(typed) == Found(None, tuple(map(team_key, teams)))


@pytest.mark.parametrize(
    "typed",
    ["Arsenal U12", "Arsenal Women", "Barcelona B", "Arsenal 2", "Real Ale Madrid", "Dog and Duck", ""],
)
def test_other_sides_and_strangers_suggest_nothing(directory, typed):
    assert directory.find(typed) == Found()
