"""Putting history right. Every figure follows within the same transaction."""

from datetime import date

from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live import changes
from games.models import Game, GameSession, Night, Seat
from games.signals import announce_results
from players.models import Player

from .starting import night_on


def _changed(session: GameSession, *fields: str) -> None:
    session.save(update_fields=fields)
    changes.stir(session.night_id)
    announce_results(session.group_id, session.night.date)


@transaction.atomic
def set_deleted(session: GameSession, *, deleted: bool) -> None:
    session.deleted_at = timezone.now() if deleted else None
    _changed(session, "deleted_at")


@transaction.atomic
def set_excluded(session: GameSession, *, excluded: bool) -> None:
    session.excluded = excluded
    _changed(session, "excluded")


@transaction.atomic
def move_to(session: GameSession, day: date, place: int) -> None:
    """To the night of that date and, counting from 1, to that place among its games."""
    former = session.night
    if day != former.date:
        session.night = night_on(session.group, day)
        session.table = session.night.first_table()
        session.save(update_fields=["night", "table"])
    others = session.night.sessions.exclude(pk=session.pk)
    ordered = [*others.kept()]
    ordered.insert(place - 1, session)
    ordered += others.exclude(deleted_at=None)
    for position, each in enumerate(ordered, 1):
        each.position = position
    GameSession.objects.bulk_update(ordered, ["position"])
    for night in (former, session.night):
        changes.stir(night.pk)
    announce_results(session.group_id, min(day, former.date))


@transaction.atomic
def save_night(night: Night, fields: list[str]) -> None:
    former_date = Night.objects.values_list("date", flat=True).get(pk=night.pk)
    night.save(update_fields=fields)
    changes.stir(night.pk)
    if night.date != former_date:
        announce_results(night.group_id, min(night.date, former_date))


@transaction.atomic
def merge_players(duplicate: Player, into: Player) -> None:
    together = GameSession.objects.of_player(duplicate) & GameSession.objects.of_player(into)
    if session := together.first():
        message = _("%(one)s and %(other)s both sat in %(game)s, so they cannot be one person.")
        raise ValidationError(message % {"one": duplicate, "other": into, "game": session})
    # A seat that never played a round must not become somebody's second in that game.
    for one, other in ((duplicate, into), (into, duplicate)):
        shared = Seat.objects.filter(Q(player=other) | Q(partner=other)).values("session")
        unused = Seat.objects.filter(session__in=shared, took_part=False)
        unused.filter(player=one).update(player=None)
        unused.filter(partner=one).update(partner=None)
    Seat.objects.filter(player=duplicate).update(player=into)
    Seat.objects.filter(partner=duplicate).update(partner=into)
    duplicate.phones.exclude(night__phones__player=into).update(player=into)
    account = duplicate.user
    duplicate.delete()
    into.user = into.user or account
    into.one_off = into.one_off and duplicate.one_off
    into.save()
    into.group.drop_unlinked_accounts()
    announce_results(into.group_id)


@transaction.atomic
def merge_games(duplicate: Game, into: Game) -> None:
    """A game's moves mean something only under its own rules."""
    if duplicate.rules != into.rules and duplicate.sessions.filter(logged=False).exists():
        message = _("%(one)s has score sheets that %(other)s cannot show. Merge the other way.")
        raise ValidationError(message % {"one": duplicate, "other": into})
    if duplicate.scoring != into.scoring:
        message = _("%(one)s and %(other)s are won in different ways. Change one of them first.")
        raise ValidationError(message % {"one": duplicate, "other": into})
    duplicate.sessions.update(game=into)
    duplicate.delete()
    announce_results(into.group_id)


@transaction.atomic
def anonymise(player: Player) -> None:
    """The seats stay, so that everybody else's figures do not change."""
    player.group.invitations.filter(player=player).delete()
    player.phones.all().delete()
    about = Q(content_type__model="player", object_id=str(player.pk))
    LogEntry.objects.filter(about).delete()
    player.name = _("Former player %(mark)s") % {"mark": player.uuid.hex[:6]}
    player.user, player.archived = None, True
    player.save()
    player.group.drop_unlinked_accounts()
