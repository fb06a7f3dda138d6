"""What a screen listens to. A topic's version is only a counter, so it holds no secret."""

from collections.abc import Collection
from dataclasses import dataclass

from django.core import signing
from django.db.models import Value

from games.models import GameSession, Night

SALT = "games.live.topics"
NIGHT, SESSION = 0, 1


@dataclass(frozen=True)
class Topic:
    night_id: int
    session_id: int = 0

    @property
    def token(self) -> str:
        return signing.Signer(salt=SALT, sep=".").sign(f"{self.night_id}-{self.session_id}")

    @classmethod
    def from_token(cls, token: str) -> "Topic | None":
        try:
            return cls(*map(int, signing.Signer(salt=SALT, sep=".").unsign(token).split("-")))
        except signing.BadSignature:
            return None


def versions(topics: Collection[Topic]) -> dict[Topic, int]:
    """One query, however many screens are listening."""
    nights = Night.objects.filter(pk__in={topic.night_id for topic in topics}).order_by()
    sessions = GameSession.objects.filter(pk__in={topic.session_id for topic in topics}).order_by()
    rows = nights.values_list(Value(NIGHT), "pk", "pulse").union(
        sessions.values_list(Value(SESSION), "pk", "version"), all=True
    )
    counts = {(kind, pk): count for kind, pk, count in rows}
    return {
        topic: counts.get((NIGHT, topic.night_id), 0) + counts.get((SESSION, topic.session_id), 0)
        for topic in topics
    }
