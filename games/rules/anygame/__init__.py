from ..protocol import Rules
from .play import Grid, GridOptions

RULES = Rules(
    "any",
    range(1, 21),
    GridOptions.read,
    Grid,
    lambda entry, play: (),
    decide=Grid.result,
    reseat=Grid.reseated,
)
