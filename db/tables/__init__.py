"""Everything that Touchline stores. Table models validate nothing, so constraints hold the rules."""

from db.tables import importing, tournament
from db.tables.conversation import About, Attempt, Focus, HandledUpdate, KnownMessage, ParkedUpdate, Post, Prompt
from db.tables.following import Cards, Feed, FeedFixture, FeedLink, Follow, Round, RoundWin, VoteRecord
from db.tables.game import (
    IS_REAL,
    Action,
    Factor,
    Forecast,
    Match,
    Reason,
    Reference,
    Standing,
    StoredLesson,
    StoredVote,
)
from db.tables.group import Erasure, Group, Member
from db.tables.model import LiveReport, OwnMatch, TeamName
from db.tables.replay import Replay
from domain.game.life import State
