"""Whatever the wording, the match that was meant is made, or the bot asks."""

import re
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from domain.fold import plain
from domain.teams.names import team_key
from domain.text import Refusal
from domain.typed.boundary import is_well_known
from domain.typed.calendar_words import split_words
from domain.typed.kickoff import UnclearKickoff, parse_kickoff
from domain.typed.match import parse_match

NOW, LONDON = datetime(2027, 3, 10, 15, tzinfo=UTC), ZoneInfo("Europe/London")
LINES = Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines()
TRIES = 600
PHRASES = [line for line in LINES if line and not line.startswith("#")]


def outcome(text):
    """Whether a match is made at once, and each match that the text, or a tap or two after it, can make."""
    try:
        typed = parse_match(text)
    except Refusal:
        return False, []
    is_made, matches = not typed.others, []
    for each in typed, *typed.others:
        try:
            moments = [parse_kickoff(each.kickoff, NOW, LONDON)]
        except Refusal as refusal:
            is_made, moments = False, refusal.choices if isinstance(refusal, UnclearKickoff) else []
        matches += [(each.home, each.away, moment, each.kind.value) for moment in moments]
    return is_made, matches


def meant(home, away, kickoff, kind="match"):
    day, clock = kickoff.split()
    day, _, month = day.partition("/")
    return (
        home,
        away,
        datetime(2027, int(month or 3), int(day), *map(int, clock.split(":")), tzinfo=LONDON).astimezone(UTC),
        kind,
    )


def test_each_phrase_is_understood_or_asked_about():
    wrong = []
    for line in PHRASES:
        text, *match = line.lstrip("?! ").split(" | ")
        is_made, matches = outcome(text)
        if (is_made, meant(*match) in matches) != {"?": (False, True), "!": (False, False)}.get(line[0], (True, True)):
            wrong.append((line, is_made, matches))
    assert wrong == []


def test_a_word_put_into_a_command_never_makes_another_match():
    """The words are made up, or taken from the phrases. Those that mean a day, a time or a kind change it by right."""
    random = Random(1)
    commands = [text for line in PHRASES if line[0] not in "?!" and _has_known_teams(text := line.split(" | ")[0])]
    words = sorted({word for line in PHRASES for word in line.split() if word.isalpha() and not _has_meaning(word)})
    wrong = []
    for _ in range(TRIES):
        command = random.choice(commands)
        word = random.choice([random.choice(words), "".join(random.choices("aeioubdgklmnprstz", k=6))])
        parts = command.split()
        parts.insert(random.randint(0, len(parts)), random.choice([word, word.title(), word.upper()]))
        is_made, matches = outcome(" ".join(parts))
        if is_made and _identity(matches) != _identity(outcome(command)[1]):
            wrong.append((" ".join(parts), matches))
    assert wrong == []


def test_a_word_beside_a_team_that_nobody_knows_is_asked_about_unless_written_as_its_name():
    names = "Anchor", "The Plough", "Red Lion", "Kings Arms", "Dog & Duck", "Park Rovers", "Rovers", "Year 7", "甲班"
    for name, word, case in product(names, ("Friendly", "Pokalspiel", "zzz", "決賽"), (str, str.lower)):
        assert outcome(case(f"{name} v Crown, Sat 3pm"))[0]
        for stray in f"{name} {word}", f"{word} {name}", f"{name}-{word}s":
            assert not outcome(case(f"{stray} v Crown, Sat 3pm"))[0], stray
            assert not outcome(case(f"Crown v {stray}, Sat 3pm"))[0], stray
    assert outcome("Hackney Wick v Class 7B, Sat 3pm")[0] and outcome("Oakfield Rovers v Crown, 20:45")[0]
    assert not outcome("Hackney Wick v Crown, 20:45")[0] and not outcome("Crown v Hackney Wick Sat 3pm")[0]


def _has_known_teams(text):
    typed = parse_match(text)
    return is_well_known(typed.home) and is_well_known(typed.away)


def _has_meaning(word):
    """As a day, a time, a kind, a second match, or the end of another team's name, as in `Arsenal W`."""
    is_other = re.fullmatch(
        "\\w|ii|united|utd|city|boys|sunday|athletic|neutral|中立場|.*[對对].*|.*vs.*", word.lower()
    )
    return is_other or any(any(map(any, (meanings or {}).values())) for _, meanings in split_words(plain(word)))


def _identity(matches):
    return [(team_key(home), team_key(away), *rest) for home, away, *rest in matches]
