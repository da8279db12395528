from datetime import UTC, datetime

from db.tables import Round
from handlers.views.round_titles import title
from handlers.views.translator import Translator


def test_a_round_with_no_name_is_called_by_its_week():
    tr = Translator("en", None, datetime(2027, 3, 10, tzinfo=UTC))
    round_ = Round(group_id=1, key="sheet 2027-03-09", competition="Sheet League", name="2027-03-09")
    assert title(tr, round_) == "Sheet League · The week of 8 Mar"
