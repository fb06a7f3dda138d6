from .alias import Alias
from .game import Game
from .night import Night, Table
from .phone import Draft, Phone
from .session import Fact, GameSession, Move, Seat

__all__ = [
    "Alias",
    "Draft",
    "Fact",
    "Game",
    "GameSession",
    "Move",
    "Night",
    "Phone",
    "Seat",
    "Table",
]
