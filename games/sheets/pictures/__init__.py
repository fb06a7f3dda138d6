from django.utils.translation import gettext_lazy as _

from games.rules.pictures import RULES

from ..base import Art, Sheet, Way
from ..points import POINTS, PointsForm
from . import facts, forms, grid, materials, screens

SHEET = Sheet(
    rules=RULES,
    name="Pictures",
    tagline=_("Build a photo, guess the others"),
    icon="pictures",
    colour="teal",
    house_rules=forms.PicturesHouseRules,
    ways=(
        Way(
            "right",
            _("Who was right"),
            "games/pictures/right.html",
            screens.who_was_right,
            needs_box=True,
        ),
        Way("guesses", _("Secret guesses"), "games/pictures/guesses.html", screens.guesses, True),
        POINTS,
    ),
    watching=Way("watching", "", "games/pictures/progress.html", screens.who_was_right),
    facts=facts.facts,
    fact_labels=materials.LABELS,
    duties=[grid.due_grid],
    private_moves=("guess",),
    components=Way("grid", "", "games/pictures/pictures.html", lambda screen: {}),
    art=Art(
        drawn=False,
        open_to=lambda play, seat: seat in play.players,
        subject=lambda play, seat: f"{play.photos[seat]}-small" if seat in play.named else "",
    ),
    picture=grid.picture,
    moves={**forms.MOVES, "points": PointsForm},
)
