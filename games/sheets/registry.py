from .anygame import SHEET as ANY_GAME
from .base import Sheet
from .pictomania import SHEET as PICTOMANIA
from .pictures import SHEET as PICTURES
from .pixmix import SHEET as PIX_MIX

__all__ = ["ANY_GAME", "BUILT_IN", "SHEETS"]

BUILT_IN: dict[str, Sheet] = {sheet.slug: sheet for sheet in (PICTOMANIA, PICTURES, PIX_MIX)}
SHEETS = {**BUILT_IN, ANY_GAME.slug: ANY_GAME}
