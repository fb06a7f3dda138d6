"""Every night and session that a view touches is fetched here."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from players import access

from .models import GameSession, Night
from .sheets.base import Sheet
from .sheets.registry import SHEETS


def hosted_night(request: HttpRequest, uuid: UUID | str) -> Night:
    nights = Night.objects.filter(group__in=access.hosted_groups(request))
    night = get_object_or_404(nights.select_related("group"), uuid=uuid)
    access.enter(night.group)
    return night


def hosted_session(request: HttpRequest, uuid: UUID) -> GameSession:
    sessions = GameSession.objects.filter(group__in=access.hosted_groups(request))
    session = get_object_or_404(sessions.select_related("group", "game", "night"), uuid=uuid)
    access.enter(session.group)
    return session


def sheet_named(slug: str) -> Sheet:
    if slug not in SHEETS:
        raise Http404
    return SHEETS[slug]
