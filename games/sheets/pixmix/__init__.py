from django.utils.translation import gettext_lazy as _

from games.rules.pixmix import RULES

from ..base import Sheet, Tab
from ..points import POINTS, PointsForm
from . import facts, forms, screens, tangles, turns

SHEET = Sheet(
    rules=RULES,
    name="Pix Mix",
    tagline=_("Spot six drawings in one tangle"),
    icon="pixmix",
    colour="purple",
    house_rules=forms.PixMixHouseRules,
    tabs=(
        Tab(
            "counts",
            _("Timer and slips"),
            "games/pixmix/counts.html",
            screens.counts,
            needs_box=True,
        ),
        Tab(turns.PHONES, _("Phones"), "games/pixmix/phones.html", screens.phones, True),
        POINTS,
    ),
    watching=Tab("watching", "", "games/pixmix/watching.html", screens.turn),
    facts=facts.facts,
    moves={**forms.MOVES, "points": PointsForm},
    duties=[tangles.due_filling, turns.due_bell],
    field_of=lambda detail, move: (
        move.kind == "count" and (move.data["envelope"], move.data["seat"])
    ),
    before_restart=turns.early_bell,
    picture=tangles.picture,
    printable=_("Print answer slips"),
)
