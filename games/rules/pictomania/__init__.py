from ..protocol import Rules
from .options import PictomaniaOptions
from .play import PictomaniaRound
from .record import read_round

RULES = Rules("pictomania", range(3, 7), PictomaniaOptions.read, PictomaniaRound, read_round)
