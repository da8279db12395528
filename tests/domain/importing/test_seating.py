import random
from datetime import UTC, date, datetime, time

import pytest

from domain.game.life import State
from domain.game.question import Kind, Score
from domain.importing import entries
from domain.importing.entries import Entry, Known
from domain.importing.seating import Cup, seat
from domain.sources.fixtures import read_fixtures
from domain.sources.records import Fixture, Status
from domain.tournament.bracket import knockout_tree
from domain.tournament.rules.recognise import recognise


def row(teams, day, round="", goals=None, **fields):
    played = {"status": Status.FINISHED, "score": Score(goals)} if goals else {}
    return Fixture(*teams.split(), day=date(2027, 5, day), round=round, **played, **fields)


def seated(rows, *typed, void=(), through=None):
    """Each typed match is its teams, its day and perhaps its goals."""
    matches = {}
    for number, (teams, day, *goals) in enumerate(typed, 1):
        state, score = (State.SCORED, Score(*goals)) if goals else (State.OPEN, None)
        state = State.VOID if number in void else state
        kickoff = datetime.combine(date(2027, 5, day), time(), UTC)
        matches[number] = Known(number, *teams.split(), Kind.MATCH, kickoff, state, is_typed=True, score=score)
    return seat(Cup("", [Entry(each, place=place) for place, each in enumerate(rows, 1)], matches, UTC, through or {}))


def sides(seating, start=4):
    return [f"{each.home} {each.away}" for each in seating.rows[start:]]


FIRST = [row(teams, 1, "Quarter-finals", (1, 0)) for teams in ("Ash Birch", "Dale Cedar", "Elm Fir", "Holly Glen")]
CUP = [
    *FIRST,
    *(row(teams, 15, "Semi-finals") for teams in ("W1 W2", "W3 W4")),
    row("L5 L6", 29, "Third place"),
    row("W5 W6", 29, "Final"),
]


def test_a_typed_match_takes_its_slot_and_sends_its_winner_and_its_loser_on():
    seating = seated(CUP, ("Ash Dale", 15, (2, 0)), ("Holly Elm", 28, (1, 2)))
    assert sides(seating) == ["Ash Dale", "Elm Holly", "Dale Holly", "Ash Elm"]
    assert (seating.rows[5].round, seating.rows[5].score) == ("Semi-finals", Score((2, 1)))
    assert {entry.fixture.round for entry in seating.due} == {"Third place", "Final"}


@pytest.mark.parametrize("replay", [("Dale Cedar", 4, (2, 0)), ("Cedar Dale", 4, (0, 2))])
def test_a_replay_decides_a_tie_that_ended_level(replay):
    cup = [CUP[0], row("Cedar Dale", 2, "Quarter-finals", (1, 1)), *CUP[2:]]
    for seating in seated(cup, replay), seated(cup, replay, ("Cedar Dale", 3, (0, 0))):
        assert (sides(seating)[0], seating.rows[1].through, seating.stuck) == ("Ash Dale", "Dale", [])
    assert seated(cup, replay[:2]).awaited[0].day == date(2027, 5, 4)
    assert (
        seated(cup, ("Dale Cedar", 1, (2, 0))).stuck == seated(cup, replay[:2], void=[1]).stuck == [("Cedar", "Dale")]
    )


def test_a_friendly_changes_nothing():
    assert seated(CUP, ("Birch Cedar", 15), ("Ash Elm", 15), ("Ash Dale", 5), ("Ash Elm", 29)) == seated(CUP)


def test_a_pasted_row_that_the_first_release_stored_takes_its_slots_place():
    assert sides(seated([*CUP, row("Dale Ash", 16)])) == ["Dale Ash", "Elm Holly", "L5 L6", "W5 W6"]


def test_rows_that_the_first_release_sorted_by_name_get_their_lists_order_back():
    stored = [Entry(row(teams, 1), number) for teams, number in (("A B", 2), ("C D", 1), ("W1 W2", None))]
    assert [(e.place, e.fixture.home) for e in entries.load(entries.dump(stored))] == [(1, "C"), (2, "A"), (3, "W1")]


