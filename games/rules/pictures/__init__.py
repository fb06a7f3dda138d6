from ..protocol import Rules
from .play import PicturesOptions, PicturesRound
from .record import read_round

RULES = Rules("pictures", range(3, 6), PicturesOptions.read, PicturesRound, read_round)
