from datetime import UTC, datetime

from domain.sources.own_feed import read_own_feed, without_early_scores
from domain.sources.records import Status


def test_a_sheet_that_starts_every_match_at_nil_is_read_and_its_old_nil_is_no_result():
    now = datetime(2027, 3, 10, tzinfo=UTC)
    rows = "2027-03-06,10:30,Ash,Birch,2-0", "2027-03-06,10:30,Elm,Fir,0-0", "2027-03-13,10:30,Ash,Elm,0-0"
    read = read_own_feed("\n".join(("Date,Time,Home,Away,Score", *rows)).encode(), now, "").reading.rows
    without_early_scores(read, None, [UTC], now)
    assert [row.status for row in read] == [Status.FINISHED, Status.SCHEDULED, Status.SCHEDULED]
