from datetime import UTC, datetime

from db.tables.tournament import Pool
from domain.tournament.bracket import Bracket
from domain.tournament.pool import Standing
from handlers.tournament.views import picks
from handlers.tournament.views.pool import Entry, invitation, standings
from handlers.views.message import TEXT_LIMIT, width
from handlers.views.translator import Translator


def test_the_largest_pool_fits_telegram_and_names_everyone():
    tr = Translator("en", None, datetime(2027, 3, 10, tzinfo=UTC))
    teams, names = [f"{n:<>60}" for n in range(64)], [f"{n:😀>64}" for n in range(200)]
    pool = Pool(id=1, name="Cup", teams=teams, favourites=teams, is_fixed=True, rounds_told=2)
    bracket, standing = Bracket.empty(teams).filled(teams), Standing([20, 18, 0, 0, 0, 0], 70, 0.005, 1e-9)
    table = standings(tr, pool, [Entry(name, bracket, standing, True) for name in names], only_top=False)
    others = invitation(tr, pool, names, is_redrawn=True), picks.locked(tr, names[0], pool, bracket, standing)
    assert all(width(message.text) <= TEXT_LIMIT for message in (*table, *others))
    assert all(any(name in message.text for message in table) for name in names)
