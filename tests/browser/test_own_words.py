import re

from playwright.sync_api import expect

from tests.support.party import Party, reveal_all

THEMES = ("Attic", "Beach", "Cellar", "Desert", "Estate", "Forest")
WORDS = {f"{theme.lower()} żaba {n}": theme for theme in THEMES for n in "abcdefg"}


def test_a_pasted_list_becomes_a_deck_and_a_round_is_played_with_it(host, device):
    host.open("/admin/decks/wordlist/add/")
    host.page.get_by_label("Name").fill("Family words")
    host.press("Save")
    host.page.get_by_label("Paste").fill("\n".join(f"{w};{theme}" for w, theme in WORDS.items()))
    host.press("Preview")
    host.press("Add the 42 new")
    host.press("Make cards")
    host.press("Make 6 cards")
    host.sees("Cards made: 6")

    host.open("/")
    party = Party(host, device)
    red, blue = party.guests("Red", "Blue")
    screen = party.television()
    host.choose("Pictomania")
    host.seat("Red", "Blue", "Child")
    host.page.get_by_label("Words", exact=True).select_option(label="Family words")
    host.page.get_by_label("Level").select_option("1")
    host.begin("Pictomania", rounds=1)
    for each in (screen, red):
        expect(each.find(".word-card li")).to_have_count(42)
        assert set(each.find(".word-card li").all_inner_texts()) == set(WORDS)
        assert each.fits()

    host.tap("#pass-round")
    hand = host.find(".peek .hand")
    host.find(".peek").hover()
    expect(hand).to_be_hidden()
    host.page.mouse.down()
    expect(hand).to_be_visible()
    _, number, word = hand.inner_text().split(maxsplit=2)
    host.page.mouse.up()
    expect(hand).to_be_hidden()
    host.press("Everybody has a word")

    _, reds_number, reds_word = red.find("#my-word .hand").inner_text().split(maxsplit=2)
    blue.guess(0, reds_number)
    blue.guess(2, number)
    blue.done()
    red.done()
    host.press("Reveal Red")
    expect(screen.find(".spotlight .drawn-word")).to_have_text(reds_word)
    host.sees("Reveal Blue")
    reveal_all(host)
    blue.sees(word, "#pile-2")
    host.finish_round(1)
    red.sees_ranking(("Blue", 1), ("Red", 0), ("Child", -1))


def test_a_misread_table_is_put_right_by_keyboard(host):
    host.open("/admin/decks/wordlist/add/")
    host.page.get_by_label("Name").fill("School words")
    host.press("Save")
    host.page.get_by_label("Paste").fill("Week 3\nWord;Ours;Level\noak;dąb;A1\nelm;wiąz;B2")
    host.press("Preview")
    host.sees("Column 2 is not read. dąb · wiąz", "#left-out")
    for label, keys in (("Column 2: Ours", "W"), ("Level “A1”", "1"), ("Level “B2”", "3")):
        host.page.get_by_label(label).press(keys)
    host.control("Add the 2 new").press("Enter")
    host.sees("Your choices changed the preview")
    expect(host.find("#new li")).to_have_text(["dąb (1)", "wiąz (3)"])
    assert host.fits()
    host.press("Add the 2 new")
    host.sees("Added: 2")


def test_a_card_is_previewed_as_it_is_typed_and_nine_print_to_a_page(host):
    host.open("/admin/decks/card/add/")
    host.page.get_by_label("Words").fill("<b>oak</b>\nelm")
    expect(host.find(".word-card li")).to_have_text(["<b>oak</b>", "elm", *[""] * 5])

    host.open("/admin/decks/worddeck/1/print/?level=4")
    for paper in ("A4", "Letter"):
        pages = re.findall(rb"/Type /Page\b", host.page.pdf(format=paper))
        assert len(pages) == 6  # 50 cards
