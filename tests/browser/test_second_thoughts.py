"""Taking a choice or a removal back."""

from playwright.sync_api import expect

from tests.games.exchange.files import bgstats, play, seat

from .test_moving_in import choose


def test_unticking_without_the_box_gives_the_earlier_deck_back(host):
    host.choose("Pictomania")
    tick, deck = host.find("[name=without_box]"), host.find("select[name=deck]")
    remembered = host.find("[name=deck_without_box]")
    for chosen in ("", deck.locator("option").last.get_attribute("value")):
        deck.select_option(chosen)
        expect(host.find("[name=level]")).to_have_count(int(bool(chosen)))
        host.tap(tick)
        expect(remembered).not_to_have_value("")
        expect(deck).not_to_have_value("")
        host.tap(tick)
        expect(remembered).to_have_value("")
        expect(deck).to_have_value(chosen)


def test_an_open_game_follows_an_import_and_its_undo(host):
    def bring(winner, score):
        choose(host, "plays.json", bgstats(play(1, seat(winner, score, True), seat(3, "1"))))
        host.press("Import")
        host.sees("Undoing it takes away")

    bring(1, "71")
    screen = host.context.new_page()
    screen.goto(host.page.url)
    screen.get_by_role("link", name="Leaderboard").first.click()
    screen.get_by_role("link", name="Nights").first.click()
    screen.get_by_role("link", name="13 March 2024").first.click()
    expect(screen.locator("main")).to_contain_text("71")
    host.open("/")
    bring(2, "85")
    expect(screen.locator("main")).to_contain_text("85")
    host.press("Undo this import")
    expect(screen.locator("main")).to_contain_text("71")
