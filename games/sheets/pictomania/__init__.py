from django.utils.translation import gettext_lazy as _

from games.rules.pictomania import RULES

from ..base import Art, Sheet, Way
from ..points import POINTS, PointsForm
from . import facts, forms, screens, words
from .house_rules import PictomaniaHouseRules

SHEET = Sheet(
    rules=RULES,
    name="Pictomania",
    tagline=_("Draw and guess, all at once"),
    icon="pictomania",
    colour="yellow",
    house_rules=PictomaniaHouseRules,
    ways=(
        POINTS,
        Way("piles", _("Tap the guesses"), "games/pictomania/piles.html", screens.piles),
        Way("phones", _("Phones"), "games/pictomania/phones.html", screens.phones, True),
    ),
    watching=Way("watching", "", "games/pictomania/watching.html", lambda screen: {}),
    facts=facts.facts,
    moves={**forms.MOVES, "points": PointsForm},
    private_moves=("guess", "number"),
    duties=[words.due_cards],
    art=Art(drawn=True, open_to=lambda play, seat: play.is_drawing(seat)),
    components=Way("words", "", "games/pictomania/words.html", words.present),
    caption=lambda play, seat: play.word(seat),
)
