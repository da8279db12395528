import itertools
import random

import pytest

from bot.delivery.pacing import TELEGRAM, ChatBudget, SendSpacer
from db.notices import Priority


@pytest.fixture
def now(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("bot.delivery.pacing.monotonic", lambda: now[0])
    return now


def send(budget, now, priority):
    while (wait := budget.wait(priority)) > 0:
        now[0] += wait + 1e-9
    budget.spend()
    return now[0]


@pytest.mark.parametrize("seed", range(5))
def test_no_mix_of_posts_passes_a_groups_rates(now, seed):
    chance, budget = random.Random(seed), ChatBudget(TELEGRAM, is_group=True)
    sent = [send(budget, now, chance.choice(list(Priority))) for _ in range(300)]
    assert min(b - a for a, b in zip(sent, sent[19:], strict=False)) > 60
    assert min(b - a for a, b in itertools.pairwise(sent)) >= 1


def test_endless_refreshes_leave_room_for_a_reveal(now):
    budget = ChatBudget(TELEGRAM, is_group=True)
    for _ in range(100):
        last = send(budget, now, Priority.REFRESH)
    assert send(budget, now, Priority.NEWS) - last < 1.001


async def test_thirty_sends_never_arrive_within_a_second_however_the_first_is_held_up(now, monkeypatch):
    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr("bot.delivery.pacing.asyncio.sleep", sleep)
    turnstile, arrivals = SendSpacer(TELEGRAM), []
    for number in range(100):
        async with turnstile.turn():
            now[0] += 0.2 if number % 40 == 0 else 0
            arrivals.append(now[0])
    assert min(b - a for a, b in zip(arrivals, arrivals[30:], strict=False)) >= 1
    assert 100 / (arrivals[-1] - arrivals[0]) > 25
