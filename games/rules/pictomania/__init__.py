from ..protocol import Rules
from .options import PictomaniaOptions
from .record import read_round
from .round import PictomaniaRound

RULES = Rules("pictomania", range(3, 7), PictomaniaOptions.read, PictomaniaRound, read_round)
