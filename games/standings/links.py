"""The read-only link of a night's recap or, without a night, of the leaderboard."""

from typing import Any

from games.models import Night
from players.models import Group


def is_shared(group: Group, night: Night | None) -> bool:
    return group.share_links.filter(night=night).exists()


def share(group: Group, night: Night | None) -> None:
    if not is_shared(group, night):
        group.share_links.create(night=night)


def revoke(group: Group, night: Night | None) -> dict[str, Any] | None:
    """Return what `restore` needs, or None if there was no link."""
    links = group.share_links.filter(night=night)
    link = links.first()
    links.delete()
    return {"token": link.token} if link else None


def restore(group: Group, night: Night | None, removed: dict[str, Any]) -> None:
    group.share_links.create(night=night, **removed)
