from ..protocol import Rules
from .record import read_round
from .round import PixMixOptions, PixMixRound

RULES = Rules("pixmix", range(2, 5), PixMixOptions.read, PixMixRound.start, read_round)
