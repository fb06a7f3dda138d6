from django.apps import AppConfig


class ExchangeConfig(AppConfig):
    name = "games.exchange"

    def ready(self) -> None:
        from games.signals import erasing_sessions, player_forgotten
        from players.signals import group_removed

        from .erased_plays import remember_erased
        from .forgetting import forget_player
        from .hidden_groups import on_group_removed

        player_forgotten.connect(forget_player)
        erasing_sessions.connect(remember_erased)
        group_removed.connect(on_group_removed)
