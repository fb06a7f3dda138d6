"""Drawings and photos of builds."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from config.common.db.locks import lock_for
from games.live import changes
from games.models import Artwork, GameSession, Ink, Seat
from games.rules import engine, ink
from games.rules.phrases import RuleError
from games.sheets.base import Shown

from .journal import Journal

BATCHES_A_SECOND = 30


class TooFastError(Exception):
    pass


def dealt_details(journal: Journal) -> dict[str, Any]:
    """Every round that the site has dealt, by deal, including those since started afresh."""
    session, moves = journal.session, journal.moves
    standing = {each.detail.deal: each.detail for each in journal.state.rounds}
    details = {}
    for count, move in enumerate(moves, 1):
        if move.kind != "lay_out" or not (deal := move.data.get("deal")):
            continue
        if deal not in standing:
            start = engine.start(journal.sheet.rules, session.head_count, session.house_rules)
            standing[deal] = engine.replay(start, moves[:count]).round_for(move.round).detail
        details[deal] = standing[deal]
    return details


def _too_late() -> RuleError:
    return RuleError("too_late", gettext_noop("Too late: that round is over."))


def _open_artwork(
    session: GameSession, deal: str, seat: int, *, drawn: bool, late: bool
) -> tuple[Artwork, bool]:
    """The seat's artwork, and whether anybody in its round is still drawing or building.

    It takes the lock, so that only what may be `late` is stored after the move that ends the work.
    Nothing late is accepted while others are still at work, since they would see it.
    """
    lock_for(session)
    GameSession.objects.filter(pk=session.pk).update(ink=F("ink") + int(drawn))
    journal = Journal(session)
    art, detail = journal.sheet.art, journal.state.rounds[-1].detail
    if not (deal and session.house_rules.get("without_box") and art and art.drawn == drawn):
        raise _too_late()
    current = not journal.state.over and detail.deal == deal
    if at_work := current and any(art.open_to(detail, each) for each in detail.players):
        allowed = art.open_to(detail, seat)
    else:
        past = dealt_details(journal).get(deal) if late else None
        allowed = past is not None and seat in past.players
    if not allowed:
        raise _too_late()
    artworks = Artwork.objects.defer("photo")
    return artworks.get_or_create(session=session, deal=deal, seat=seat)[0], at_work


@transaction.atomic
def add_ink(
    session: GameSession, deal: str, seat: int, marks: list[Any], size: int, *, waited: bool = False
) -> None:
    """Add marks to a drawing. Those that `waited` on their phone are kept even after its end."""
    artwork, now = _open_artwork(session, deal, seat, drawn=True, late=waited)[0], time.time()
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
    changes.wake_streams(session.pk)


@transaction.atomic
def set_photo(session: GameSession, deal: str, seat: int, photo: bytes) -> None:
    """A photo that comes after its round is kept only if the seat has none yet."""
    artwork, at_work = _open_artwork(session, deal, seat, drawn=False, late=True)
    if artwork.photo is not None and bytes(artwork.photo) == photo:
        return  # This is a resend of the same photo.
    if artwork.photo is not None and not at_work:
        raise _too_late()
    # Browsers cache a picture by its URL, so a new photo needs a new one.
    artwork.photo, artwork.uuid = photo, uuid4()
    artwork.save(update_fields=["photo", "uuid"])
    changes.refresh_session_screens(session.pk)


@transaction.atomic
def remove(artwork: Artwork) -> None:
    changes.refresh_session_screens(artwork.session_id)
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


def _exhibits(session: GameSession) -> Iterator[Exhibit]:
    found = {(each.deal, each.seat): each for each in session.artworks.defer("photo")}
    journal = Journal(session)
    sheet, state = journal.sheet, journal.state
    if not (found and sheet.art):
        return
    finished = {each.detail.deal for each in state.rounds if each.closed}
    for deal, dealt in dealt_details(journal).items():
        if deal == state.rounds[-1].detail.deal and not state.over:
            continue
        # An undo can bring back an unfinished round, so its secrets stay hidden until the end.
        public, detail = state.over or deal in finished, dealt.revealed()
        for seat in detail.players:
            if artwork := found.get((deal, seat)):
                caption = sheet.caption(detail, seat) if public else ""
                subject = sheet.art.subject(detail, seat) if public else ""
                yield Exhibit(artwork, session.seating[seat], caption, subject)


def gallery(sessions: Iterable[GameSession]) -> list[tuple[GameSession, list[Exhibit]]]:
    """The artworks of every round, except one that is still being played."""
    made = (each for each in sessions if each.house_rules.get("without_box") and not each.logged)
    return [(session, exhibits) for session in made if (exhibits := list(_exhibits(session)))]


def dealt_picture(session: GameSession, deal: str, seat: int | None, name: str) -> Shown | None:
    """One of the pictures that the site laid out, if this seat may see it now."""
    journal = Journal(session)
    detail = next((each.detail for each in journal.state.rounds if each.detail.deal == deal), None)
    # The gallery also shows what was built in a round that was then started afresh.
    if detail is None and journal.sheet.art:
        detail = dealt_details(journal).get(deal)
    return journal.sheet.picture(session, detail, seat, name) if detail else None
