import pytest

from tests.games.exchange.conftest import bring  # noqa: F401
from tests.support.cast import NAMES, Sheet


@pytest.fixture
def table(guest, start):
    """The host's sheet, then one per player."""

    def seat(game, **house_rules):
        phones = [guest(name) for name in NAMES[:3]]
        host = start(game, **house_rules)
        return host, *(Sheet(phone, host.session) for phone in phones)

    return seat
