"""What the code in this process offers, as plain values. It runs on a release's code too."""

import ast
import gc
import inspect
import re
import textwrap
from contextlib import suppress
from enum import EnumType
from functools import cache
from importlib import import_module
from pathlib import Path

from django import forms
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, get_commands, load_command_class
from django.template import Engine
from django.test import RequestFactory
from django.urls import URLPattern, get_resolver

from .usage import PACKAGES, module_name

VALUE = "value"
MOST_CHOICES = 30  # Longer lists, such as time zones, come from elsewhere.


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).partition(".")[0] in PACKAGES


@cache
def modules():
    root = Path(import_module("config").__file__).parent.parent
    files = sorted(path for package in PACKAGES for path in (root / package).rglob("*.py"))
    names = [module_name(path.relative_to(root)) for path in files]
    threshold = gc.get_threshold()
    found = {name: import_module(name) for name in names if ".migrations" not in name}
    gc.set_threshold(*threshold)  # The server's application sets its own on import.
    return found


def parameters(function, without=("self",)):
    """Such as `(seat, /, text=..., *, force=...)`, which leaves out annotations and defaults."""
    try:
        listed = list(inspect.signature(function).parameters.values())
    except ValueError:  # A class that takes its constructor from a built-in one.
        return "(*args)"
    if listed and listed[0].name in without:
        del listed[0]
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in listed
    ]
    return str(inspect.Signature(bare)).replace("=0", "=...")


def shape(thing):
    """The parameters of what can be called, and otherwise `VALUE`."""
    if hasattr(thing, "view_class"):
        return "(*args, **kwargs)"  # Django's versions differ in what `as_view()` declares.
    is_class = inspect.isclass(thing) and not isinstance(thing, EnumType)
    is_function = inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing)
    if is_class or is_function or (is_ours(type(thing)) and callable(thing)):
        return parameters(thing)
    return VALUE


@cache
def _source(cls):
    with suppress(OSError, TypeError):
        return ast.parse(textwrap.dedent(inspect.getsource(cls)))
    return ast.parse("")


@cache
def _set_on_self(cls):
    return {
        node.attr
        for node in ast.walk(_source(cls))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and getattr(node.value, "id", "") == "self"
    }


def members(cls):
    """The public names that our code gives a class and its instances."""
    found = set()
    for base in filter(is_ours, cls.__mro__):
        found |= {*vars(base), *inspect.get_annotations(base), *_set_on_self(base)}
    return {name for name in found if not name.startswith("_")}


def member_shape(owner, name):
    """A field is a value, even if its default can be called."""
    is_field = name in getattr(owner, "__dataclass_fields__", ())
    member = getattr(owner, name, None)
    return VALUE if is_field or inspect.isclass(member) else shape(member)


def commands():
    standard = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    found = {}
    for name, app in sorted(get_commands().items()):
        if app.partition(".")[0] not in PACKAGES:
            continue
        actions = load_command_class(app, name).create_parser("", name)._actions
        found[name], position = {}, 0
        for action in (each for each in actions if each.dest not in standard):
            position += not action.option_strings
            for flag in action.option_strings or [f"argument {position}"]:
                found[name][flag] = {
                    "required": action.required,
                    "choices": sorted(map(str, action.choices or ())),
                    "keyword": action.dest,
                    "values": action.nargs,
                }
    return found


def settings():
    source = inspect.getsource(import_module("config.settings"))
    return sorted(set(re.findall(r'\benv(?:\.\w+)?\(\s*"(\w+)"', source)))


def routes(patterns=None, prefix="/", namespace=""):
    found = []
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        address = f"{prefix}{entry.pattern}"
        if not isinstance(entry, URLPattern):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            found += routes(entry.url_patterns, address, inner)
        elif entry.name or not namespace:
            found.append(f"{namespace}{entry.name or ''} {address}")
    return found


def fields(form):
    found = {}
    for name, field in getattr(form, "base_fields", {}).items():
        found[name] = {"required": field.required}
        if isinstance(field, forms.ChoiceField) and not hasattr(field, "queryset"):
            choices = sorted(str(value) for value, _label in field.choices)
            found[name] |= {"choices": choices} if len(choices) <= MOST_CHOICES else {}
    for base in filter(is_ours, form.__mro__):
        found = {name: {"required": False} for name in _added_fields(base)} | found
    return found


@cache
def _added_fields(form):
    """The names that it puts into `self.fields`, as far as its source tells: `points-{}`."""
    nodes, found = list(ast.walk(_source(form))), []
    loops = [node for node in nodes if isinstance(node, ast.For)]
    for node in nodes:
        stored = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        if not stored or ast.unparse(node.value) != "self.fields":
            continue
        if not isinstance(node.slice, ast.Name):
            parts = getattr(node.slice, "values", [node.slice])
            found.append("".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts))
            continue
        for names in (loop.iter for loop in loops if node in ast.walk(loop)):
            found += vars(import_module(form.__module__)).get(getattr(names, "id", ""), ())
            firsts = (getattr(row, "elts", [row])[0] for row in getattr(names, "elts", ()))
            found += [first.value for first in firsts if isinstance(first, ast.Constant)]
    return found


def form_classes():
    return {
        f"{name}:{attribute}": thing
        for name, module in modules().items()
        for attribute, thing in vars(module).items()
        if inspect.isclass(thing) and issubclass(thing, forms.BaseForm) and thing.__module__ == name
    }


def all_forms():
    """Forms by their path, by the move that they take, and by their page of the admin."""
    found = form_classes()
    for slug, sheet in import_module("games.sheets.registry").SHEETS.items():
        found |= {f"move {slug} {kind}": form for kind, form in sheet.moves.items()}
        found[f"house rules {slug}"] = sheet.house_rules
    request = RequestFactory().get("/")
    request.user = get_user_model()(is_superuser=True, is_staff=True)
    for model, page in admin.site._registry.items():
        found[f"admin {model._meta.label_lower}"] = page.get_form(request)
    return {name: fields(form) for name, form in sorted(found.items())}


def template_libraries():
    def contents(*libraries):
        found = {}
        for library in libraries:
            for name, tag in library.tags.items():
                # A tag that parses its own text has no parameters to compare.
                simple = hasattr(tag, "__wrapped__")
                found[f"tag {name}"] = parameters(tag, ("context",)) if simple else VALUE
            found |= {f"filter {name}": parameters(f) for name, f in library.filters.items()}
        return found

    engine = Engine.get_default()
    built_in = zip(engine.builtins, engine.template_builtins, strict=True)
    return {
        "(built in)": contents(*(each for path, each in built_in if path.startswith(PACKAGES))),
        **{
            name: contents(engine.template_libraries[name])
            for name, path in engine.libraries.items()
            if path.startswith(PACKAGES)
        },
    }
