from .alias import Alias
from .artwork import Artwork, Ink, Prop
from .game import Game
from .night import Night, Table
from .phone import Draft, Phone
from .session import Fact, GameSession, Move, Seat

__all__ = [
    "Alias",
    "Artwork",
    "Draft",
    "Fact",
    "Game",
    "GameSession",
    "Ink",
    "Move",
    "Night",
    "Phone",
    "Prop",
    "Seat",
    "Table",
]
