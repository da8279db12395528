"""What follows a replay's lock at once: its names, its result and, after the last of a run, the summing-up."""

from collections.abc import Sequence
from dataclasses import dataclass

from db import outbox
from db.game import life
from db.notices import Notice, Priority, Scores
from db.store import Tx
from db.tables import Match, Replay
from domain.game.life import Result, Role
from domain.game.question import Score
from domain.teams.names import display_name


@dataclass(frozen=True)
class RunOver(Notice):
    priority = Priority.NEWS
    run_id: int


def unveil(tx: Tx, locked: Sequence[Match]) -> None:
    for match in (match for match in locked if match.run_id):
        replay = tx.session.get_one(Replay, match.id)
        match.home, match.away = display_name(replay.home), display_name(replay.away)
        life.apply(tx, [(match, Result(Score((replay.goals_home, replay.goals_away))))], Role.CLOCK)
        outbox.announce(tx, match, Scores(match.id, match.corrections))
        if replay.is_last:
            sum_up(tx, match, replay)


def sum_up(tx: Tx, last: Match, replay: Replay) -> None:
    """A lone replay's scores say it all."""
    if last.run_id and replay.run_length > 1:
        outbox.announce(tx, last, RunOver(last.run_id))
