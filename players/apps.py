from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlayersConfig(AppConfig):
    name = "players"
    verbose_name = _("Players")

    def ready(self) -> None:
        from django.db.models.signals import post_delete, pre_save

        from . import memberships
        from .models import Membership, User

        post_delete.connect(memberships.on_deleted, Membership)
        pre_save.connect(memberships.on_saving, Membership)
        pre_save.connect(memberships.on_saving_account, User)
