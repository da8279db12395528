"""What Chinese and Sorani speakers type means what its English does. The examples are model-written."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from domain.game.question import Kind
from domain.model.live.typed import parse_live
from domain.sources.competitions import competition_named
from domain.sources.fixtures import read_fixtures
from domain.typed.exact import parse_exact
from domain.typed.factors import parse_factors
from domain.typed.kickoff import parse_kickoff
from domain.typed.match import parse_match
from domain.typed.result import parse_result
from domain.typed.several import split_results
from domain.typed.zone import parse_zone
from handlers.views.translator import LANGUAGES, Translator

NOW = datetime(2027, 1, 4, 3, tzinfo=UTC)
TAIPEI = ZoneInfo("Asia/Taipei")


def kickoff(text):
    return parse_kickoff(text, NOW, TAIPEI)


def match(text):
    typed = parse_match(text)
    return typed.home, typed.away, typed.kind, typed.kickoff and kickoff(typed.kickoff)


def result(text):
    return [parse_result(each, "Real Madrid", "Chelsea", Kind.MATCH) for each in split_results(text)]


def live(text):
    return parse_live(text, "Real Madrid", "Chelsea", Kind.TO_QUALIFY)


def exact(text):
    return parse_exact(text, Kind.MATCH)


def sheet(text):
    reading = read_fixtures(text.encode(), NOW, TAIPEI)
    assert reading.problems == []
    return [(row.home, row.away, row.kickoff) for row in reading.rows]


@pytest.mark.parametrize(
    ("read", "english", "others"),
    [
        (match, "皇馬 v 切爾西", "皇馬vs切爾西|皇馬ＶＳ切爾西|皇馬對戰切爾西|皇馬 對上 切爾西|皇馬-切爾西"),
        (match, "國米 v AC米蘭", "國米vsAC米蘭|國米對AC米蘭"),
        (match, "派對隊 v 上海", "派對隊對上海"),
        (match, "巴西 v 日本, Sat 8pm", "巴西對日本週六晚上八點|巴西對日本 週六20:00|「巴西 對 日本，本週六 20:00」"),
        (match, "紅獅 v 天下, Sat 8pm", "紅獅對天下 週六20:00|紅獅對天下。週六20:00。"),
        (match, "甲 v 乙 neutral", "甲對乙，中立場|甲對乙「中立」|甲 دژی 乙 «بێلایەن»|甲 بەرامبەر 乙 یاریگای بێلایەن"),
        (match, "甲 v 乙 two legs", "甲對乙 兩回合|甲 دژی 乙 چوون و هاتن"),
        (match, "甲 v 乙 to qualify", "甲對乙（晉級）|甲對乙 誰晉級|甲 دژی 乙 بۆ سەرکەوتن"),
        (kickoff, "in 90 min", "一個半小時後|90分鐘之後"),
        (kickoff, "in 2h", "兩小時後|٢ کاتژمێری تر"),
        (kickoff, "tomorrow 20:00", "聽晚8點|明天晚上8點開賽"),
        (result, "0-2", "０：２|切爾西2比0勝皇馬|切爾西以2比0擊敗皇馬|切爾西贏了2比0。|皇馬0比2輸給切爾西|٠ بە ٢"),
        (result, "1-1 pens 4-2", "1-1，十二碼 4-2|1比1 PK戰 4比2|1–1 （點球大戰 4–2）|1-1، بە پەناڵتی 4-2"),
        (result, "1-1 aet 2-1", "1-1，延長賽 2-1|1-1 加時後 2-1|1-1، کاتی زیادە 2-1"),
        (result, "2-0, 1-1", "2比0、1比1"),
        (live, "1-1 70' 2 reds away", "1-1 下半場 70分 客隊兩張紅牌|1比1 第70分鐘 切爾西2張紅牌"),
        (live, "1-1 70' red home", "1-1 70分 主隊紅牌|1-1 خولەکی 70 کارتی سوور خانەخوێ"),
        (live, "pens 3-2 after 4 each", "十二碼 3-2 各踢4球"),
        (exact, "50 30 20", "50、30、20。|５０，３０，２０|50比30比20"),
        (parse_factors, "傷兵 2 - 缺陣", "傷兵 2：缺陣|傷兵 2，缺陣|傷兵 權重2——缺陣|「傷兵2－缺陣」"),
        (parse_zone, "Taipei", "台北|臺北市|台灣時間"),
        (competition_named, "World Cup", "世界盃|世界杯|جامی جیهانی"),
        (
            sheet,
            "Date,Time,Home,Away\n2027-04-17,20:00,甲,乙",
            "比賽日期,開賽時間,主隊,客隊\n4月17日（六）,晚上8點,甲,乙|時間,比賽\n2027/4/17 下午 08:00:00,甲對乙"
            "|بەروار,کات,خانەخوێ,میوان\n١٧ی نیسان ٢٠٢٧,٢٠:٠٠,甲,乙",
        ),
    ],
)
def test_other_languages_read_as_english_does(read, english, others):
    assert read(english)
    assert {text: read(text) for text in others.split("|")} == dict.fromkeys(others.split("|"), read(english))


def test_a_word_for_winning_may_be_part_of_a_name():
    assert parse_result("勝利隊 2比0 常勝軍", "常勝軍", "勝利隊", Kind.MATCH).goals == (0, 2)


def test_a_kickoff_before_the_teams_does_not_become_part_of_a_name():
    assert match("週六晚上8點 皇馬對切爾西") == match("皇馬 v 切爾西, Sat 8pm")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_date_as_the_bot_writes_it_can_be_typed_back(language):
    tr = Translator(language, TAIPEI, NOW)
    moments = [NOW + timedelta(days=day, hours=day % 24) for day in range(1, 400, 11)]
    assert [kickoff(tr.moment(moment)) for moment in moments] == moments
