"""The box's five material sets, and things from around the house that stand in for them."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules.pictures.round import MATERIAL_SETS, PicturesOptions

LABELS: dict[str, StrOrPromise] = {
    "blocks": _("Building blocks"),
    "laces": _("Shoelaces"),
    "sticks": _("Sticks and stones"),
    "icons": _("Icon cards"),
    "cubes": _("Coloured cubes"),
    "no blocks": _("Six cups, tins or boxes"),
    "no laces": _("Two cables or strings"),
    "no sticks": _("Four spoons and four coins"),
    "no icons": _("Five torn scraps of paper"),
    "no cubes": _("Nine sweets, dice or buttons"),
}


def label(options: PicturesOptions, material: str) -> str:
    """`material` is a key of `LABELS`, or the group's own name for a stand-in."""
    if not options.without_box:
        return material
    return options.stand_ins[MATERIAL_SETS.index(material)] or f"no {material}"


def name(options: PicturesOptions, material: str) -> StrOrPromise:
    return LABELS.get(label(options, material), label(options, material))
