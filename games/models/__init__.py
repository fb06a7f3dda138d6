from .game import Game
from .night import Night, Table
from .session import GameSession, Move, Seat

__all__ = ["Game", "GameSession", "Move", "Night", "Seat", "Table"]
