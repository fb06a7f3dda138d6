from ..protocol import Rules
from .play import Grid, GridOptions

RULES = Rules(
    "any",
    range(1, 21),
    GridOptions.read,
    Grid,
    result=lambda finished, open_round: [*finished, open_round][0].play.result(),
    reseat=Grid.reseated,
)
