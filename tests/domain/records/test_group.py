from domain.game.forecast import Vote
from domain.game.question import Outcome
from domain.records.group import FactorCount, FactorRecord, disagreements, factor_records

COUNTS = [
    FactorCount("Gut feeling", 3, 2, 0, 1),
    FactorCount("Form", 2, 1, 0, 1),
    FactorCount("Coach", 1, 0, 0, 1),
    FactorCount("Fans", 1, 0, 0, 0),
]


def test_a_factor_with_no_votes_has_no_tally():
    assert [count.tally for count in COUNTS] == [Vote.HOME, Vote.EVEN, Vote.AWAY, None]


def test_the_widest_split_comes_first_and_agreement_is_left_out():
    assert [factor.name for factor in disagreements(COUNTS)] == ["Form", "Gut feeling"]


def test_a_factor_has_one_record_for_both_sides_and_all_spellings():
    records = factor_records(
        [
            ("Coach", Vote.HOME, Outcome.DRAW),
            *[("Form", Vote.HOME, Outcome.HOME)] * 2,
            ("form", Vote.AWAY, Outcome.AWAY),
            ("Form", Vote.AWAY, Outcome.HOME),
            ("Form", Vote.EVEN, Outcome.DRAW),
            ("Form", Vote.EVEN, Outcome.AWAY),
        ]
    )
    assert list(records.values()) == [
        FactorRecord("Form", 3, 0, 1, 2, 1),
        FactorRecord("Coach", 0, 1, 0, 0, 0),
    ]
    assert records["form"].backed == 4
