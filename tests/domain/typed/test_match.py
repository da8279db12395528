import pytest

from domain.game.question import Kind
from domain.text import Refusal
from domain.typed.match import TypedMatch, parse_match, split_kickoff


@pytest.mark.parametrize(
    ("typed", "home", "away", "kickoff"),
    [
        ("Schalke 04 v Mainz 05 Sat 15:30", "Schalke 04", "Mainz 05", "Sat 15:30"),
        ("Paris Saint-Germain - Saint-Étienne, 21:00", "Paris Saint-Germain", "Saint-Étienne", "21:00"),
        ("Sheffield Wednesday VS. Sunday Boys, Sat 3pm", "Sheffield Wednesday", "Sunday Boys", "Sat 3pm"),
        ("ڕیاڵ مەدرید v چێڵسی، ٢١:٠٠", "ڕیاڵ مەدرید", "چێڵسی", "٢١:٠٠"),
        ("Brighton & Hove x <Old> Boys, in 2h", "Brighton & Hove", "<Old> Boys", "in 2h"),
        ("Leeds v Sheffield Wednesday 20:00", "Leeds", "Sheffield Wednesday", "20:00"),
        ("Leeds v Red Lion Sunday, tomorrow 11:00", "Leeds", "Red Lion Sunday", "tomorrow 11:00"),
        ("Leeds v Red Lion Sunday, Sun 11:00", "Leeds", "Red Lion Sunday", "Sun 11:00"),
        ("Leeds v Hull Saturday, 15:00", "Leeds", "Hull", "Saturday, 15:00"),
        ("Leeds v Sheffield Wednesday, 15:00", "Leeds", "Sheffield Wednesday", "15:00"),
        ("Leeds v Hull sat 1500", "Leeds", "Hull", "sat 1500"),
        ("Leeds v Como 1907", "Leeds", "Como 1907", ""),
        ("Leeds v Como 1907 Sat 1500", "Leeds", "Como 1907", "Sat 1500"),
        ("Leeds v \x1b[1;31mHull\x1b[0m, 8pm", "Leeds", "Hull", "8pm"),
        ("Leeds v Wednesday, 15:00", "Leeds", "Wednesday", "15:00"),
        ("Leeds v Hull Sat, 15:00", "Leeds", "Hull", "Sat, 15:00"),
        ("Leeds v Hull April 12, 9pm", "Leeds", "Hull", "April 12, 9pm"),
        ("Leeds v Hull 12 Apr 21:00", "Leeds", "Hull", "12 Apr 21:00"),
        ("Leeds v Hull 8 pm", "Leeds", "Hull", "8 pm"),
        ("Leeds - Hull - tomorrow at 8", "Leeds", "Hull", "tomorrow at 8"),
        ("Leeds v Hull (Sat 15:00)", "Leeds", "Hull", "(Sat 15:00)"),
        ("Leeds v Hull 20:45 Mars time", "Leeds", "Hull", "20:45 Mars time"),
        ("Leeds v Hull Sat 20:45 CET", "Leeds", "Hull", "Sat 20:45 CET"),
        ("Leeds v Hull, soon", "Leeds", "Hull", "soon"),
        ("Köln v Mainz 05 20.30", "Köln", "Mainz 05", "20.30"),
        ("Team 1 v Team 2 tonight", "Team 1", "Team 2", "tonight"),
        ("Remo v Amazonas AM, Sat 20:45", "Remo", "Amazonas AM", "Sat 20:45"),
        ("Crown v Red Lion, 18:00", "Crown", "Red Lion", "18:00"),
        ("Sheffield Wed v Leeds 19:45", "Sheffield Wed", "Leeds", "19:45"),
        ("Bolton at home to Wigan?! Sat 3pm", "Bolton", "Wigan", "Sat 3pm"),
        ("Crown v Park Rovers 10:30", "Crown", "Park Rovers", "10:30"),
        ("Park Rovers v Kings Arms, tomorrow 20:00", "Park Rovers", "Kings Arms", "tomorrow 20:00"),
        ("Dog & Duck v The Red Lion, in 2h", "Dog & Duck", "The Red Lion", "in 2h"),
        ("Home 1 v Away 1, 20:45", "Home 1", "Away 1", "20:45"),
        ("Team A v Team B, 20:45", "Team A", "Team B", "20:45"),
        ("Chelsea Old Boys v Arsenal Women, Sun 10:30", "Chelsea Old Boys", "Arsenal Women", "Sun 10:30"),
        ("Flamengo x Vasco domingo 16h", "Flamengo", "Vasco", "domingo 16h"),
        ("Flamengo x Vasco às 16h", "Flamengo", "Vasco", "às 16h"),
        ("Bayern gegen BVB Sa 18:30", "Bayern", "BVB", "Sa 18:30"),
        ("Inter-Milan 20:45", "Inter", "Milan", "20:45"),
        ("Seattle at Portland, Sat 7pm PT", "Portland", "Seattle", "Sat 7pm PT"),
        ("FA Cup: Fulham v Palace, Sat 12:15", "Fulham", "Palace", "Sat 12:15"),
        ("Easter: Fulham v Palace, Sun 3pm", "Fulham", "Palace", "Easter Sun 3pm"),
        ("Jutro: Fulham v Palace, 12:15", "Fulham", "Palace", "Jutro 12:15"),
        ("Man City v Liverpool at Wembley, Sun 4.30pm", "Man City", "Liverpool", "Sun 4.30pm"),
        ("4. Red Lion v Park Rovers, Sun 10:30", "Red Lion", "Park Rovers", "Sun 10:30"),
        ("1. FC Köln v 1. FC Kaiserslautern, Sat 15:30", "1. FC Köln", "1. FC Kaiserslautern", "Sat 15:30"),
        ("Next week: Fulham v Palace, Sat 3pm", "Fulham", "Palace", "Next week Sat 3pm"),
        ("Sat 15:00 A v B", "A", "B", "Sat 15:00"),
        ("明天皇馬對曼城 晚上8點", "皇馬", "曼城", "明天 晚上8點"),
        ("The Crown v The Sun", "The Crown", "The Sun", ""),
        ("Köln v Mainz 05", "Köln", "Mainz 05", ""),
        ("Köln v Mainz 05 Apr 12 21:00", "Köln", "Mainz 05", "Apr 12 21:00"),
        ("Köln v Hannover 96 Sat", "Köln", "Hannover 96", "Sat"),
        ("Team 1 v Team 2 8pm", "Team 1", "Team 2", "8pm"),
        ("Team 1 v Team 2 2027-04-12T21:00:05+00:00", "Team 1", "Team 2", "2027-04-12T21:00:05+00:00"),
        ("皇馬vs切爾西明天20:00", "皇馬", "切爾西", "明天20:00"),
        ("Le\u202eeds\x00 v\nHull", "Leeds", "Hull", ""),
    ],
)
def test_teams_are_told_from_the_kickoff(typed, home, away, kickoff):
    assert parse_match(typed) == TypedMatch(home, away, Kind.MATCH, kickoff)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Flamengo x Vasco jutro 16h", "Flamengo/Vasco jutro/16h|Flamengo/Vasco/jutro 16h"),
        ("Flamengo x Vasco Jutro, 16h", "Flamengo/Vasco Jutro/16h|Flamengo/Vasco/Jutro 16h"),
        ("Crown v Red Lion huomenna 16:00", "Crown/Red Lion huomenna/16:00|Crown/Red Lion/huomenna 16:00"),
        ("Jersey v Ynys Môn 20:45", "Jersey/Ynys Môn/20:45|Jersey/Ynys/Môn 20:45"),
        ("Remo v Amazonas AM 20:45", "Remo/Amazonas AM/20:45|Remo/Amazonas/AM 20:45"),
        ("Jersey v Ynys Môn, 20:45", "Jersey/Ynys Môn/20:45|Jersey/Ynys/Môn 20:45"),
        ("Legia - Lech Jutro, 17:30", "Legia/Lech Jutro/17:30|Legia/Lech/Jutro 17:30"),
        ("Holnap Sasok - Crown 18:00", "Holnap Sasok/Crown/18:00|Sasok/Crown/Holnap 18:00|Holnap/Crown/Sasok 18:00"),
        ("Crown v Red Lion again, Sat 3pm", "Crown/Red Lion again/Sat 3pm|Crown/Red Lion/again Sat 3pm"),
        ("Ротор - Факел завтра в 7 вечера", "Ротор/Факел завтра в 7 вечера/|Ротор/Факел/завтра в 7 вечера"),
        ("Arsenal v Spurs (A) Sat 3pm", "Arsenal/Spurs (A)/Sat 3pm|Arsenal/Spurs/(A) Sat 3pm"),
        ("Jersey v Ynys Môn, Sat 20:45", "Jersey/Ynys Môn/Sat 20:45|Jersey/Ynys/Môn Sat 20:45"),
        ("Malcolm X FC v A - Team", "Malcolm X FC/A - Team/|X FC/A - Team/|Malcolm/A - Team/"),
        ("Crown v Anchor Derby, 8pm", "Crown/Anchor Derby/8pm|Crown/Derby/Anchor 8pm|Crown/Anchor/Derby 8pm"),
        ("Cup Fulham v Palace, Sat 3pm", "Cup Fulham/Palace/Sat 3pm|Fulham/Palace/Sat 3pm"),
        ("Leeds v Hull at Easter, Sun 3pm", "Leeds/Hull at Easter/Sun 3pm|Leeds/Hull/at Easter Sun 3pm"),
        ("Leeds v Hull A, Sun 3pm", "Leeds/Hull A/Sun 3pm|Leeds/Hull/A Sun 3pm"),
        ("Leeds v Hull and Spurs, 3pm", "Leeds/Hull and Spurs/3pm|Leeds/Hull/and Spurs 3pm"),
        ("Crown v Rising Sun 8pm", "Crown/Rising Sun/8pm|Crown/Rising/Sun 8pm"),
        ("Dog, Duck v Crown, Sat 3pm", "Dog, Duck/Crown/Sat 3pm|Duck/Crown/Dog Sat 3pm|Dog/Crown/Duck Sat 3pm"),
        ("Sunday Boys v Crown, 11:00", "Sunday Boys/Crown/11:00|Boys/Crown/Sunday 11:00|Sunday/Crown/Boys 11:00"),
        ("皇馬對曼城初三晚上8點", "皇馬/曼城初三/晚上8點|皇馬/曼城/初三 晚上8點"),
    ],
)
def test_words_that_may_not_be_a_name_give_several_readings(typed, readings):
    match = parse_match(typed)
    assert "|".join(f"{each.home}/{each.away}/{each.kickoff}" for each in (match, *match.others)) == readings