def test_two_legs_are_both_filled_and_decided_together():
    legs = [row("W1 W2", 8, "Semi-finals, 1st leg"), row("W2 W1", 15, "Semi-finals, 2nd leg")]
    legs += [row("W3 W4", 8, "Semi-finals, 1st leg"), row("W4 W3", 15, "Semi-finals, 2nd leg")]
    assert sides(seated(FIRST + legs)) == ["Ash Dale", "Dale Ash", "Elm Holly", "Holly Elm"]
    assert not seated(FIRST + legs, ("Ash Dale", 8, (1, 1))).stuck
    assert seated(FIRST + legs, ("Ash Dale", 8, (1, 0)), ("Dale Ash", 15, (1, 0))).stuck == [("Ash", "Dale")]


@pytest.mark.parametrize("seed", range(5))
def test_ties_that_have_numbers_keep_their_tree_in_any_order(seed):
    rows = [row(f"T{2 * n} T{2 * n + 1}", 1, f"QF{n + 1}") for n in range(4)]
    rows += [row("QF1 QF3", 8, "Semi-final 1"), row("QF2 QF4", 8, "Semi-final 2"), row("SF1 SF2", 9, "Final")]
    random.Random(seed).shuffle(rows)
    assert knockout_tree(rows, "").teams == tuple(f"T{n}" for n in (0, 1, 4, 5, 2, 3, 6, 7))


def groups(goals):
    ties = {"A": ("Peru Ghana", "Ghana Japan", "Peru Japan"), "B": ("Chile Mali", "Mali Wales", "Chile Wales")}
    return [row(teams, 1, goals=goals, group=f"Group {letter}") for letter in ties for teams in ties[letter]]


def test_a_groups_places_are_filled_by_its_table_or_else_from_its_teams():
    knockout = [row("1A 2B", 8, "Semi-finals"), row("1B 2A", 8, "Semi-finals")]
    assert sides(seated(groups((1, 0)) + knockout), 6) == ["Peru Mali", "Chile Ghana"]
    level = seated(groups((0, 0)) + knockout, ("Peru Ghana", 8), ("Japan Wales", 8))
    assert sides(level, 6) == ["Japan Wales", "1B 2A"]


def test_of_two_matches_called_finals_the_earlier_is_for_third_place():
    semi_finals = [row(teams, 8, "Semi Finals", (2, 0)) for teams in ("Peru Mali", "Chile Ghana")]
    finals = [row("Mali Ghana", 9, "Finals", (1, 0)), row("Peru Chile", 10, "Finals", (1, 0))]
    tournament = recognise(groups((1, 0)) + semi_finals + finals)
    assert [tournament.teams[round_.ties[0].winner] for round_ in tournament.rounds[-2:]] == ["Mali", "Peru"]


def test_a_calendar_names_its_groups_in_brackets_and_its_slots_in_words():
    summaries = [f"[{each.group}] {each.home} vs {each.away}" for each in reversed(groups(None))]
    summaries += ["Winner Group A vs Runner-up Group B", "Winner Group B vs Runner-up Group A"]
    summaries += ["Winner Match 7 vs Winner Match 8"]
    events = (f"BEGIN:VEVENT\nDTSTART:202705{10 + n}T150000Z\nSUMMARY:{s}\nEND:VEVENT" for n, s in enumerate(summaries))
    calendar = "\n".join(("BEGIN:VCALENDAR", *events, "END:VCALENDAR")).encode()
    tournament = recognise(read_fixtures(calendar, datetime(2027, 3, 10, tzinfo=UTC), None).rows)
    assert tournament.teams[:3] == ("Ghana", "Japan", "Peru")
    assert [stage.key for stage in tournament.stages] == ["semi_finals", "final", "champion"]


@pytest.mark.parametrize("rows", [FIRST, CUP])
def test_a_typed_tie_that_is_voided_is_asked_about_unless_it_is_typed_again(rows):
    semi_finals = ("Ash Dale", 15), ("Elm Holly", 15)
    assert seated(rows, *semi_finals, void=[1]).stuck == [("Ash", "Dale")]
    assert not seated(rows, *semi_finals, ("Dale Ash", 18), void=[1]).stuck
    through = {("Ash", "Dale"): "Ash", ("Elm", "Holly"): "Elm"}
    assert seated(rows, *semi_finals, ("Ash Elm", 29), void=[1, 2, 3], through=through).stuck == [("Ash", "Elm")]


def test_a_tie_that_was_typed_by_mistake_is_in_no_round():
    seating = seated(FIRST, ("Ash Elm", 15), ("Ash Dale", 16, (1, 0)), ("Elm Holly", 15, (1, 0)), void=[1])
    assert (sorted(sides(seating)), seating.stuck) == (["Ash Dale", "Elm Holly"], [])
