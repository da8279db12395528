"""Sixty long names, in every language: each comes through, and each message fits."""

from datetime import timedelta

import pytest

from db.game.sheets import Call, Sheet, counted
from db.records.table import by_points, summed
from db.tables import Group, Match, Reference, Round, State
from domain.game.question import Kind, Outcome, Score
from handlers.following.views import recap
from handlers.game.views import numbers, reveal, scores
from handlers.records.views import table
from handlers.views.message import CAPTION_LIMIT, TEXT_LIMIT, width
from handlers.views.translator import LANGUAGES, Translator
from tests.harness import NOW

NAMES = {n: f"{'😀' * 31}{n:02}{'چ' * 31}" for n in range(1, 61)}


def sheet(number):
    teams = {"home": "H" * 60, "away": "A" * 60, "kind": Kind.MATCH}
    match = Match(id=number, number=number, kickoff=NOW + timedelta(hours=1), state=State.SCORED, season=1, **teams)
    match.set_score(Score((0, 1), None, None))
    calls = [Call(n, (0.9 - n / 100, 0.1, n / 100), True, 0.5, n - 30, Outcome(n % 3), False) for n in NAMES]
    return Sheet(match, calls, {player: calls[0]._replace(player_id=player) for player in Reference})


@pytest.mark.parametrize("language", LANGUAGES)
def test_nobody_is_dropped(language):
    tr, group = Translator(language, None, NOW), Group(id=1, chat_id=-1, title="Class")
    played = [sheet(number) for number in range(1, 11)]
    for messages in (
        reveal.reveal(tr, played[0], [], NAMES, is_first=True, is_typed=True, is_solo=False),
        scores.scores(tr, group, played[0], NAMES, None, None, action_id=1, is_first=True),
        scores.day_scores(tr, group, played, NAMES, None, is_first=True),
        numbers.numbers(tr, played[:2], NAMES),
        table.period(tr, "March", played, NAMES, only_top=False),
    ):
        said = "".join(message.text for message in messages)
        assert all(name in said for name in NAMES.values())
        assert max(width(message.text) for message in messages) <= TEXT_LIMIT
    round_, rows = Round(id=1, key="k", competition="League", name="Matchday 1"), by_points(summed(counted(played)))
    story = recap.Story(round_, played, rows, dict.fromkeys(NAMES, 3), {}, dict.fromkeys(NAMES, 5), played[0].match)
    assert width(recap.recap(tr, group, story, NAMES).text) <= CAPTION_LIMIT