@pytest.mark.parametrize("form", ["to qualify: {}", "To qualify {}", "(to qualify) {}"])
def test_the_kind_may_come_first(form):
    assert parse_match(form.format("Ajax v PSV, in 2h")) == TypedMatch("Ajax", "PSV", Kind.TO_QUALIFY, "in 2h")


@pytest.mark.parametrize("kind", [Kind.NEUTRAL, Kind.TWO_LEGS, Kind.TO_QUALIFY])
@pytest.mark.parametrize(
    "form", ["{} Sat 15:00", ", {}, Sat 15:00", "({}) Sat 15:00", "Sat 15:00 {}", ", Sat 15:00 [{}]"]
)
def test_the_kind_stands_before_or_after_the_time(kind, form):
    assert parse_match("A v B " + form.format(kind.title())) == TypedMatch("A", "B", kind, "Sat 15:00")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Chelsea", "two teams"),
        ("Chelsea v , 20:00", "two teams"),
        ("A v B v C", "more than two"),
        ("Cup 15:00 A v B", "after the teams"),
        ("Bayern München v bayern munchen", "itself"),
        ("A v " + "b" * 61, "60 characters"),
        ("A v B neutral two legs", "one of"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_match(typed)


@pytest.mark.parametrize(
    ("before", "kickoff"),
    [("Chelsea", "Sat 15:00"), ("#12", "12 Apr 21:00"), ("", "in 2h"), ("Chelsea", ""), ("", "")],
)
def test_a_trailing_kickoff_is_split_off(before, kickoff):
    assert split_kickoff(f"{before} {kickoff}") == (before, kickoff)


def test_a_weekday_before_the_comma_may_end_an_unknown_name():
    typed = parse_match("Crown v Rising Sun, 20:00")
    assert {each.away for each in (typed, *typed.others)} == {"Rising Sun", "Rising"}
