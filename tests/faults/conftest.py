import os

import pytest

from tests.client import Browser
from tests.server import Server


@pytest.fixture
def in_full():
    return bool(os.environ.get("TABLETALLY_ALL_FAULTS"))


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running
    assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture
def host(server):
    return Browser(server).set_up()
