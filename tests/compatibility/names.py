"""The Python names that a release promises: what another folder, a test or the docs used."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

from django.db.models import Manager

from . import offer, usage


class Release:
    """The checkout in the current folder, whose code this process has imported."""

    def __init__(self):
        self.modules = offer.modules()
        folders = (*usage.PACKAGES, "tests")
        files = [Path("manage.py"), *(path for f in folders for path in Path(f).rglob("*.py"))]
        self.sources = {path: path.read_text() for path in files}
        manual = "\n".join(p.read_text() for p in (Path("README.md"), *Path("docs").glob("*.md")))
        self.documented = " ".join(re.findall(r"`([^`\n]+)`", manual))
        self.attributes = {}
        for path, source in self.sources.items():
            self.attributes.setdefault(path.parent, set()).update(usage.attribute_names(source))
        pages = " ".join(path.read_text() for path in Path("templates").rglob("*.html"))
        in_pages = re.findall(r"\.(\w+)", " ".join(re.findall(r"{[{%].*?[%}]}", pages)))
        self.attributes[Path("templates")] = set(in_pages)
        self.attributes[Path("docs")] = set(re.findall(r"\w+", self.documented))

    def folder(self, module):
        return Path(self.modules[module].__file__).parent.relative_to(Path.cwd())

    def used_in_code(self):
        for path, source in self.sources.items():
            for dotted in usage.dotted_paths(source, path):
                module = dotted
                while module and module not in self.modules:
                    module = module.rpartition(".")[0]
                name = dotted[len(module) + 1 :].partition(".")[0]
                if self.folder(module) == path.parent:
                    continue
                if name in vars(self.modules[module]):
                    yield f"{module}:{name}"
                elif not name:
                    yield module
                    if path.parts[0] == "tests":  # Tests set limits by keyword.
                        constants = filter(str.isupper, vars(self.modules[module]))
                        yield from (f"{module}:{each}" for each in constants if each in source)

    def used_in_docs(self):
        for module, loaded in self.modules.items():
            source = Path(loaded.__file__).read_text()
            last = module.rpartition(".")[2]
            for name in re.findall(r"(?m)^(?:def |class )?([A-Za-z]\w*)(?:\(|:| =)", source):
                # An everyday word counts only after its module's name, or as a call.
                plain = name.islower() and "_" not in name
                pattern = rf"\b{last}\.{name}\b|(?<![.\w]){name}" + (r"\(\w" if plain else r"\b")
                if name in vars(loaded) and re.search(pattern, self.documented):
                    yield f"{module}:{name}"

    def used_members(self, cls):
        home = self.folder(cls.__module__)
        outside = [names for folder, names in self.attributes.items() if folder != home]
        return sorted(name for name in offer.members(cls) if any(name in each for each in outside))

    def classes_behind(self, thing, annotation=None):
        """Callers use the classes that they are handed, without ever importing them."""
        thing = getattr(thing, "fget", None) or getattr(thing, "func", None) or thing
        if inspect.isroutine(thing):
            annotation = getattr(thing, "__annotations__", {})
        elif offer.is_ours(type(thing)):
            yield type(thing)
        scope = getattr(inspect.unwrap(thing), "__globals__", {}) if callable(thing) else {}
        for word in re.findall(r"[\w.]+", str(annotation)):
            module, _, name = word.rpartition(".")
            found = getattr(self.modules.get(module), name, None) if module else scope.get(name)
            if inspect.isclass(found) and offer.is_ours(found):
                yield found

    def names(self):
        """Each path with its shape."""
        found, classes, behind = {}, {}, []
        for path in sorted({*self.used_in_code(), *self.used_in_docs()}):
            thing = resolve_name(path)
            found[path] = offer.shape(thing)
            if inspect.isclass(thing) and offer.is_ours(thing):
                classes.setdefault(thing, path)
            behind += self.classes_behind(thing)
        waiting, seen = [*classes, *behind], set()
        for cls in waiting:
            if cls in seen or "<locals>" in cls.__qualname__ or cls.__name__.startswith("_"):
                continue
            seen.add(cls)
            path = classes.get(cls, f"{cls.__module__}:{cls.__qualname__}")
            annotations = {}
            for base in reversed(cls.__mro__):
                annotations |= inspect.get_annotations(base)
            for name in self.used_members(cls):
                member = getattr(cls, name, None)
                found[f"{path}.{name}"] = offer.member_shape(cls, name)
                waiting += self.classes_behind(member, annotations.get(name))
                if isinstance(member, Manager) and offer.is_ours(member._queryset_class):
                    for method in self.used_members(member._queryset_class):
                        if hasattr(member, method):
                            found[f"{path}.{name}.{method}"] = offer.shape(getattr(member, method))
        return dict(sorted(found.items()))
