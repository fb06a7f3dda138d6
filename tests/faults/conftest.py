import os

import pytest

from tests.support.client import Browser


@pytest.fixture
def in_full():
    return bool(os.environ.get("TABLETALLY_ALL_FAULTS"))


@pytest.fixture
def host(server):
    return Browser(server).set_up()
