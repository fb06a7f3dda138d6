"""A known history, laid out as people do it: in many shapes, languages and spellings."""

import csv
import io
from datetime import date, timedelta
from typing import NamedTuple

KEYS = "date game player score winner loser place notes season first second third fourth no yes"
LANGUAGES = [
    dict(zip(KEYS.split(), words.split("|"), strict=True))
    for words in (
        "Date|Game|Player|Score|Winner|Loser|Place|Notes|Season|1st|2nd|3rd|4th|no|yes",
        "played_on|game_name|name|points|won|loser|rank|comment|id|First|Second|Third|Fourth||x",
        "Datum|Spiel|Spieler|Punkte|Sieger|Verlierer|Platz|Notiz|Saison|1.|2.|3.|4.|nein|ja",
        "Fecha|Juego|Jugador|Puntos|Ganador|Perdedor|Puesto|Notas|Año|1º|2º|3º|4º|no|sí",
        "Data|Gra|Gracz|Wynik|Zwycięzca|Przegrany|Miejsce|Uwagi|Sezon|1.|2.|3.|4.|nie|tak",
        # The reader knows none of these.
        "Päivä|Peli|Pelaaja|Pisteet|Voittaja|Häviäjä|Sija|Huomio|Kausi|Eka|Toka|Kolmas|Neljäs|ei|x",
    )
]
PEOPLE = ["Red", "Blue", "Łucja", "Old Green", "Victoria", "Max", "Ñuño", "Pink", "Jo"]
GAMES = [["Azul", "Catan", "Skull"], ["Hnefatafl", "Our own game"], ["Dice"]]
DATES = ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y", "%A, %B %d, %Y", "%Y/%m/%d 20:15"]


class Play(NamedTuple):
    day: date
    game: str
    sides: list  # of names, the best first
    scores: list

    @property
    def seats(self):
        """Name, score and place, in an order that does not give the result away."""
        found = [(side[0], self.scores[n], n + 1) for n, side in enumerate(self.sides)]
        return sorted(found, key=lambda seat: (seat[1] * 7 + len(seat[0])) % 5)

    @property
    def winner(self):
        return self.sides[0][0]


def history(chance, sizes, team=1):
    people, games = chance.sample(PEOPLE, chance.randint(5, 8)), chance.choice(GAMES)
    day, plays = date(2023, 1, 13), []
    for _ in range(chance.randint(8, 40)):
        count = chance.choice(sizes)
        names = chance.sample(people, count * team)
        scores = sorted(chance.sample(range(5, 120), count), reverse=True)
        sides = [names[n * team : (n + 1) * team] for n in range(count)]
        plays.append(Play(day, chance.choice(games), sides, scores))
        day += timedelta(chance.choice([0, 0, 7, 9]))
    return plays


def padded(values, length):
    return [*values, *[""] * length][:length]


