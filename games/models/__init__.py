from .game import Game
from .night import Night, Table
from .phone import Draft, Phone
from .session import GameSession, Move, Seat

__all__ = ["Draft", "Game", "GameSession", "Move", "Night", "Phone", "Seat", "Table"]
