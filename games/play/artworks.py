"""Drawings and photos of builds."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from games.live import changes
from games.models import Artwork, GameSession, Ink, Seat
from games.rules import ink
from games.rules.phrases import RuleError
from players.locks import lock_for

from .journal import Journal

BATCHES_A_SECOND = 30


class TooFastError(Exception):
    pass


def _open_artwork(session: GameSession, deal: str, seat: int, *, drawn: bool) -> Artwork:
    """Under the lock, so that nothing arrives after the move that ends it."""
    lock_for(session)
    GameSession.objects.filter(pk=session.pk).update(ink=F("ink") + int(drawn))
    journal = Journal(session)
    art, play = journal.sheet.art, journal.state.rounds[-1].play
    current = (
        not journal.state.over and session.house_rules.get("without_box") and play.deal == deal
    )
    if not (deal and current and art and art.drawn == drawn and art.open_to(play, seat)):
        raise RuleError("too_late", gettext_noop("Too late: that round is over."))
    return Artwork.objects.defer("photo").get_or_create(session=session, deal=deal, seat=seat)[0]


@transaction.atomic
def add_ink(session: GameSession, deal: str, seat: int, marks: list[Any], size: int) -> None:
    artwork, now = _open_artwork(session, deal, seat, drawn=True), time.time()
    if not 0 <= now - artwork.burst_at < 1:
        artwork.burst, artwork.burst_at = 0, now
    artwork.burst, artwork.size = artwork.burst + 1, artwork.size + size
    if artwork.burst > BATCHES_A_SECOND:
        raise TooFastError
    if artwork.size > ink.MOST_IN_A_DRAWING:
        raise RuleError("no_ink", gettext_noop("This drawing has used up its ink."))
    artwork.save(update_fields=["size", "burst", "burst_at"])
    session.refresh_from_db(fields=["ink"])
    Ink.objects.create(artwork=artwork, session=session, number=session.ink, marks=marks)
    changes.announce(session.pk)


@transaction.atomic
def set_photo(session: GameSession, deal: str, seat: int, photo: bytes) -> None:
    artwork = _open_artwork(session, deal, seat, drawn=False)
    artwork.photo, artwork.uuid = photo, uuid4()  # Browsers keep the picture at an address.
    artwork.save(update_fields=["photo", "uuid"])
    changes.stir_session(session.pk)


@transaction.atomic
def remove(artwork: Artwork) -> None:
    changes.stir_session(artwork.session_id)
    artwork.delete()


def strokes(artwork: Artwork) -> list[list[int]]:
    batches = artwork.ink.values_list("marks", flat=True)
    return ink.strokes(mark for marks in batches for mark in marks)


@dataclass(frozen=True)
class Exhibit:
    artwork: Artwork
    seat: Seat
    caption: str
    subject: str


def gallery(sessions: Iterable[GameSession]) -> list[tuple[GameSession, list[Exhibit]]]:
    """Of every round but one that is being played."""
    rooms = []
    for session in sessions:
        if not session.house_rules.get("without_box") or session.logged:
            continue
        found = {(each.deal, each.seat): each for each in session.artworks.defer("photo")}
        journal = Journal(session)
        sheet, plays = journal.sheet, [each.play for each in journal.state.view(None).rounds]
        plays = plays if journal.state.over else plays[:-1]
        exhibits = [
            Exhibit(
                artwork, session.seating[seat], sheet.caption(play, seat), art.subject(play, seat)
            )
            for play in plays
            for seat in play.players
            if (art := sheet.art) and (artwork := found.get((play.deal, seat)))
        ]
        if exhibits:
            rooms.append((session, exhibits))
    return rooms
