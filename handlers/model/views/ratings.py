"""Teams' attack, defence and Elo, always with the day up to which they are known."""

from collections.abc import Sequence
from datetime import date

from markupsafe import Markup

from db.tables import TeamName
from domain.model.history.evidence import OWN_RESULTS
from domain.model.ratings import NATIONAL_TEAMS, TeamRating
from handlers.model.views.names import code, league_title
from handlers.views.message import Keyboard, Message, bold, button, folded, lines, pack, rows_of
from handlers.views.translator import Translator

OWN_TEAMS = OWN_RESULTS.name
_FIRST_LEAGUES = 5
_MOST_LEAGUES = 90  # a keyboard has at most 100 buttons
_MOST_TEAMS = 50


def as_of(tr: Translator, day: date) -> Markup:
    return tr("Ratings as of {day}.", day=day)


def menu(tr: Translator, leagues: Sequence[str], *, in_full: bool, with_own: bool) -> Message:
    shown = [name for name in leagues if name != NATIONAL_TEAMS][: _MOST_LEAGUES if in_full else _FIRST_LEAGUES]
    shown += [NATIONAL_TEAMS] * (NATIONAL_TEAMS in leagues) + [OWN_TEAMS] * with_own
    buttons = [button(league_title(tr, name), "league", code(name)) for name in shown]
    if not in_full:
        buttons.append(button(tr.plain("More leagues"), "leagues"))
    return Message(tr("Whose ratings? For one team: /ratings Arsenal"), rows_of(2, buttons))


def league(tr: Translator, name: str, teams: Sequence[TeamRating]) -> list[Message]:
    others = [[button(tr.plain("Other leagues"), "leagues")]]
    if not teams:
        return [Message(tr("No teams of your own yet. In a group, a new team is rated from its first result."), others)]
    rows = [
        f"{place}. {each.attack:.2f} · {each.defence:.2f} · {each.elo:.0f}  {tr.show(each.name)}"
        for place, each in enumerate(teams[:_MOST_TEAMS], 1)
    ]
    return pack(
        [
            "🤖 " + bold(league_title(tr, name)),
            tr("Attack · defence · Elo"),
            *folded(rows),
            tr("For a team that is not here, send /ratings and its name.") if len(teams) > _MOST_TEAMS else None,
            "",
            tr("Attack and defence are the goals that a team would score and concede against an average side."),
            as_of(tr, max(each.last_played for each in teams)),
        ],
        others,
    )


def team(tr: Translator, rating: TeamRating, rivals: Sequence[TeamRating], keyboard: Keyboard) -> Message:
    place = next((place for place, rival in enumerate(rivals, 1) if rival.key == rating.key), None)
    title = league_title(tr, rating.league)
    text = lines(
        "🤖 " + bold(tr.show(rating.name)),
        tr("{league}: number {place} of {teams}", league=title, place=place, teams=len(rivals)) if place else None,
        tr("{goals:.2f}  attack: the goals it would score against an average side", goals=rating.attack),
        tr("{goals:.2f}  defence: the goals it would concede", goals=rating.defence),
        tr("{elo:.0f}  Elo", elo=rating.elo),
        as_of(tr, rating.last_played),
    )
    return Message(text, keyboard)


def correction(tr: Translator, name: TeamName | None) -> Keyboard:
    return [[button(tr.plain("Change what “{name}” means", name=name.typed), "rename", name.id)]] if name else []