def row_per_seat(chance, word):
    plays, divider = history(chance, [2, 3, 4]), chance.choice(["number", "time", "blank", "rank"])
    results = {
        word["score"]: lambda score, place: score,
        word["place"]: chance.choice([lambda s, p: p, lambda s, p: p - 1, lambda s, p: f"{p}."]),
        word["winner"]: lambda score, place: word["yes" if place == 1 else "no"],
    }
    kept = {*chance.sample(list(results), chance.randint(1, 3))}
    kept |= {word["place"]} if divider == "rank" else set()
    results = {name: value for name, value in results.items() if name in kept}
    parts = ["Birds", "Eggs"] * (word["score"] in kept and chance.random() < 0.4)
    before = {"number": [chance.choice(["#", "Nr", "Lauf", "Match"])], "time": ["Time"]}
    header, rows = [*before.get(divider, []), word["player"], *parts, *results], []
    for number, play in enumerate(plays, 1):
        mark = {"number": [number], "time": [f"{12 + number // 6}:{number % 6}0"]}.get(divider, [])
        seats = sorted(play.seats, key=lambda seat: seat[2]) if divider == "rank" else play.seats
        rows.append(
            [
                [*mark, name, *[score // 3, score - score // 3][: len(parts)]]
                + [value(score, place) for value in results.values()]
                for name, score, place in seats
            ]
            + [[]] * (divider == "blank")
        )
    return plays, header, rows


def column_per_player(chance, word):
    plays = history(chance, [3, 4])
    people = sorted({name for play in plays for (name,) in play.sides})
    title, value = chance.choice(
        [
            ("{}", lambda score, place: score),
            ("{}", lambda score, place: score),
            ("{} score", lambda score, place: score),
            ("{}", lambda score, place: place),
            ("{}", lambda score, place: LANGUAGES[0][KEYS.split()[8 + place]]),
            ("{}", lambda score, place: "W" if place == 1 else "L"),
        ]
    )
    more = {
        word["winner"]: lambda play: play.winner,
        "Vorsprung": lambda play: play.scores[0] - play.scores[1],
        "Yhteensä": lambda play: sum(play.scores),
        "Vuosi": lambda play: play.day.year,
    }
    more = dict(chance.sample(list(more.items()), chance.randint(0, 2)))
    absent, rows = chance.choice(["", "", "-", "n/a"]), []
    for play in plays:
        own = {name: value(score, place) for name, score, place in play.seats}
        rows.append([[*(own.get(n, absent) for n in people), *(of(play) for of in more.values())]])
    return plays, [*map(title.format, people), *more], rows


def names_and_scores(chance, word):
    plays = history(chance, [2, 3, 4])
    parts = chance.choice([("player", "score"), ("score", "player"), ("player", "role", "score")])
    titles, with_winner = {**word, "role": "Faction"}, chance.random() < 0.4
    header = [f"{titles[part]} {n}" for n in range(1, 5) for part in parts]
    rows = []
    for play in plays:
        seats = [
            {"player": name, "score": score, "role": chance.choice(["Cats", "Birds", "Moles"])}
            for name, score, _place in play.seats
        ]
        cells = padded([seat[part] for seat in seats for part in parts], len(header))
        rows.append([cells + [play.winner] * with_winner])
    return plays, header + [word["winner"]] * with_winner, rows


def column_per_place(chance, word):
    plays = history(chance, [3, 4])
    header = [word[place] for place in ("first", "second", "third", "fourth")]
    return plays, header, [[padded([name for (name,) in play.sides], 4)] for play in plays]


def winner_and_loser(chance, word):
    plays, scored = history(chance, [2], team=chance.choice([1, 2])), chance.random() < 0.5
    rows = [
        [[*map(" & ".join, play.sides), *["{}-{}".format(*play.scores)] * scored]] for play in plays
    ]
    return plays, [word["winner"], word["loser"], *[word["score"]] * scored], rows


def names_in_one_cell(chance, word):
    plays, sign = history(chance, [2, 3, 4]), chance.choice([", ", "+", " / ", ";"])
    entry = chance.choice(["{}", "{}", "{} {}", "{} ({})"])
    rows = [
        [[sign.join(entry.format(*seat) for seat in play.seats), *[play.winner] * (entry == "{}")]]
        for play in plays
    ]
    return plays, [word["player"], *[word["winner"]] * (entry == "{}")], rows


def two_sides(chance, word):
    team = chance.choice([1, 2])
    plays, labels = history(chance, [2], team), chance.choice([("White", "Black"), ("A", "B")])
    titles, result = chance.choice(
        [
            ([f"{label} {word['score']}" for label in labels], lambda one, other: [one, other]),
            ([word["score"]], lambda one, other: [f"{one}:{other}"]),
            (["Result"], lambda one, other: ["1-0" if one > other else "0-1"]),
            (["Result"], lambda one, other: [int(one > other)]),
            ([word["winner"]], lambda one, other: [labels[one < other]]),
        ]
    )
    header, rows = [f"{label} {n + 1}" for label in labels for n in range(team)], []
    for play in plays:
        step = chance.choice([1, -1])
        names = [name for side in play.sides[::step] for name in side]
        rows.append([[*names, *result(*play.scores[::step])]])
    return plays, [*(labels if team == 1 else header), *titles], rows


SHAPES = [
    row_per_seat,
    column_per_player,
    names_and_scores,
    column_per_place,
    winner_and_loser,
    names_in_one_cell,
    two_sides,
]


def log(chance, shape):
    """The plays, the file, and the game's name if no column has it."""
    word = chance.choice(LANGUAGES)
    plays, header, blocks = shape(chance, word)
    spelling, only_changes = chance.choice(DATES), chance.random() < 0.25
    names_games = len({play.game for play in plays}) > 1 or chance.random() < 0.3
    notes, rows, above = chance.random() < 0.4, [], None
    for play, block in zip(plays, blocks, strict=True):
        for cells in block:
            day = "" if only_changes and play.day == above else play.day.strftime(spelling)
            note = chance.choice(["", "", "close one", "Snacks, at last!"])
            rows.append(cells and [day, *[play.game] * names_games, *cells, *[note] * notes])
            above = play.day
    header = [word["date"], *[word["game"]] * names_games, *header, *[word["notes"]] * notes]
    header = list(map(chance.choice([str, str, str.upper, str.lower]), header))
    title = [["Our game nights"], []] * (chance.random() < 0.3)
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(",;\t")).writerows([*title, header, *rows])
    content = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return plays, content, "" if names_games else plays[0].game
