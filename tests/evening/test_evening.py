"""TABLETALLY_EVENINGS=50 plays that many evenings, and cuts a failing one down to a few steps.

TABLETALLY_SEED chooses other evenings.
"""

import os
import time
from collections import Counter
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from .evening import Evening
from .referee import OUTCOMES, RECORDED

EVENINGS = int(os.environ.get("TABLETALLY_EVENINGS", 1))
SEED = int(os.environ.get("TABLETALLY_SEED", 10))
GAMES = ("pictures", "pictomania", "pixmix", "any")
TOPICS = {f"{game}, {role}" for game in GAMES for role in ("phone", "keeper")}
TOPICS |= {"points", "allow", "undo", "logs a result", "edits a result", "edits a night"}
TOPICS |= {"seats a latecomer", "taps Again", "merges"}


@pytest.fixture
def clock(monkeypatch, group):
    """It stands still until the evening moves it, and it is never near the night's end."""
    group.time_zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
    group.save()
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


def test_nothing_entered_is_lost(group, owner, cohost, clock):
    met, shrink = Counter(), [Phase.shrink] if EVENINGS > 1 else []
    how = settings(
        max_examples=1 + EVENINGS,  # In Hypothesis's first, only time passes.
        stateful_step_count=60,
        phases=[Phase.generate, *shrink],
        suppress_health_check=list(HealthCheck),
    )
    # Any change to a page sends the evening another way, so one more may be needed to meet it all.
    for number in range(SEED, SEED + 6):
        evening = seed(number)(lambda: Evening(group, [owner, cohost], clock, met))
        run_state_machine_as_test(evening, settings=how)
        missed = set(OUTCOMES) - {outcome for _, outcome in met}
        missed |= {topic for topic in TOPICS if not met[topic, RECORDED]}
        if not missed:
            break
    assert not missed
