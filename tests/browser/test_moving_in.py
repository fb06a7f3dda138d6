from tests.games.exchange.files import bgstats, play, seat, uid


def choose(host, name, content):
    host.menu("Import and export")
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    host.page.get_by_label("Your file").set_input_files(file)
    host.press("Show the preview")


def test_a_long_file_is_previewed_imported_and_undone(host):
    plays = [play(n, seat(1, "2", True), seat(2, "1"), comments=uid(-n)) for n in range(900)]
    choose(host, "BGStatsExport.json", bgstats(*plays, play("bad", seat(9))))
    host.sees("Reading the file", "#progress")
    host.sees("900", "#counts")
    host.sees("Play 901: It names player 9", "#skipped")
    assert host.fits()
    host.page.get_by_label("Red").fill("Ruby")
    host.press("Import")
    host.sees("Undo this import")
    imported = host.page.url
    host.press("Leaderboard")
    host.sees("Ruby", ".leader")
    host.page.goto(imported)
    host.press("Undo this import")
    host.sees("The import is undone.")
    host.open("/")
    host.press("Nights")
    host.sees("No nights yet")


def test_an_unusual_sheet_asks_which_column_is_what(host):
    choose(host, "log.csv", "Wann;Was;Wer;Sieger\n03.04.2024;Dice;Red+Blue;Blue")
    host.sees("Say which column is what")
    for column, role in (("Was", "game"), ("Wer", "players")):
        host.page.get_by_label(column).first.select_option(role)
    host.sees("starts with the day")
    host.page.get_by_label("Dates such as").select_option("dmy")
    host.press("Read it this way")
    host.sees("3 April 2024")
    host.press("Import")
    host.press("Leaderboard")
    host.sees("Blue", ".leader")
