import gc

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from .backups.automatic import before_migrating

        # By default the collector walks a large import's objects again and again.
        gc.set_threshold(20_000)
        # The signal comes once for each app that has models; any one of them will do.
        pre_migrate.connect(before_migrating, apps.get_app_config("players"))
