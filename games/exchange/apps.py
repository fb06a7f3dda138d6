from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "games.exchange"

    def ready(self) -> None:
        from games.signals import player_forgotten

        from .importing import forget_names

        player_forgotten.connect(forget_names)
