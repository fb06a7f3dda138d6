"""Envelopes that the site fills: six drawings, flattened into one picture until the reveal."""

import operator
import re
import time
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from random import Random, SystemRandom
from typing import Any, cast

from django.db.models import QuerySet
from django.utils.translation import get_language
from PIL import Image, ImageChops, ImageOps

from config.common.files.photos import as_webp
from games.decks.models import Picture, PictureName
from games.models import GameSession
from games.rules.engine import State
from games.rules.pixmix import matching
from games.rules.pixmix.envelope import PICTURES
from games.rules.pixmix.layers import REACH, Layer, placings
from games.rules.pixmix.round import PixMixRound
from games.sheets import dealt_pictures

from ..base import Shown
from ..move_forms import Entry

MOST_IN_A_ROUND = 4 * PICTURES
CANDIDATES = 300
DRAWING_UNITS, PIXELS_A_UNIT = 72, 9
STACKED_STROKE, LIFTED_STROKE, LIFTED_SIDE = 0.3, 1.0, 320
NAME = re.compile(r"envelope-(\d)(?:-(\d))?")


def drawings_in(group_id: int, deck: str) -> QuerySet[Picture]:
    return _named(dealt_pictures.in_deck(group_id, deck))


def _named(pictures: QuerySet[Picture]) -> QuerySet[Picture]:
    return pictures.filter(pk__in=PictureName.objects.values("picture"))


def count_usable(group_id: int, deck: str) -> int:
    return len(_choose(drawings_in(group_id, deck), set(), MOST_IN_A_ROUND, SystemRandom()))


def due_filling(session: GameSession, state: State, now: float) -> Callable[[], Entry] | None:
    rounds = [cast(PixMixRound, each.detail) for each in state.rounds]
    detail, needed = rounds[-1], PICTURES * len(rounds[-1].envelopes)
    if not detail.options.without_box or detail.deal or detail.timer.started or detail.turn:
        return None
    chance = SystemRandom()
    seen = {
        layer.picture for each in rounds for sealed in each.envelopes for layer in sealed.layers
    }
    pools = dealt_pictures.pools_for_running_game(session.group_id, detail.options.deck, seen)
    draws = (_choose(_named(pool), seen, needed, chance) for pool in pools)
    chosen = next((each for each in draws if len(each) == needed), [])
    copies = list(map(_copy, chosen)) or _dealt_before(session, needed, chance)
    if len(copies) < needed:
        return None

    def fill() -> Entry:
        dealt_pictures.keep(session, chosen)
        session.drafts.filter(round=len(rounds) - 1).delete()
        stacks = [copies[first : first + PICTURES] for first in range(0, needed, PICTURES)]
        envelopes = [list(map(operator.or_, stack, placings(PICTURES, chance))) for stack in stacks]
        return "lay_out", {"envelopes": envelopes, "deal": dealt_pictures.new_deal(), "folds": True}

    return fill


def _choose(deck: QuerySet[Picture], seen: set[str], count: int, chance: Random) -> list[Picture]:
    """Prefer pictures that are new to this game, and never take two with the same name."""
    pictures = list(deck.order_by("?").prefetch_related("names")[:CANDIDATES])
    chosen: list[Picture] = []
    taken: set[str] = set()
    for picture in sorted(pictures, key=lambda each: dealt_pictures.key_of(each) in seen):
        names = {matching.key(each.name) for each in picture.names.all()}
        if len(chosen) < count and names.isdisjoint(taken):
            chosen.append(picture)
            taken |= names
    return chance.sample(chosen, len(chosen))


def _dealt_before(session: GameSession, count: int, chance: Random) -> list[dict[str, Any]]:
    """If the deck is gone, stack the game's earlier drawings again."""
    stacks = (
        stack for deal in dealt_pictures.earlier_deals(session) for stack in deal["envelopes"]
    )
    layers = list({matching.key(each["name"]): each for stack in stacks for each in stack}.values())
    chance.shuffle(layers)
    # A latecomer's envelope may need more than there are. No envelope gets a drawing twice.
    return list(islice(cycle(layers), count)) if len(layers) >= PICTURES else []


def _copy(picture: Picture) -> dict[str, Any]:
    """The move has its own copy of the names, so that the deck can change afterwards."""
    names = {each.language: [each.name, *each.synonyms] for each in picture.names.all()}
    name = (names.get(get_language()) or next(iter(names.values())))[0]
    return {"picture": dealt_pictures.key_of(picture), "name": name, "names": names}


def picture(session: GameSession, detail: PixMixRound, seat: int | None, name: str) -> Shown | None:
    asked = NAME.fullmatch(name)
    if not asked or not 1 <= (number := int(asked[1])) <= len(detail.envelopes):
        return None
    layers = detail.envelopes[number - 1].layers
    if number > detail.stage:
        holding = seat is not None and detail.may_look(seat, number, time.time())
        return (
            Shown(_flattened(session, layers), lasting=False) if holding and not asked[2] else None
        )
    if not asked[2]:
        return Shown(_flattened(session, layers))
    if int(asked[2]) >= len(layers):
        return None
    lifted = dealt_pictures.as_lines(
        session, layers[int(asked[2])].picture, LIFTED_SIDE, LIFTED_STROKE
    )
    return Shown(as_webp(lifted))


def _flattened(session: GameSession, layers: Iterable[Layer]) -> bytes:
    side = (DRAWING_UNITS + 2 * REACH) * PIXELS_A_UNIT
    tangle = Image.new("L", (side, side), "white")
    for layer in layers:
        drawn = dealt_pictures.as_lines(
            session, layer.picture, DRAWING_UNITS * PIXELS_A_UNIT, STACKED_STROKE
        )
        sheet = Image.new("L", tangle.size, "white")
        corner = ((REACH + layer.x) * PIXELS_A_UNIT, (REACH + layer.y) * PIXELS_A_UNIT)
        sheet.paste(drawn.rotate(-90 * layer.turn), corner)
        tangle = ImageChops.multiply(tangle, sheet)
    # Crop the empty margin, so that a phone shows the picture as large as it can.
    lines = tangle.crop(ImageOps.invert(tangle).getbbox())
    margin = 2 * PIXELS_A_UNIT
    return as_webp(
        ImageOps.expand(ImageOps.pad(lines, (max(lines.size),) * 2, color=255), margin, 255)
    )
