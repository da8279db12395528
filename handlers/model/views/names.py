"""Asking which team a name means."""

from collections.abc import Sequence
from zlib import crc32

from db.tables import TeamName
from domain.model.history.evidence import OWN_RESULTS
from domain.model.rated_teams import NEITHER
from domain.model.ratings import NATIONAL_TEAMS, TeamRating
from domain.text import Text
from handlers.views.message import Message, button, lines
from handlers.views.translator import Translator


def code(name: str) -> int:
    """Stands for a team or a league in a button: it fits there, and means the same when the ratings change."""
    return crc32(name.encode())


def question(typed: str) -> Text:
    return Text("Which team is “{name}”?", name=typed)


def unrated(typed: str) -> Text:
    return Text(
        "I have no rating for “{name}”. Check the spelling, or see /ratings. "
        "In a group, a new team gets one from its first result there.",
        name=typed,
    )


def league_title(tr: Translator, name: str) -> str:
    return {OWN_RESULTS.name: tr.plain("Your own teams"), NATIONAL_TEAMS: tr.plain("National teams")}.get(name, name)


def choices(tr: Translator, teams: Sequence[TeamRating]) -> list[tuple[str, int]]:
    neither = tr.plain("None of these") if len(teams) > 1 else tr.plain("No, another team")
    return [
        *((f"{tr.show(team.name)} · {league_title(tr, team.league)}", code(team.key)) for team in teams),
        (neither, code(NEITHER)),
    ]


def which_team(tr: Translator, name: TeamName, teams: Sequence[TeamRating], *, is_certain: bool = False) -> Message:
    """The buttons stay after an answer, so that it can be corrected."""
    said: str
    if name.meant is None and is_certain:
        league = league_title(tr, teams[0].league)
        said = tr("The model takes “{name}” for {team} ({league}).", name=name.typed, team=teams[0].name, league=league)
        more = tr("If it is another team, such as one of your own, tap below.")
    elif name.meant is None:
        said, more = tr.show(question(name.typed)), tr("Anyone can answer, so that the model can play too.")
    else:
        meant = next((team.name for team in teams if team.key == name.meant), None)
        said = (
            tr("Here, “{name}” means {team}.", name=name.typed, team=meant)
            if meant
            else tr("Here, “{name}” is a team of your own. Your results will rate it.", name=name.typed)
        )
        more = tr("If that is wrong, tap another.")
    chosen = None if name.meant is None else code(name.meant)
    keyboard = [
        [button(f"✓ {label}" if value == chosen else label, "team", name.id, value)]
        for label, value in choices(tr, teams)
    ]
    return Message(lines("🤖 " + said, more), keyboard)
