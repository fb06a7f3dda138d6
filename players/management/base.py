from django.core.management import CommandError

from config.common.names import name_key
from players.models import Group


def find_group(name: str) -> Group | None:
    """Groups cannot see each other, so two may share a name. Then the id tells them apart."""
    groups = Group.objects.all()
    found = [g for g in groups if name_key(g.name) == name_key(name) or str(g.uuid) == name]
    if len(found) > 1:
        ids = ", ".join(str(group.uuid) for group in found)
        raise CommandError(f"Several groups are called “{name}”. Give one of these instead: {ids}.")
    return found[0] if found else None


def group_named(name: str) -> Group:
    if group := find_group(name):
        return group
    known = ", ".join(group.name for group in Group.objects.all()) or "none yet"
    raise CommandError(f"There is no group “{name}”. Groups: {known}.")
