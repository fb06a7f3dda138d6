from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "games.exchange"

    def ready(self) -> None:
        from games.signals import player_forgotten
        from players.signals import group_removed

        from .forgetting import forget_player
        from .hidden_groups import on_group_removed

        player_forgotten.connect(forget_player)
        group_removed.connect(on_group_removed)
