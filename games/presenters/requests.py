"""Who is waiting for the viewer: phones that ask for a name, and latecomers without a seat."""

from dataclasses import dataclass

from django.db.models import IntegerField, Q
from django.utils import timezone

from config.common.db.prepared import Prepared
from games.access import Viewer
from games.models import Night, Phone
from games.play import handovers

_waiting_phones = Prepared(
    lambda night: (
        Phone.objects.filter(night=night)
        .filter(Q(asks_for__isnull=False) | Q(is_latecomer=True, player__isnull=False))
        .select_related("player", "asks_for")
    ),
    IntegerField(),
)


@dataclass(frozen=True)
class Requests:
    night: Night
    for_names: list[Phone]
    latecomers: list[Phone]


def requests_for(viewer: Viewer, night: Night) -> Requests | None:
    if not (viewer.is_host or viewer.phone):
        return None
    phones = [phone for phone in _waiting_phones(night.pk) if phone.expires_at > timezone.now()]
    for phone in phones:
        phone.night = night
    for_names = [p for p in phones if handovers.may_answer(p, viewer.phone, is_host=viewer.is_host)]
    latecomers = [p for p in phones if p.is_latecomer and viewer.keeps_a_table]
    return Requests(night, for_names, latecomers) if for_names or latecomers else None
