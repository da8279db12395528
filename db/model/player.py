"""The model as a player, and a group's word on which team a name means."""

from dataclasses import dataclass

from sqlalchemy import delete, insert
from sqlmodel import col, select

from db import outbox
from db.model import queries
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import Forecast, Group, Match, OwnMatch, Reference, State, TeamName
from domain.game.question import Probabilities
from domain.model.rated_teams import NEITHER, Answers
from domain.teams.names import spelling, team_key


@dataclass(frozen=True)
class WhichTeam(Notice):
    priority = Priority.CHART  # behind the card, which never waits for it
    name_id: int


def join(tx: Tx, group: Group, match: Match) -> None:
    """Forecast a match whose card is about to be posted, and ask about names that are in doubt."""
    rated = tx.model.teams
    said = queries.answers(tx, group.id)
    if not all(side.rated for answers in ({}, said) for side in rated.sides(match.home, match.away, answers)):
        _mark_own(tx, [match.id])
    for name in rated.worth_asking(match.home, match.away, said, is_typed=match.creator_id is not None):
        outbox.announce(tx, match, WhichTeam(note(tx, group.id, name).id))
    chances = _play(tx, match, said)
    if chances and group.start == "model":
        match.start_home, match.start_draw, match.start_away = chances


def define(tx: Tx, group_id: int, typed: str, meant: str) -> None:
    """Remember what a name means, and let the model think again where that name is still to play.

    Starting points stay as their cards show them.
    """
    name = note(tx, group_id, typed)
    if name.meant == meant:
        return
    name.meant = meant
    said, key = queries.answers(tx, group_id), team_key(typed)
    if meant == NEITHER:  # its earlier results now rate it
        latest = select(Match.id, Match.home, Match.away).where(Match.group_id == group_id)
        rows = tx.session.exec(latest.order_by(col(Match.id).desc()).limit(queries.REPLAYED))
        _mark_own(tx, [match_id for match_id, *teams in rows if key in map(team_key, teams)])
    to_play = select(Match).where(Match.group_id == group_id, queries.YET_TO_LOCK)
    for match in tx.session.exec(to_play).all():
        has_kicked_off = match.state is State.OPEN and match.kickoff <= tx.now
        if key in (team_key(match.home), team_key(match.away)) and not has_kicked_off:
            its_own = col(Forecast.match_id) == match.id, col(Forecast.player_id) == Reference.MODEL.value
            tx.execute(delete(Forecast).where(*its_own))
            _play(tx, match, said)
            outbox.refresh(tx, match)  # its facts may have changed


def _play(tx: Tx, match: Match, said: Answers) -> Probabilities | None:
    home, away = sides = tx.model.teams.sides(match.home, match.away, said)
    ratings = queries.ratings_for(tx, match.group_id, sides, said)
    if home.key == away.key or not ratings.knows(home.key, away.key):
        return None
    chances = ratings.forecast(home.key, away.key, match.kickoff.date(), match.kind)
    its_own = {"match_id": match.id, "player_id": Reference.MODEL.value, "group_id": match.group_id}
    tx.execute(insert(Forecast).values(**its_own, p_home=chances[0], p_draw=chances[1], p_away=chances[2]))
    return chances


def note(tx: Tx, group_id: int, typed: str) -> TeamName:
    """The group's row for a name, which its buttons refer to."""
    name = queries.team_name(tx, group_id, typed)
    if name is None:
        name = TeamName(group_id=group_id, key=spelling(typed), typed=typed)
        tx.session.add(name)
        tx.session.flush()
    return name


def _mark_own(tx: Tx, match_ids: list[int]) -> None:
    if match_ids:
        tx.execute(tx.upsert(OwnMatch).values([{"match_id": each} for each in match_ids]).on_conflict_do_nothing())
