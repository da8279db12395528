"""The phrases that many messages share, each written one way."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum

from markupsafe import Markup

from db.tables import Match, Reference, State
from domain.game.forecast import percentages
from domain.game.question import Kind, Outcome, Probabilities, Score
from domain.teams.labels import short_names
from domain.text import Text
from handlers.views.direction import RIGHT_TO_LEFT
from handlers.views.message import bold, width
from handlers.views.translator import Translator

_LONGEST_RUN = 1800
_TIES = {Kind.TWO_LEGS: Text("two legs"), Kind.TO_QUALIFY: Text("to qualify")}
REFERENCES = {
    Reference.GROUP: Text("The group"),
    Reference.MODEL: Text("The model"),
    Reference.BAYES: Text("Bayes"),
    Reference.STARTING_POINT: Text("Starting point"),
    Reference.NO_INFORMATION: Text("No information"),
}


class Sign(StrEnum):
    """A message's first character."""

    CARD = "⚽"
    ROUND = "🗓"
    FACTORS = "🧩"
    SAVED = "✅"
    LOCK = "🔒"
    CHART = "📊"
    RESULT = "🏁"
    QUESTION = "❓"
    RESULTS_WANTED = "⏳"


def heading(sign: str, title: str, match: Match) -> Markup:
    mark = RIGHT_TO_LEFT if RIGHT_TO_LEFT in title else ""  # straight after an Arabic letter, #12 turns into 12#
    return Markup("{} {} · {}#{}").format(sign, bold(title), mark, match.number)


def fixture(tr: Translator, match: Match) -> str:
    return tr.plain("{home} v {away}", home=match.home, away=match.away)


def told_apart(tr: Translator, match: Match) -> str:
    """For a list, where a tie may stand beside one of its own legs."""
    name = final_score(tr, match) if match.score else fixture(tr, match)
    return tr.plain("{match} ({kind})", match=name, kind=_TIES[match.kind]) if match.kind in _TIES else name


def standing(tr: Translator, match: Match) -> Text:
    match match.state:
        case State.OPEN:
            return Text("It is open until {time}, with its votes.", time=match.kickoff)
        case State.SCHEDULED:
            return Text("It kicks off {time}.", time=match.kickoff)
        case State.WAITING:
            return Text("It is waiting for a time.")
        case State.LOCKED:
            return Text("Its forecasts are locked, and it waits for its /result.")
        case State.SCORED:
            return Text("Its result is {result}.", result=final_score(tr, match))
        case State.VOID:
            return Text("#{number} was voided.", number=match.number)


def verdict(tr: Translator, match: Match, *, briefly: bool = False) -> str:
    """The outcome in words, so that nothing rests on which number stands on which side."""
    is_tie = match.kind is Kind.TWO_LEGS
    went_on = match.score is not None and bool(match.score.extra_time or match.score.penalties)
    if match.outcome is Outcome.DRAW and briefly and not (is_tie or went_on):
        return tr.plain("A draw.")
    if match.outcome is Outcome.DRAW:
        return tr.plain("Level on aggregate.") if is_tie else tr.plain("A draw after 90 minutes.")
    home, away = short_names(match.home, match.away) if briefly else (match.home, match.away)
    team = home if match.outcome is Outcome.HOME else away
    if match.kind is Kind.TO_QUALIFY:
        return tr.plain("{team} go through.", team=team)
    return tr.plain("{team} win on aggregate.", team=team) if is_tie else tr.plain("{team} win.", team=team)


def scoreline(tr: Translator, match: Match, goals: Sequence[int]) -> str:
    return tr.show(f"{tr.show(match.home)} {goals[0]}–{goals[1]} {tr.show(match.away)}")


def final_score(tr: Translator, match: Match) -> str:
    assert match.score is not None
    return whole_score(tr, match, match.score)


def whole_score(tr: Translator, match: Match, score: Score) -> str:
    """`Real Madrid 1–1 Chelsea (2–1 aet)`."""
    parts = [scoreline(tr, match, score.goals)]
    if score.extra_time and score.extra_time == score.goals and not score.penalties:
        parts.append(tr.plain("(after extra time)"))
    elif score.extra_time and score.extra_time != score.goals:
        parts.append(tr.plain("({home}–{away} aet)", home=score.extra_time[0], away=score.extra_time[1]))
    if score.penalties:
        parts.append(tr.plain("({home}–{away} pens)", home=score.penalties[0], away=score.penalties[1]))
    return " ".join(parts)


def outcome_names(tr: Translator, match: Match) -> list[str]:
    middle = tr.plain("Level") if match.kind is Kind.TWO_LEGS else tr.plain("Draw")
    return [(match.home, middle, match.away)[outcome] for outcome in match.kind.outcomes]


def outcomes_line(tr: Translator, match: Match) -> str:
    """Stands over chances, and runs the same way."""
    return tr.show(" / ".join(map(tr.show, outcome_names(tr, match))))


def side_voted(tr: Translator, teams: Sequence[str], side: Outcome) -> str:
    return (teams[0], tr.plain("Even"), teams[1])[side]


def chances(probabilities: Probabilities, kind: Kind, step: int = 1) -> str:
    """`65 / 15 / 20`: always home, draw, away, and always 100 in all."""
    return " / ".join(map(str, percentages([probabilities[outcome] for outcome in kind.outcomes], step)))


def whole(points: float) -> int:
    """Float dust does not decide a half, or a running total could round differently from its only match."""
    return round(round(points, 6))


def signed(points: float) -> str:
    """Whole, wherever points are told: what a pop-up puts at stake is what the scores then give."""
    return f"{whole(points):+}".replace("-", "−") if whole(points) else "0"


def precise(points: float) -> str:
    """For a reader who wants to add them up."""
    return f"{round(points, 1) + 0.0:+.1f}".replace("-", "−")  # adding zero turns -0.0 into 0.0


def local_time(tr: Translator, when: datetime) -> Markup:
    """In each reader's own zone; an older client shows the group's."""
    tag = Markup('<tg-time unix="{}" format="wDt">{}</tg-time>').format(int(when.timestamp()), tr.moment(when))
    return Markup(tr.show(tag))


def mention(tr: Translator, user_id: int, name: str) -> Markup:
    return Markup('<a href="tg://user?id={}">{}</a>').format(user_id, tr.show(name))


def player(tr: Translator, names: Mapping[int, str], player_id: int) -> str:
    return tr.show(names[player_id] if player_id > 0 else REFERENCES[Reference(player_id)])


def in_runs(tr: Translator, shown: Sequence[str], between: str | None = None) -> list[str]:
    """Every item whole, in as few lines as will each fit a message with room to spare."""
    runs: list[list[str]] = []
    room = 0
    for item in shown:
        if (room := room - width(item) - 2) < 0:
            runs.append([])
            room = _LONGEST_RUN - width(item)
        runs[-1].append(item)
    return [between.join(run) if between else tr.listed(run) for run in runs]


def roll_call(tr: Translator, names: Sequence[str], room: int) -> str:
    """Names in a row, shortened in the middle to fit the room, and then counted."""
    each = min(max(room // max(len(names), 1) - 2, 14), 32)
    shown: list[str] = []
    for name in names:
        short = tr.show(name if len(name) <= each else f"{name[: each - 7]}…{name[-6:]}")
        room -= width(short) + 2
        if room < 0:
            return tr.plain("{names} and {n} more", names=tr.listed(shown), n=len(names) - len(shown))
        shown.append(short)
    return tr.listed(shown)
