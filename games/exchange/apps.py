from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "games.exchange"

    def ready(self) -> None:
        from games.signals import player_forgotten

        from .forgetting import forget_player

        player_forgotten.connect(forget_player)
