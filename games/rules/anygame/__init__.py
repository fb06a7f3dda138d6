from ..protocol import Rules
from .play import Grid, GridOptions

RULES = Rules(
    "any",
    range(1, 21),
    GridOptions.read,
    Grid,
    decide=Grid.result,
    reseat=Grid.reseated,
)
