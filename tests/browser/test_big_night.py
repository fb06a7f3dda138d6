import pytest
from playwright.sync_api import expect

from tests.support.party import Party

pytestmark = pytest.mark.phones


def start_at(keeper, table, game, names, **house_rules):
    keeper.open("/play/")
    if "/games/" in keeper.page.url:
        keeper.press("Back to the night")
    keeper.tap(keeper.find(f"#table-{table} .shelf a").filter(has_text=game))
    keeper.seat(*names)
    keeper.begin(game, **house_rules)


def sits_with(phone, names):
    expect(phone.find("#totals li:not(.away) bdi")).to_have_text(names)


def test_fourteen_players_change_between_three_tables(host, device):
    party = Party(host, device)
    names = list("ABCDEFGHIJKLMN")
    phones = dict(zip(names, party.guests(*names), strict=True))
    host.press("Choose a game")
    for tables in (2, 3):
        host.press("Add a table")
        expect(host.find("#room > section")).to_have_count(tables)
    room = host.page.url
    for table, name in enumerate("AGL", 1):
        party.manage(name, f"Keep score at Table {table}")
    host.page.goto(room)

    def play(*tables):
        for table, (game, seated) in enumerate(tables, 1):
            start_at(phones[seated[0]], table, game, list(seated), rounds=2)
        for _, seated in tables:
            for name in seated:
                sits_with(phones[name], list(seated))
            keeper = phones[seated[0]]
            keeper.tab("Points")
            keeper.enter_points(*[1] * (len(seated) - 1), 4)
            keeper.finish_round(1)

    play(("Pictomania", "ABCDEF"), ("Pictures", "GHIJK"), ("Pix Mix", "LMN"))
    expect(host.find("#room .live")).to_have_count(3)

    # Between rounds F leaves table 1 for table 3.
    for keeper, seated in (("A", "ABCDE"), ("L", "LMNF")):
        phones[keeper].menu("Seats and colours")
        phones[keeper].tap(phones[keeper].find("#roster label:has(bdi:text-is('F')) input"))
        expect(phones[keeper].find("#order bdi")).to_have_text(list(seated))
        phones[keeper].press("Save the seats")
    sits_with(phones["F"], list("LMNF"))
    for keeper, count in (("A", 5), ("G", 5), ("L", 4)):
        phones[keeper].is_in_round(2)
        phones[keeper].enter_points(*[0] * count)
        phones[keeper].finish_round(2)
    expect(host.find("#room .tag").filter(has_text="Partial")).to_have_count(2)

    play(("Pix Mix", "AHMN"), ("Pictomania", "GBCIF"), ("Pictures", "LDEJK"))
    expect(host.find(".board .leads bdi")).to_have_text(["K", "N"])
