"""Headers and answers as people write them, in the site's languages."""

import re
import unicodedata
from functools import lru_cache
from string import digits

from django.utils.translation import gettext_lazy as _

from config.common.text import fold, normalize

IGNORE, OWN_SCORES = "ignore", "scores"
ROLES = {
    IGNORE: _("Do not read"),
    "date": _("Date"),
    "game": _("Game"),
    "player": _("A player’s name"),
    "score": _("Score"),
    OWN_SCORES: _("Their scores"),
    "players": _("Names, as Red+Blue"),
    "winner": _("Winner"),
    "rank": _("Rank"),
    "team": _("Team"),
    "session": _("Number of the play"),
    "location": _("Where it was played"),
    "comment": _("Comment"),
    "minutes": _("Minutes"),
    "role": _("Role"),
}
PER_SEAT = ("player", "score", "team", "rank", "winner", "role")
# Our own export adds these columns, so that importing it gives the same standings.
OURS = (
    "night_id seat partner score_as_typed game_scoring cooperative counts sets_records is_partial "
    "one_off_guests quantity"
)
HEADERS = {
    "date": "date day when playdate dateplayed playedon datum tag spieltag spieldatum fecha dia "
    "data dzien",
    "game": "game games gamename boardgame title spiel spiele spielname brettspiel juego juegos "
    "gra gry tytul nazwagry",
    "player": "player players playername name who spieler spielerin spielerinnen mitspieler "
    "jugador jugadora jugadores nombre gracz gracze imie zawodnik",
    "score": "score scores points point pts result vp punkte punktzahl punktestand ergebnis "
    "siegpunkte puntos puntuacion puntaje resultado wynik wyniki punkty pkt",
    "winner": "winner winners won win iswinner sieger siegerin gewinner gewinnerin gewonnen sieg "
    "ganador ganadora ganadores gano victoria zwyciezca zwyciezcy wygrana wygrany wygral",
    "rank": "rank position platz rang platzierung puesto posicion pozycja",
    "place": "place lugar miejsce",  # either a rank or a location
    "team": "team mannschaft equipo druzyna zespol",
    "session": "session sessionid play playid match matchid gameid partie sitzung partida sesion "
    "partia rozgrywka sesja",
    "location": "location where venue ort spielort ubicacion sitio lokalizacja",
    "comment": "comment comments note notes remarks kommentar notiz notizen bemerkung bemerkungen "
    "comentario comentarios nota notas komentarz uwagi notatka notatki",
    "minutes": "minutes minuten minutos minuty",
    "role": "role rolle rol rola",
    "total": "total totals sum summe gesamt insgesamt suma razem lacznie average avg mean "
    "durchschnitt schnitt media promedio srednia",
    IGNORE: "id no nr num number lp row index rounds runden rondas rundy year jahr ano rok week "
    "duration length time dauer zeit duracion hora czas",
    **{name: name.replace("_", "") for name in OURS.split()},
}
# A header with one of these parts names a number that is not a score.
ABOUT_THE_PLAY = re.compile(
    r"dauer|duration|duracion|time$|zeit$|^czas|^tiempo|anzahl|zahl$|count$|^liczba|^numer|^number"
    r"|^(round|runde|rund[ay]|ronda)[sn]?$|^(no|nr|num)(of|de)?(player|spieler|jugador|gracz)"
)
MEANINGS = {word: role for role, words in HEADERS.items() for word in words.split()}
ANSWERS = {
    word: answer
    for answer, words in (
        (True, "1 x y yes true w win won winner j ja wahr sieg sieger gewonnen s si verdadero"),
        (True, "ganador ganadora gano t tak prawda wygrana zwyciezca * + ✓ ✔ ✅ 🏆 👑"),
        (False, "0 - – — n no false l loss lost nein falsch verloren falso nie falsz przegrana"),
    )
    for word in words.split()
}


@lru_cache(1024)
def plain(text: str) -> str:
    """In lower case, without accents."""
    letters = normalize("NFKD", fold(text).replace("ł", "l"))
    return "".join(sign for sign in letters if unicodedata.category(sign) != "Mn")


def meaning(header: str) -> str | None:
    """`Player 2`, `PLAYER:` and `Spieler (Name)` all name a column of players."""
    word = re.sub(r"\(.*\)|\[.*\]|[^a-z0-9]", "", plain(header[:60]))
    numbered = MEANINGS.get(word.strip(digits))
    known = MEANINGS.get(word) or (numbered if numbered in PER_SEAT else None)
    return known or (IGNORE if ABOUT_THE_PLAY.search(word) else None)


def yes_or_no(cell: str) -> bool | None:
    word = re.sub(r"[.,]0+$", "", plain(cell[:20]))
    return ANSWERS.get(word) if word else False
