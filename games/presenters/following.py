"""What a live page listens to, and the game that a phone should be showing."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, IntegerField, OuterRef
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import urlencode

from config.common.db.prepared import Prepared
from config.common.web.responses import go_to
from games.live.topics import Counters, Topic
from games.models import GameSession, Night, Phone, Seat
from games.models.session import Status, sheet_url
from games.play.journal import Journal

_last_seat = Prepared(
    lambda night, player: (
        Seat.objects.held_by([player])
        .filter(
            session__in=GameSession.objects.kept().filter(night=night).order_by(),
            seated_at__isnull=False,
        )
        .order_by("-seated_at")
        .values_list("session__uuid", "session__status")[:1]
    ),
    IntegerField(),
    IntegerField(),
)


def game_for(phone: Phone | None) -> UUID | None:
    """The game in which the phone was last seated or, if it has no seat, the game to watch."""
    if phone is None or phone.is_screen:
        return None
    seated = _last_seat.first(phone.night_id, phone.player_id)
    if seated and seated[1] == Status.PLAYING:
        return seated[0]
    if seated and (left_running := _game_left_running(phone)):
        return left_running
    sessions = GameSession.objects.kept().filter(night=phone.night_id)
    if phone.keeps_id:
        latest = sessions.filter(table=phone.keeps_id).last()
    else:
        latest = sessions.last() if phone.night.tables.count() == 1 else None
    return latest.uuid if latest and latest.status == Status.PLAYING else None


def _game_left_running(phone: Phone) -> UUID | None:
    """A game in which the player still sits, unless its table has gone on to another."""
    games = GameSession.objects.kept().filter(night=phone.night_id)
    later = games.filter(table=OuterRef("table"), position__gt=OuterRef("position"), logged=False)
    seats = Seat.objects.held_by([phone.player_id]).filter(session=OuterRef("pk"))
    mine = games.playing().filter(Exists(seats.exclude(seated_at=None)), ~Exists(later))
    return mine.values_list("uuid", flat=True).last()


class Following:
    """A page remembers its phone's game when it is opened, and redirects when that changes.

    So a player can look at another table or the leaderboard, and still misses no start.
    """

    def __init__(self, request: HttpRequest, phone: Phone | None) -> None:
        self.request = request
        uuid = game_for(phone)
        self.game_url = sheet_url(uuid) if uuid else ""
        # A phone that is given a name goes to its game, even if it was watching that one.
        is_asking = phone is not None and phone.asks_for_id is not None
        self.mark = uuid.hex + "-asking" * is_asking if uuid else ""

    @property
    def has_moved_on(self) -> bool:
        changed = self.request.GET.get("following", self.mark) != self.mark
        return changed and self.game_url not in ("", self.request.path)

    def leave(self) -> HttpResponse | None:
        return go_to(self.request, self.game_url) if self.has_moved_on else None

    def url(self, path: str, **query: Any) -> str:
        """A post's answer keeps the old `following`, so that the next refresh still redirects."""
        posting = self.request.method == "POST"
        mark = self.request.GET.get("following", self.mark) if posting else self.mark
        return f"{path}?{urlencode({**query, 'following': mark})}"


def live(
    url: str, night: Night, journal: Journal | None = None, topic: Topic | None = None
) -> dict[str, Any]:
    """Read the night and the session before the rest, so that the version is never too new."""
    topic = topic or Topic(night.pk, journal.session.pk if journal else 0)
    screen_version = topic.version(
        night.screen_version, journal.counters if journal else Counters()
    )
    # Pages carry the version as `data-pulse`, which programs read.
    return {"url": url, "feed": reverse("feed", args=[topic.token]), "pulse": screen_version}


def follower(request: HttpRequest, phone: Phone | None) -> dict[str, Any] | None:
    """For a page that does not update itself, but should give way to the phone's next game."""
    return live(Following(request, phone).url(reverse("play")), phone.night) if phone else None
