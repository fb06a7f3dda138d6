"""Checking an edit form's version under the lock of the group that the row belongs to."""

from contextlib import AbstractContextManager
from typing import Any

from django.http import HttpRequest

from config.common.db.locks import SITE, lock, lock_for
from config.common.web.versioned_admin import VersionedAdmin
from config.common.web.versions import freshly_locked

from .models import Group


def lock_group_of(row: Any) -> None:
    lock(row.pk if isinstance(row, Group) else getattr(row, "group_id", None) or SITE)


def _lock_if_still_there(row: Any) -> None:
    if getattr(row, "group_id", None) and hasattr(row, "uuid"):
        lock_for(row)
    else:
        lock_group_of(row)


def editing(request: HttpRequest, row: Any) -> AbstractContextManager[None]:
    """Build, validate and save a form in this block. On a post, `row` is locked and read again."""
    return freshly_locked(request, row, _lock_if_still_there)


class GroupDataAdmin(VersionedAdmin):
    def lock(self, row: Any) -> None:
        lock_group_of(row)
