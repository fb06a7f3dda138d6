"""Compares a release's record with today's code. Each function yields what no longer works."""

import inspect
import re
from inspect import Parameter
from pkgutil import resolve_name

from . import offer

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
OPEN_ENDED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def _parse(shape):
    return list(inspect.signature(eval(f"lambda {shape[1:-1]}: None")).parameters.values())


def takes_every_call(old, new):
    """Whether each call that the `old` parameters took means the same to the `new` ones."""
    if old == new:
        return True
    if offer.VALUE in (old, new):
        return False
    old, new = _parse(old), _parse(new)
    old_open, new_open = ({p.kind for p in each} & set(OPEN_ENDED) for each in (old, new))
    old_order, new_order = ([p for p in each if p.kind in POSITIONAL] for each in (old, new))
    by_name = {p.name: p for p in new if p.kind not in OPEN_ENDED}
    if old_open - new_open:
        return False
    if Parameter.VAR_POSITIONAL in old_open and len(new_order) > len(old_order):
        return False
    for was in (p for p in old if p.kind not in OPEN_ENDED):
        if was in old_order[: len(new_order)]:
            now = new_order[old_order.index(was)]
            if was.kind != was.POSITIONAL_ONLY and (now.name, now.kind) != (was.name, was.kind):
                return False
        elif was.kind == was.KEYWORD_ONLY and was.name in by_name:
            now = by_name[was.name]
        else:
            # It may be handed on, through `*args` and `**kwargs`.
            needed = {Parameter.VAR_KEYWORD} if was.kind == was.KEYWORD_ONLY else set(OPEN_ENDED)
            if was.name in by_name or needed - new_open:
                return False
            continue
        if was.default is not was.empty and now.default is now.empty:
            return False
        by_name.pop(now.name, None)
    return all(added.default is not added.empty for added in by_name.values())


def _inputs(where, old, new):
    """The flags of a command, or the fields of a form."""
    for name, was in old.items():
        if (now := new.get(name)) is None:
            yield f"{where}: {name} is gone"
            continue
        if now.get("choices") and (lost := set(was.get("choices", ())) - set(now["choices"])):
            yield f"{where}: {name} no longer takes {', '.join(sorted(lost))}"
        if now.get("keyword") != was.get("keyword"):
            yield f"{where}: {name} is no longer the keyword {was['keyword']}"
        wider = {(None, "?"), (None, "+"), (None, "*"), ("+", "*"), ("?", "*")}
        values = was.get("values"), now.get("values")
        if values[0] != values[1] and values not in wider:
            yield f"{where}: {name} takes another number of values"
    for name, now in new.items():
        if now["required"] and not old.get(name, {}).get("required"):
            yield f"{where}: {name} must be optional"


def commands(recorded):
    today = offer.commands()
    for name, flags in recorded.items():
        yield from _inputs(name, flags, today[name]) if name in today else [f"{name} is gone"]


def settings(recorded):
    return (f"{name} is gone" for name in sorted({*recorded} - {*offer.settings()}))


def routes(recorded):
    return (f"{route} is gone" for route in sorted({*recorded} - {*offer.routes()}))


def forms(recorded):
    today = offer.all_forms()
    for name, old in recorded.items():
        candidates = [today[name]] if name in today else _moved_forms(name, today)
        found = [list(_inputs(name, old, new)) for new in candidates]
        yield from min(found, key=len, default=[f"{name} is gone"])


def _moved_forms(path, today):
    """A form that nobody imported may move without a line in the table, if it keeps its name."""
    if ":" not in path:
        return []
    try:
        return [offer.fields(resolve_name(path))]
    except (ImportError, AttributeError):
        return [new for name, new in today.items() if name.endswith(path[path.index(":") :])]


def template_libraries(recorded):
    today = offer.template_libraries()
    for library, contents in recorded.items():
        for name, old in contents.items():
            new = today.get(library, {}).get(name)
            if new is None:
                yield f"{library}: {name} is gone"
            elif offer.VALUE not in (old, new) and not takes_every_call(old, new):
                yield f"{library}: {name} took {old}, and now takes {new}"


def _shape_today(path):
    if "." not in path.partition(":")[2]:
        return offer.shape(resolve_name(path))
    owner, _, name = path.rpartition(".")
    owner = resolve_name(owner)
    cls = owner if inspect.isclass(owner) else type(owner)
    # A renamed attribute of instances is only listed by its class, which cannot read it.
    if not (name in dir(owner) or hasattr(owner, name) or name in offer.members(cls)):
        raise AttributeError(name)
    return offer.member_shape(owner, name)


def _old_arguments(path):
    """Those that `config/moved.py` has taught the function or class to take as well."""
    found = resolve_name(path)
    if inspect.isclass(found):
        found = found.__new__ if issubclass(found, tuple) else found.__init__
    return getattr(found, "old_arguments", {})


def names(recorded):
    for path, old in recorded.items():
        try:
            new = _shape_today(path)
        except (ImportError, AttributeError):
            yield f"{path} is gone"
            continue
        if old != new and old != offer.VALUE:
            for was, now in _old_arguments(path).items():
                old = re.sub(rf"\b{was}\b", now, old)
        if not takes_every_call(old, new):
            yield f"{path} was {old}, and is now {new}"
