from .base import Sheet
from .pictomania import SHEET as PICTOMANIA
from .pictures import SHEET as PICTURES
from .pixmix import SHEET as PIX_MIX

SHEETS: dict[str, Sheet] = {sheet.slug: sheet for sheet in (PICTOMANIA, PICTURES, PIX_MIX)}
