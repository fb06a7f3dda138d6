"""Letting phones into a night, and the host's say over them."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.live import changes
from games.models import Night, Phone, Seat, Table
from games.models.night import end_of_tonight
from games.rules.moves import Origin
from players.locks import lock_for
from players.models import Player, digest
from players.names import by_name

# No vowels, so no words; and nothing that looks like something else from across a room.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 5
# A game that is running when the night ends can be finished.
OVERTIME = timedelta(hours=3)
MOST_PHONES = 300
MOST_TABLES = 50


class NightFullError(Exception):
    pass


def _lock(night: Night) -> None:
    lock_for(night)
    night.refresh_from_db()
    changes.stir(night.pk)


@transaction.atomic
def open_joining(night: Night) -> None:
    _lock(night)
    if night.joining_open:
        return
    Night.objects.filter(code_expires_at__lte=timezone.now()).update(
        join_code=None, code_expires_at=None
    )
    night.join_code = None
    while not night.join_code or Night.objects.filter(join_code=night.join_code).exists():
        night.join_code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    night.code_expires_at = end_of_tonight(night.group)
    night.save(update_fields=["join_code", "code_expires_at"])
    night.first_table()


@transaction.atomic
def close_joining(night: Night) -> None:
    _lock(night)
    night.join_code = night.code_expires_at = None
    night.save(update_fields=["join_code", "code_expires_at"])


def night_with_code(code: str) -> Night | None:
    open_nights = Night.objects.filter(code_expires_at__gt=timezone.now())
    return open_nights.select_related("group").filter(join_code=code).first()


def proof(night: Night) -> str:
    """Too long to guess, so a scanned link needs no throttle and others' typos cannot block it."""
    return salted_hmac("games.joining", f"{night.uuid}{night.join_code}").hexdigest()[:16]


@transaction.atomic
def join(night: Night, token: str, player: Player | None, *, is_screen: bool = False) -> Phone:
    """A phone keeps a name it has. For a taken one it can only ask, and watches meanwhile."""
    _lock(night)
    night.phones.filter(expires_at__lte=timezone.now()).delete()
    Phone.objects.filter(digest=digest(token)).exclude(night=night).delete()
    phone = night.phones.filter(digest=digest(token)).first()
    if phone is None:
        if night.phones.count() >= MOST_PHONES:
            raise NightFullError
        expires_at = end_of_tonight(night.group) + OVERTIME
        phone = Phone(night=night, digest=digest(token), expires_at=expires_at)
    if phone.player is None:
        taken = player is not None and _is_taken(night, player)
        phone.player, phone.asks_for = (None, player) if taken else (player, None)
        phone.is_screen = is_screen
    phone.save()
    return phone


def _is_taken(night: Night, player: Player) -> bool:
    """Also while the scorekeeper has entered the seat's secrets for the open round."""
    seats = Seat.objects.held_by([player.pk])
    return night.phones.filter(player=player).exists() or any(
        seat.session.moves.filter(
            origin=Origin.PROXY, round=seat.session.rounds_played, data__seat=seat.index
        ).exists()
        for seat in seats.filter(session__in=night.sessions.playing()).select_related("session")
    )


@transaction.atomic
def give_name(phone: Phone, player: Player | None) -> None:
    """Move a player to this phone, with the table they keep; or, with None, free its name."""
    _lock(phone.night)
    if player is not None:
        for former in phone.night.phones.filter(player=player).exclude(pk=phone.pk):
            phone.keeps = phone.keeps or former.keeps
            former.player = former.keeps = None
            former.save()
    phone.player, phone.asks_for = player, None
    phone.save()


@transaction.atomic
def appoint(phone: Phone, table: Table | None) -> None:
    _lock(phone.night)
    phone.keeps = table
    phone.save(update_fields=["keeps"])


@transaction.atomic
def remove(phone: Phone) -> None:
    _lock(phone.night)
    phone.delete()


@transaction.atomic
def add_table(night: Night, number: int) -> None:
    """The page names the number, so that a double tap adds one table."""
    _lock(night)
    night.first_table()
    if number == night.tables.aggregate(last=Max("number"))["last"] + 1 <= MOST_TABLES:
        night.tables.create(number=number)


@transaction.atomic
def remove_table(table: Table) -> None:
    _lock(table.night)
    if not table.sessions.exists() and table.night.tables.count() > 1:
        table.delete()


def likely_players(night: Night) -> list[Player]:
    """Whom a phone can be: those who are at a table first, then the other regulars."""
    seats = Seat.objects.filter(session__night=night).values_list("player", "partner")
    seated = {pk for pair in seats for pk in pair}
    players = (p for p in by_name(night.group.players.all()) if p.is_current or p.pk in seated)
    return sorted(players, key=lambda player: player.pk not in seated)
