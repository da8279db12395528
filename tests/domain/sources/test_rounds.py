import pytest

from domain.sources.rounds import in_english
from domain.sources.slots import as_slot

ROUNDS = {
    "final": "決賽, 冠軍戰, 决赛, کۆتایی, فیناڵ",
    "semi finals": "四強, 4強, 準決賽, 半決賽, پێش کۆتایی, پێشکۆتایی, نیوەی کۆتایی, پێش كۆتايى",
    "quarter finals": "八強, ８強, 半準決賽, 四分之一決賽, 1/4決賽, چارەکی کۆتایی, هەشتی کۆتایی",
    "round of 16": "十六強, 16 強, 八分之一決賽, 1/8決賽, قۆناغی ١٦, ١٦ی کۆتایی, شانزەی کۆتایی",
    "round of 32": "三十二強, 32強, قۆناغی 32",
    "round of 64": "六十四強",
    "third place": "季軍, پلەی سێیەم, سێیەم و چوارەم",
    "play off": "附加賽, پلەی ئۆف",
    "group b": "B組, Ｂ組, 乙組, 小組B, کۆمەڵەی B, گرووپی B",
    "group 2": "第二組, کۆمەڵەی دووەم, کۆمەڵەی ٢",
}
SLOTS = {
    "1A": "Winner Group A, Group A Winner, 1st Group A, 1º Grupo A, Sieger Gruppe A, "
    "A組第一, A組冠軍, 甲組第1名, براوەی کۆمەڵەی A, یەکەمی کۆمەڵەی یەکەم",
    "2B": "Group B Second Place, Runner-up Group B, Runners-up of Group B, B組亞軍, B 組第二名, دووەمی کۆمەڵەی B",
    "3A/B/D": "Third Place Group A/B/D, 3A/B/D",
    "BYE": "bye, Freilos, 輪空",
    "W2": "W2, Winner QF2, Semi-Final 2 Winner, Winner of match 2, Winner R16-2, Ganador Partido 2, QF2, "
    "第二場勝者, 八強2勝方, 第2場勝隊, براوەی یاری ٢, براوەی یاریی دووەم",
    "L12": "Loser Match 12, 第十二場敗者, دۆڕاوی یاری 12",
    "TBD": "TBC, N.N., Por definir, Semi-final winner, Winner R16, 待定, 16強勝者, دیاری نەکراو",
}


@pytest.mark.parametrize(("english", "names"), ROUNDS.items())
def test_a_round_is_known_by_its_usual_names(english, names):
    assert {name: in_english(name) for name in names.split(", ")} == dict.fromkeys(names.split(", "), english)


@pytest.mark.parametrize("name", ["第16輪", "第一回合", "گەڕی ١٦", "هەفتەی هەشتەم", "小組賽", "قۆناغی کۆمەڵەکان"])
def test_a_matchday_is_not_taken_for_a_knockout_round_or_a_group(name):
    assert not any(letter.isascii() and letter.isalpha() for letter in in_english(name))


@pytest.mark.parametrize(("slot", "names"), SLOTS.items())
def test_a_side_that_is_not_known_yet_becomes_a_slot(slot, names):
    assert {name: as_slot(name) for name in names.split(", ")} == dict.fromkeys(names.split(", "), slot)


@pytest.mark.parametrize(
    "team",
    [
        "全勝隊",
        "三年一班",
        "台中一中",
        "第一組",
        "冠軍隊",
        "هەولێر",
        "پۆلی یەکەم",
        "1. FC Köln",
        "Winners FC",
        "Final Whistle",
        "W Connection",
        "1A",
    ],
)
def test_a_team_keeps_its_name(team):
    assert not as_slot(team)
