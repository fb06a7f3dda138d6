from . import anygame, pictomania, pictures, pixmix
from .base import Sheet

ANY_GAME = anygame.SHEET
BUILT_IN: dict[str, Sheet] = {}  # the games that have a sheet of their own
SHEETS = {ANY_GAME.slug: ANY_GAME}


def register(sheet: Sheet) -> None:
    BUILT_IN[sheet.slug] = SHEETS[sheet.slug] = sheet


register(pictomania.SHEET)
register(pictures.SHEET)
register(pixmix.SHEET)
