import pytest
from playwright.sync_api import Locator, sync_playwright

from tests.support import chromium
from tests.support.client import Browser
from tests.support.driving import HOST, PHONE, Device, Host, wait_until_shown
from tests.support.studio import seat_artists


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")


# Not for the whole session: Django refuses queries while Playwright's event loop is running.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        assert path, "No Chromium was found. scripts/test installs one."
        # Unlike localhost, this name is no secure context, just like an address on home Wi-Fi.
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        launched = playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server"]
        )
        yield launched
        launched.close()


@pytest.fixture(autouse=True)
def fields_wait_for_their_page(monkeypatch):
    for name in ("fill", "select_option", "set_input_files"):
        original = getattr(Locator, name)

        def act(field, *arguments, action=original, **options):
            wait_until_shown(field)
            return action(field, *arguments, **options)

        monkeypatch.setattr(Locator, name, act)


@pytest.fixture
def device(browser, server):
    """Makes phones, each with cookies of its own. A script error on any fails the test."""
    made = []

    def make(kind=Device, **options):
        made.append(kind(browser.new_context(**{**PHONE, **options}), server))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []


@pytest.fixture
def host(device):
    """Logged in and on the home page. One test goes through the set-up pages themselves."""
    phone = device(Host)
    phone.take_over(Browser(phone.server).set_up("Friday club", PHONE["timezone_id"]))
    return phone


@pytest.fixture
def table(host, device):
    return seat_artists(host, device)
