"""No stray word changes a score, and a name or a score means the same wherever it is written."""

import random
from contextlib import suppress
from datetime import UTC, datetime
from string import ascii_lowercase

import pytest

from domain.game.question import Kind, Outcome
from domain.model.live.typed import parse_live
from domain.sources.fixtures import read_fixtures
from domain.teams.matcher import sides_named
from domain.teams.names import team_key
from domain.text import Refusal
from domain.typed.match import parse_match
from domain.typed.result import parse_result
from domain.word_tables import read_table

NOW = datetime(2027, 3, 10, 15, tzinfo=UTC)
TEAMS = [("Arsenal", "Newcastle"), ("Dog & Duck", "Red Lion"), ("Schalke 04", "Hannover 96"), ("利物浦", "曼城")]
RESULTS = (
    "2-1|0:3|2 1|{away} 2-1|{away} 1-2 {home}|{home} 0 {away} 2|2-1 to {away}|{home} lost 3-1|2:1 (1:0)|1-1 aet 2-3|"
    "1-1 pens 2-4|{away} 1-1 {home} (4-2 pens)|1-1, {away} won 5-4 on pens|4-3 agg (1-2)"
)
REPORTS = (
    "1-0 63'|1-0 63|{away} 1-0 30'|{away} 0-2 {home} 45+2|1-0 HT|1-1 70' red {away}|2-1 80 2 reds home|"
    "0-0 55' {home} down to 10 men|1-1 105'|1-1 pens ✓✓x ✓x✓|1-1 pens 3-2 after 4|3-2 agg 63'"
)
# Chat, other teams, the starts of these teams' names, and the small words that the reader knows.
STRAYS = "not new lol maybe Newport Arsenic Lyon ars 7 96 🇧🇷 不是 昨天 نەخێر the to for v and de a final with ( ) ,"


@pytest.mark.parametrize(("parse", "forms"), [(parse_result, RESULTS), (parse_live, REPORTS)])
def test_a_stray_word_gives_the_same_reading_or_a_refusal(parse, forms):
    chance = random.Random(13)
    for _ in range(1200):
        (home, away), form = chance.choice(TEAMS), chance.choice(forms.split("|"))
        kind = Kind.TO_QUALIFY if "agg" in form else Kind.MATCH
        meant = parse(form.format(home=home, away=away), home, away, kind)
        words = form.split()
        nonsense = "".join(chance.choices(ascii_lowercase, k=chance.randint(4, 7)))
        words.insert(chance.randint(0, len(words)), chance.choice([*STRAYS.split(), nonsense]))
        typed = " ".join(words).format(home=home, away=away)
        with suppress(Refusal):
            assert parse(typed, home, away, kind) == meant, typed


def sheet(home, away, score=""):
    text = f'Date,Time,Home,Away,Score\n2027-03-0{1 if score else 9},15:00,{home},{away},"{score}"'
    [row] = read_fixtures(text.encode(), NOW, UTC).rows
    return row


@pytest.mark.parametrize("score", ["2-1", "2:1", "2 – 1", "2x1", "٢-١", "二比一", "2:1 (1:0)", "1-1 (4-2 i.E.)"])
def test_a_score_means_the_same_typed_live_or_in_a_file(score):
    typed = parse_result(score, "Leeds", "York", Kind.MATCH)
    assert typed.goals == ((1, 1) if typed.penalties else (2, 1))
    assert sheet("Leeds", "York", score).score == typed
    if "(" not in score:
        assert parse_live(f"{score} 80'", "Leeds", "York", Kind.MATCH).goals == typed.goals


def test_a_name_means_the_same_typed_pasted_in_a_file_or_beside_a_score():
    chance = random.Random(12)
    rows = [row for name in ("clubs", "nations", "countries") for row in read_table("domain.teams", f"data/{name}.txt")]
    for usual, *others in chance.sample([row for row in rows if row[1:]], 60):
        name = chance.choice([other for other in others if not other.startswith("*")] or [usual])
        [pasted] = read_fixtures(f"{name} v Zzz, 17 Apr 15:30", NOW, UTC).rows
        homes = parse_match(f"{name} v Zzz").home, pasted.home, sheet(name, "Zzz").home
        assert {team_key(home) for home in homes} == {team_key(usual)}, name
        assert sides_named(name, "Zzz", usual) == (Outcome.AWAY,), name
        assert parse_result(f"{name} 3-1", "Zzz", usual, Kind.MATCH).goals == (1, 3), name
        assert parse_live(f"{name} 3-1 80'", "Zzz", usual, Kind.MATCH).goals == (1, 3), name
