from ..protocol import Rules
from .grid import Grid, GridOptions

RULES = Rules(
    "any",
    range(1, 21),
    GridOptions.read,
    Grid,
    result=lambda finished, open_round: [*finished, open_round][0].detail.result(),
    reseat=Grid.reseated,
)
