"""The whole record as one mapping from places to texts, and the places that a tap is about.

A place on a sheet is (game, round, what, whose...). Any other is (game or night, what, whose...).
"""

from games.models import GameSession, Night
from games.play.journal import Journal
from games.rules.moves import standing

# By kind of entry: what it sets, the fields that say whose, and the fields that hold the value.
MEANINGS = {
    "photo": ("photo", "seat", "photo"),
    "name_photo": ("photo", "seat", "photo"),
    "right": ("right", "builder", "guessers"),
    "guess": ("guess", "seat builder drawer", "photo number"),
    "place_guess": ("guess", "seat drawer", "number"),
    "number": ("number", "seat", "number"),
    "name_number": ("number", "seat", "number"),
    "mark": ("mark", "seat drawer", "right"),
    "draft": ("answers", "seat turn", " ".join(f"line-{n}" for n in range(6))),
    "count": ("count", "envelope seat", "count"),
    "own_count": ("count", "envelope seat", "count"),
    "claim": ("claim", "envelope seat line", "right"),
    "vote": ("vote", "envelope author line seat", "agrees"),
    "cell": ("cell", "row seat", "text"),
    "own_cell": ("cell", "row seat", "text"),
    "winners": ("crowns", "", "winners"),
}


class WorkedOut(str):
    """A value that follows from others. It can be what was meant, but nobody entered it."""


def person(player):
    """A duplicate is called "Red 2", so a merge moves nothing to another place."""
    return player.name.split()[0]


def meaning(game, values):
    """What an entry on a sheet sets, and what else the sheet says that it replaces."""
    kind, at = values["kind"][0], (game, values["round"][0])
    if kind == "points":
        typed = {name: texts[0] for name, texts in values.items() if name.startswith("points-")}
        return {(*at, *name.split("-")): text for name, text in typed.items() if text}, []
    if kind not in MEANINGS:
        return {}, []
    what, whose, held_in = MEANINGS[kind]
    who = [values[name][0] for name in whose.split() if name in values]
    texts = [text for name in held_in.split() for text in values.get(name, ()) if text]
    texts = sorted(texts) if what in ("right", "crowns") else texts
    value = " ".join(texts) or ("false" if kind == "vote" else None)
    by_keeper = kind in ("right", "mark", "count", "name_photo", "name_number")
    replaces = [(*at, "points")] * by_keeper
    replaces += {"mark": [(*at, "guess", *who)], "name_photo": [(*at, "right", *who)]}.get(kind, [])
    return {(*at, what, *who): value}, replaces


def _pictures(play, drafts):
    yield from (("photo", *each) for each in play.photos.items())
    yield from (("guess", *pair, photo) for pair, photo in play.guesses.items())
    yield from (("right", builder, sorted(seats)) for builder, seats in play.marked.items())


def _pictomania(play, drafts):
    yield from (("number", *each) for each in play.numbers.items())
    for drawer, pile in play.piles.items():
        for guess in pile:
            yield "guess", guess.seat, drawer, guess.number
            verdict = _text(play.verdict(drawer, guess))
            yield "mark", guess.seat, drawer, WorkedOut(verdict) if guess.number else verdict


def _pixmix(play, drafts):
    for seat in play.players:
        yield "answers", seat, play.turn, drafts.get((seat, play.turn))
        for turn in range(play.turn):
            held = play.envelopes[play.holds(seat, turn) - 1]
            yield "answers", seat, turn, held.answers.get(seat)
    for each in play.envelopes:
        yield from (("count", each.number, *count) for count in each.counts.items())
        for line, claim in each.claims.items():
            votes = each.votes.get(line, {})
            yield "claim", each.number, *line, None if claim.withdrawn else True
            yield from (("vote", each.number, *line, *vote) for vote in votes.items())
            if claim.challenged and not (claim.withdrawn or votes or line[0] in each.counts):
                yield "open vote", each.number, *line, WorkedOut("open")


def _grid(play, drafts):
    yield from (("cell", *cell, text) for cell, text in play.cells.items())
    yield "crowns", sorted(play.named)


def _sheet(session):
    journal = Journal(session)
    reader = {"pictures": _pictures, "pictomania": _pictomania, "pixmix": _pixmix}
    drafts = session.drafts.all() if session.game.rules == "pixmix" else ()
    for index, played in enumerate(journal.state.rounds):
        typed = {(d.seat, d.turn): d.answers for d in drafts if d.round == index}
        for found in reader.get(session.game.rules, _grid)(played.detail, typed):
            yield index, *found
        for seat, points in played.scores.items():
            if played.points is not None or played.closed:
                yield index, "points", seat, points if played.points else WorkedOut(points)
        yield "finished", index, played.closed or None
    line_ups = [m.data["players"] for m in standing(journal.moves) if "players" in m.data]
    for seat in line_ups[-1] if line_ups else range(session.head_count):
        yield "plays", person(session.seating[seat].player), True
    yield "over", WorkedOut("true" if journal.state.over else "")


def _game(session):
    yield "night", session.night.uuid
    yield "date", session.night.date
    yield "table", WorkedOut(session.table.number)
    if session.logged:
        yield from (("score", person(seat.player), seat.score_text) for seat in session.seating)
        yield "winners", sorted(person(seat.player) for seat in session.winners)
    else:
        yield from _sheet(session)


def _text(value):
    if isinstance(value, list | tuple):
        return " ".join(filter(None, map(_text, value)))
    if value is None or isinstance(value, str):
        return value or ""
    return str(value).lower()


def _places(uuid, found):
    return {(str(uuid), *map(str, place)): text for *place, v in found if (text := _text(v))}


def read(only=None):
    """With `only`, just that game, since an entry on a sheet can reach no other."""
    sessions, record = GameSession.objects.select_related("game", "night", "table"), {}
    for session in sessions.filter(uuid=only) if only else sessions:
        record |= _places(session.uuid, _game(session))
    for night in () if only else Night.objects.all():
        record |= _places(night.uuid, [("place", night.place), ("note", night.note)])
    return record
