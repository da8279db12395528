"""Adding, changing and removing a match's factors."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from sqlalchemy import Select, bindparam
from sqlmodel import and_, col, or_, select

from db import outbox
from db.game import queries, votes
from db.group.actor import Actor
from db.notices import FactorRemoved
from db.store import Tx
from db.tables import IS_REAL, Factor, Match, State, StoredVote
from domain import limits
from domain.fold import fold
from domain.game.factors import DEFAULT_SET, GUT_FEELING, TypedFactor, overlaps, starter_set
from domain.game.forecast import Method
from domain.text import Refusal


@dataclass
class Changes:
    added: list[Factor] = field(default_factory=list)
    changed: list[Factor] = field(default_factory=list)
    overlapping: list[tuple[Factor, Factor]] = field(default_factory=list)


def add(tx: Tx, match: Match, wanted: Sequence[TypedFactor], *, only_new: bool = False) -> Changes:
    """Add factors, or give a new weight or evidence to those already there. All of them, or none."""
    votes.check_open(tx, match)
    present = {factor.key: factor for factor in queries.factors(tx, match)}
    changes = Changes()
    for typed in wanted:
        key = fold(typed.name)
        if key not in present:
            factor = Factor(
                match_id=match.id, name=typed.name, key=key, weight=typed.weight or 1, evidence=typed.evidence
            )
            changes.overlapping += [(factor, other) for other in present.values() if overlaps(key, other.key)]
            changes.added.append(factor)
            present[key] = factor
        elif (not only_new or _is_spare(tx, match, present[key])) and _amend(tx, present[key], typed):
            changes.changed += [present[key]] if present[key].id else []
    _make_room(tx, match, present, kept={fold(typed.name) for typed in wanted})
    tx.session.add_all(changes.added)
    if changes.added or changes.changed:
        outbox.refresh(tx, match)
    return changes


def with_evidence(tx: Tx, matches: Sequence[Match]) -> Sequence[Factor]:
    theirs = select(Factor).where(col(Factor.match_id).in_([match.id for match in matches]))
    return tx.session.exec(theirs.where(col(Factor.evidence).is_not(None)).order_by(col(Factor.id))).all()


def names_used(tx: Tx, group_id: int) -> set[str]:
    """The folded name of every factor that a match of the group has."""
    names = select(Factor.name).join(Match).where(Match.group_id == group_id).distinct()
    return set(map(fold, tx.session.exec(names)))


def last_used(tx: Tx, match: Match) -> list[TypedFactor]:
    """The names and weights on the group's latest other match that had factors of its own.

    Those that a typed match was given, and that nobody changed, say nothing of what the group likes.
    """
    chosen = tx.execute(_last_used(), {"group_id": match.group_id, "match_id": match.id})
    return [TypedFactor(name, weight, None) for name, weight in chosen]


@cache
def _last_used() -> Select[str, int]:
    """Built once, since that takes longer than running it."""
    own = Factor.key != GUT_FEELING.key
    is_default = or_(*(and_(Factor.key == each.key, Factor.weight == each.weight) for each in DEFAULT_SET))
    chosen = or_(~is_default, col(Match.creator_id).is_(None))
    has_own = select(Factor.id).where(Factor.match_id == Match.id, own, chosen).correlate(Match).exists()
    others = select(Match.id).where(Match.group_id == bindparam("group_id"), Match.id != bindparam("match_id"))
    latest = others.where(Match.state != State.VOID, IS_REAL, has_own).order_by(col(Match.number).desc()).limit(1)
    theirs = select(Factor.name, Factor.weight).where(Factor.match_id == latest.scalar_subquery(), own)
    return theirs.order_by(col(Factor.id))


def usual(tx: Tx, match: Match, method: Method) -> list[TypedFactor]:
    """What the group last chose. A group that has only ever had a starter set gets its method's."""
    last = last_used(tx, match)
    return starter_set(method) if last in ([], *map(starter_set, Method)) else last


def rename(tx: Tx, match: Match, name: str, new_name: str) -> Factor:
    factor = _named(tx, match, name)
    if _voters(tx, factor):
        raise Refusal("{factor} has votes, so its name and weight are fixed.", factor=factor.label)
    if any(other.key == fold(new_name) and other is not factor for other in queries.factors(tx, match)):
        raise Refusal("{factor} is already on the card.", factor=new_name)
    if factor.key == GUT_FEELING.key:
        raise Refusal("The gut feeling keeps its name. You can add a factor beside it.")
    # A new row, so that a tap on the old name's button cannot count for the new one.
    renamed = Factor(
        match_id=match.id, name=new_name, key=fold(new_name), weight=factor.weight, evidence=factor.evidence
    )
    tx.session.delete(factor)
    tx.session.flush()
    tx.session.add(renamed)
    outbox.refresh(tx, match)
    return renamed


def remove(tx: Tx, match: Match, actor: Actor, name: str) -> None:
    factor = _named(tx, match, name)
    voters = _voters(tx, factor)
    if voters and not actor.is_admin():
        raise Refusal("{factor} has votes, so only an admin can remove it.", factor=factor.label)
    tx.session.delete(factor)
    for user_id in voters:
        votes.rework(tx, match, user_id)
    outbox.announce(tx, match, FactorRemoved(match.id, factor.name, actor.name))
    outbox.refresh(tx, match)


def _make_room(tx: Tx, match: Match, present: Mapping[str, Factor], kept: Collection[str]) -> None:
    """Members' factors come before those that the card was given."""
    excess = len(present.keys() - {GUT_FEELING.key}) - limits.FACTORS
    if excess <= 0:
        return
    spare = [factor for key, factor in present.items() if key not in kept and _is_spare(tx, match, factor)]
    if len(spare) < excess:
        raise Refusal("A match can have {limit} factors beside the gut feeling.", limit=limits.FACTORS)
    for factor in spare[-excess:]:
        tx.session.delete(factor)


def _is_spare(tx: Tx, match: Match, factor: Factor) -> bool:
    """Whether it is a default factor that nobody has used."""
    as_it_stands = TypedFactor(factor.name, factor.weight, factor.evidence)
    return match.method is Method.STANDARD and as_it_stands in starter_set(match.method) and not _voters(tx, factor)


def _amend(tx: Tx, factor: Factor, typed: TypedFactor) -> bool:
    before = factor.weight, factor.evidence
    if typed.weight not in (None, factor.weight) and factor.id and _voters(tx, factor):
        raise Refusal("{factor} has votes, so its name and weight are fixed.", factor=factor.label)
    factor.weight = typed.weight or factor.weight
    factor.evidence = typed.evidence or factor.evidence
    return (factor.weight, factor.evidence) != before


def _named(tx: Tx, match: Match, name: str) -> Factor:
    votes.check_open(tx, match)
    for factor in queries.factors(tx, match):
        if factor.key == fold(name):
            return factor
    raise Refusal("#{number} has no factor called {factor}.", number=match.number, factor=name[: limits.FACTOR_NAME])


def _voters(tx: Tx, factor: Factor) -> Sequence[int]:
    return tx.session.exec(select(StoredVote.user_id).where(StoredVote.factor_id == factor.id)).all()
