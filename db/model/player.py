"""The model as a player, and a group's word on which team a name means."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, insert
from sqlmodel import col, select

from db import outbox
from db.model import queries
from db.notices import Notice, Priority
from db.store import Tx
from db.tables import IS_REAL, Forecast, Group, Match, OwnMatch, Reference, State, TeamName
from domain.game.question import Probabilities
from domain.model.rated_teams import NEITHER
from domain.model.ratings import Ratings
from domain.teams.names import spelling, team_key


@dataclass(frozen=True)
class WhichTeam(Notice):
    priority = Priority.CHART  # behind the card, which never waits for it
    name_id: int


def join(tx: Tx, matches: Sequence[Match]) -> None:
    """Forecast matches whose cards are about to be posted, and ask about names that are in doubt."""
    rated = tx.model.teams
    knowledge = {group_id: _Knowledge(tx, group_id) for group_id in {match.group_id for match in matches}}
    own, forecasts = [], []
    for match in matches:
        said = knowledge[match.group_id].said
        if not all(side.rated for answers in ({}, said) for side in rated.sides(match.home, match.away, answers)):
            own.append(match.id)
        for name in rated.worth_asking(match.home, match.away, said, is_typed=match.creator_id is not None):
            outbox.announce(tx, match, WhichTeam(note(tx, match.group_id, name).id))
        if chances := knowledge[match.group_id].forecast(match):
            forecasts.append((match, chances))
            if tx.session.get_one(Group, match.group_id).start == "model":
                match.start_home, match.start_draw, match.start_away = chances
    _mark_own(tx, own)
    _store(tx, forecasts)


class _Knowledge:
    """What the model knows in one group, read once for all its matches."""

    def __init__(self, tx: Tx, group_id: int) -> None:
        self._tx, self._group_id = tx, group_id
        self._ratings: dict[bool, Ratings] = {}
        self.said = queries.answers(tx, group_id)

    def forecast(self, match: Match) -> Probabilities | None:
        home, away = sides = self._tx.model.teams.sides(match.home, match.away, self.said)
        if (are_rated := bool(home.rated and away.rated)) not in self._ratings:
            self._ratings[are_rated] = queries.ratings_for(self._tx, self._group_id, sides, self.said)
        ratings = self._ratings[are_rated]
        if home.key == away.key or not ratings.knows(home.key, away.key):
            return None
        return ratings.forecast(home.key, away.key, match.kickoff.date(), match.kind)


def define(tx: Tx, group_id: int, typed: str, meant: str) -> None:
    """Remember what a name means, and let the model think again where that name is still to play.

    Starting points stay as their cards show them.
    """
    name = note(tx, group_id, typed)
    if name.meant == meant:
        return
    name.meant = meant
    knowledge, key = _Knowledge(tx, group_id), team_key(typed)
    if meant == NEITHER:  # its earlier results now rate it
        latest = select(Match.id, Match.home, Match.away).where(Match.group_id == group_id, IS_REAL)
        rows = tx.session.exec(latest.order_by(col(Match.id).desc()).limit(queries.REPLAYED))
        _mark_own(tx, [match_id for match_id, *teams in rows if key in map(team_key, teams)])
    to_play = select(Match).where(Match.group_id == group_id, queries.YET_TO_LOCK)
    for match in tx.session.exec(to_play).all():
        if key in (team_key(match.home), team_key(match.away)):
            think_again(tx, match, knowledge)


def think_again(tx: Tx, match: Match, knowledge: _Knowledge | None = None) -> None:
    """A team of the match has turned out to be another. A forecast that has locked stands."""
    knowledge = knowledge or _Knowledge(tx, match.group_id)
    if not all(side.rated for side in tx.model.teams.sides(match.home, match.away, knowledge.said)):
        _mark_own(tx, [match.id])
    if match.opened_at and (match.state is State.WAITING or (not match.locked_at and match.kickoff > tx.now)):
        its_own = col(Forecast.match_id) == match.id, col(Forecast.player_id) == Reference.MODEL.value
        tx.execute(delete(Forecast).where(*its_own))
        if chances := knowledge.forecast(match):
            _store(tx, [(match, chances)])
    outbox.refresh(tx, match)  # its facts may have changed


def _store(tx: Tx, forecasts: Sequence[tuple[Match, Probabilities]]) -> None:
    rows = [
        {"match_id": match.id, "group_id": match.group_id, "p_home": home, "p_draw": draw, "p_away": away}
        for match, (home, draw, away) in forecasts
    ]
    if rows:
        tx.execute(insert(Forecast).values(player_id=Reference.MODEL.value), rows)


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
        tx.execute(tx.upsert(OwnMatch).on_conflict_do_nothing(), [{"match_id": each} for each in match_ids])
