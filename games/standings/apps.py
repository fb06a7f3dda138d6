from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "games.standings"

    def ready(self) -> None:
        from games.signals import results_changed

        from .upkeep import on_results_changed

        results_changed.connect(on_results_changed)
