from ..protocol import Rules
from .play import PixMixOptions, PixMixRound
from .record import read_round

RULES = Rules("pixmix", range(2, 5), PixMixOptions.read, PixMixRound.start, read_round)
