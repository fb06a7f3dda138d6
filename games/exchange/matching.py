"""Matches a file's names to the group's players and games."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.utils.translation import gettext as _

from config.common.files.limits import BadFileError
from config.common.names import bare, import_key, name_key, tidy
from games.models import Alias, Game
from games.sheets.registry import ANY_GAME, BUILT_IN, slug_named
from players.colours import least_used
from players.models import Group, Player

from .former_players import SEAL, is_former, sealed
from .history import History, Named, free_name

M = TypeVar("M", Player, Game)


def alias_keys(named: Named) -> list[str]:
    return [Alias.key_for(each) for each in (named.id, import_key(named.name)) if each]


def _match(
    model: type[M], group: Group, names: Iterable[Named], chosen: Mapping[str, str]
) -> dict[Named, M]:
    """Match by the host's choice, then by id, then by name. An unsaved row is new."""
    rows = {row.pk: row for row in model._default_manager.filter(group=group.pk or 0)}
    field, longest = model._meta.model_name or "", 40 if model is Player else 200
    aliases = Alias.objects.filter(**{f"{field}__group": group.pk or 0}).order_by("pk")
    known = {key: rows[pk] for key, pk in aliases.values_list("key", field) if pk in rows}
    known |= {Alias.key_for(str(row.uuid)): row for row in rows.values()}
    # Only an id leads to somebody who was removed for good. Their name is free for another.
    former = {sealed(k): row for k, row in known.items() if k[:1] == SEAL or is_former(row)}
    known = {key: row for key, row in known.items() if not is_former(row)}
    by_name = {row.name_key: row for row in rows.values()}
    wishes = {import_key(old): tidy(new)[:longest] for old, new in chosen.items() if tidy(new)}
    found = {
        named: row
        for named in names
        if named.id and (row := known.get(key := alias_keys(named)[0]) or former.get(sealed(key)))
    }
    claimed, taken = {row.pk for row in found.values()}, set(by_name)
    # Two names with an id each are two people, even if the names fold alike.
    first = {name_key(each.name): each for each in reversed([*names]) if each.id}
    for named in sorted(names, key=lambda each: import_key(each.name) in wishes):
        name = wishes.get(import_key(named.name))
        if name is None and named in found:
            continue
        row = None if name else known.get(alias_keys(named)[-1])
        row = row or by_name.get(name_key(name or named.name))
        namesake = first.get(name_key(named.name), named) is not named
        if row is None or (name is None and named.id and (namesake or row.pk in claimed)):
            row = model(name=free_name(name or named.name, longest, taken), **named.fields)
            row.name_key = name_key(row.name)
            by_name[row.name_key] = row
        found[named] = row
    return found


def match_players(
    group: Group, names: list[Named], chosen: Mapping[str, str]
) -> dict[Named, Player]:
    found = _match(Player, group, names, chosen)
    colours = list(Player.objects.filter(group=group.pk or 0).values_list("colour", flat=True))
    for player in found.values():
        if not player.colour:
            player.colour = least_used(colours[-120:])
            colours.append(player.colour)
    return found


def note_lookalikes(group: Group, history: History, players: Mapping[Named, Player]) -> None:
    """`Zoska` may be Zośka, and `Anna` Anna Berg. Only the person importing can tell."""

    def spellings(name: str) -> tuple[str, str]:
        return bare(name), bare(name).partition(" ")[0]

    absent = Player.objects.filter(group=group.pk or 0).exclude(
        pk__in=[player.pk for player in players.values() if player.pk]
    )
    known = [(player.name, *spellings(player.name)) for player in absent]
    by_whole = {whole: name for name, whole, _first in known}
    by_first = {first: name for name, _whole, first in known}
    for new in dict.fromkeys(player.name for player in players.values() if not player.pk):
        whole, first = spellings(new)
        if other := by_whole.get(whole) or by_first.get(whole) or by_whole.get(first):
            message = _("“%(name)s” is new here. If that is %(other)s, give them that name.")
            history.notes.insert(0, message % {"name": new, "other": other})


def _built_in(name: str, *, exactly: bool) -> str | None:
    """The slug of a built-in game, also for `PixMix` or `Pictomania (Second Edition)`."""
    if exactly:
        return slug_named(name)
    bare = re.sub(r"\(.*\)|\W", "", name.lower())
    return next(
        (s.slug for s in BUILT_IN.values() if bare == re.sub(r"\W", "", s.name.lower())), None
    )


def match_games(
    group: Group, history: History, names: list[Named], chosen: Mapping[str, str]
) -> dict[Named, Game]:
    found = _match(Game, group, names, chosen)
    ours = {game.rules: game for game in Game.objects.filter(group=group.pk or 0)}
    for named, game in found.items():
        rules = named.fields.get("rules")
        if not game.pk and not game.rules:
            # Only our own spreadsheets give the scoring, and they spell our games as we do.
            exactly = bool(history.columns) and "scoring" in named.fields
            game.rules = _built_in(game.name, exactly=exactly) or ANY_GAME.slug
        slug = rules if rules in BUILT_IN else game.rules if not game.pk else None
        if slug in BUILT_IN:
            if slug not in ours:
                name = game.name if rules and not game.pk else BUILT_IN[slug].name
                ours[slug] = Game(
                    name=name, name_key=name_key(name), **named.fields if rules else {"rules": slug}
                )
            found[named] = ours[slug]
    for imported in history.imported_games:
        if (
            imported.moves is not None
            and found[imported.game].rules != imported.game.fields["rules"]
        ):
            message = _("%(one)s has score sheets that %(other)s cannot show. Choose another name.")
            raise BadFileError(message % {"one": imported.game.name, "other": found[imported.game]})
    return found
