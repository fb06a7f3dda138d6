"""Whatever a release offered still works.

Each file in `releases/` is a release's record. Never change one: after a move or a renaming, add a
line to `config/moved.py`. Record a new release with `python -m tests.compatibility.record COMMIT`.
"""

import json
from pathlib import Path

import pytest
from django import forms
from django.template import Engine

from config import urls
from config.management.commands import serve
from games.play import starting
from games.rules.engine import State
from players.forms import GroupForm

from . import breaks, offer

RECORDS = {
    path.stem: json.loads(path.read_text()) for path in Path(__file__).parent.glob("releases/*")
}
FIRST = RECORDS["6c81da9"]


def broken(part, recorded):
    return list(getattr(breaks, part.replace(" ", "_"))(recorded))


@pytest.mark.parametrize("part", FIRST)
@pytest.mark.parametrize("release", sorted(RECORDS))
def test_it_still_works(release, part):
    assert broken(part, RECORDS[release][part]) == []


def only(part, *keys):
    return broken(part, {key: FIRST[part][key] for key in keys})


def test_a_removed_name_or_method_and_a_renamed_parameter_are_found(monkeypatch):
    monkeypatch.delattr(starting, "night_on")
    monkeypatch.setattr(starting, "open_tonight", lambda club: None)
    monkeypatch.delattr(State, "apply")
    paths = ("games.play.starting:night_on", "games.play.starting:open_tonight")
    assert only("names", *paths, "games.rules.engine:State.apply") == [
        "games.play.starting:night_on is gone",
        "games.play.starting:open_tonight was (group), and is now (club)",
        "games.rules.engine:State.apply is gone",
    ]


def test_a_removed_flag_and_a_new_required_one_are_found(monkeypatch):
    def add_arguments(command, parser):
        parser.add_argument("--host", nargs=2)
        parser.add_argument("--port", dest="number")
        parser.add_argument("--site", required=True)

    monkeypatch.setattr(serve.Command, "add_arguments", add_arguments)
    assert only("commands", "serve") == [
        "serve: --host takes another number of values",
        "serve: --port is no longer the keyword port",
        "serve: --workers is gone",
        "serve: --site must be optional",
    ]


def test_a_removed_field_and_a_new_required_one_are_found(monkeypatch):
    monkeypatch.delitem(GroupForm.base_fields, "name")
    monkeypatch.setitem(GroupForm.base_fields, "motto", forms.CharField())
    assert only("forms", "players.forms:GroupForm") == [
        "players.forms:GroupForm: name is gone",
        "players.forms:GroupForm: motto must be optional",
    ]


def test_a_removed_route_tag_and_setting_are_found(monkeypatch):
    kept = [each for each in urls.urlpatterns if getattr(each, "name", "") != "healthz"]
    monkeypatch.setattr(offer.get_resolver(), "url_patterns", kept)
    assert broken("routes", FIRST["routes"]) == ["healthz /healthz is gone"]
    monkeypatch.delitem(Engine.get_default().template_libraries["sheet"].tags, "move")
    assert only("template libraries", "sheet") == ["sheet: tag move is gone"]
    assert broken("settings", ["TABLETALLY_URL", "TABLETALLY_X"]) == ["TABLETALLY_X is gone"]


@pytest.mark.parametrize(
    ("old", "new", "works"),
    [
        ("(a)", "(a, b=..., *, c=...)", True),
        ("(a)", "(a=...)", True),
        ("(a, /)", "(b)", True),
        ("(*, a, b)", "(b, a)", True),
        ("(a, b=...)", "(*args, c=..., **kwargs)", True),
        ("(a)", "(a, b)", False),
        ("(a)", "(a, *, b)", False),
        ("(a)", "(b)", False),
        ("(a)", "(a, /)", False),
        ("(a)", "(*, a)", False),
        ("(a)", "(*args)", False),
        ("(a, b)", "(b, a)", False),
        ("(a, b=...)", "(a, c=..., b=...)", False),
        ("(a, b=...)", "(a)", False),
        ("(a=...)", "(a)", False),
        ("(*, a=...)", "(*, b=...)", False),
        ("(*rest)", "(a=..., *rest)", False),
        ("(**values)", "()", False),
        ("()", "value", False),
        ("value", "()", False),
    ],
)
def test_which_changes_of_parameters_keep_every_call_valid(old, new, works):
    assert breaks.takes_every_call(old, new) == works
