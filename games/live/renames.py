"""Refresh open screens when a save changes how a player, a game or a group is shown."""

from typing import Any

from django.db.models.signals import post_save, pre_save

from games.models import Game
from players.editing import lock_group_of
from players.models import Group, Player

from . import changes

ON_SCREEN: dict[Any, tuple[str, ...]] = {
    Player: ("name", "colour", "one_off"),
    Game: ("name",),
    Group: ("name", "time_zone"),
}


def _before_saving(sender: Any, instance: Any, update_fields: Any, **kwargs: Any) -> None:
    """Note whether anything visible changes, because most saves need no refresh."""
    names = [name for name in ON_SCREEN[sender] if update_fields is None or name in update_fields]
    stored = sender._base_manager.filter(pk=instance.pk)
    instance._looks_different = (
        bool(names)
        and not instance._state.adding
        and stored.exclude(**{name: getattr(instance, name) for name in names}).exists()
    )
    if instance._looks_different:
        lock_group_of(instance)  # Every write takes the group's lock before a row's.


def _after_saving(sender: Any, instance: Any, **kwargs: Any) -> None:
    if instance._looks_different:
        changes.refresh_group_screens(instance.pk if sender is Group else instance.group_id)


def connect() -> None:
    for model in ON_SCREEN:
        pre_save.connect(_before_saving, model)
        post_save.connect(_after_saving, model)
