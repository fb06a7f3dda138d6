from ..protocol import Rules
from .record import read_round
from .round import PicturesOptions, PicturesRound

RULES = Rules("pictures", range(3, 6), PicturesOptions.read, PicturesRound, read_round)
