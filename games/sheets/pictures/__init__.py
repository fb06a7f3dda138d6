from django.utils.translation import gettext_lazy as _

from games.rules.pictures import RULES

from ..base import Sheet, Way
from ..points import POINTS, PointsForm
from . import facts, forms, screens

SHEET = Sheet(
    rules=RULES,
    name="Pictures",
    tagline=_("Build a photo, guess the others"),
    house_rules=forms.PicturesHouseRules,
    ways=(
        Way("right", _("Who was right"), "games/pictures/right.html", screens.who_was_right),
        Way("guesses", _("Secret guesses"), "games/pictures/guesses.html", screens.guesses, True),
        POINTS,
    ),
    watching=Way("watching", "", "games/pictures/progress.html", screens.who_was_right),
    facts=facts.facts,
    fact_labels=screens.MATERIALS,
    moves={**forms.MOVES, "points": PointsForm},
)
