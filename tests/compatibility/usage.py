"""Which of the project's names a file uses, read from its source."""

import ast
import re
from contextlib import suppress

PACKAGES = ("config", "games", "players")
DOTTED = re.compile(rf"(?:{'|'.join(PACKAGES)})(?:[.:]\w+)+")


def module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def nodes_of(source):
    """Programs in strings are included, since tests hand those to other processes."""
    for node in ast.walk(ast.parse(source)):
        yield node
        if isinstance(node, ast.Constant) and re.search(r"\bimport \w", str(node.value)):
            for statement in re.split(r"[;\n]", str(node.value)):
                with suppress(SyntaxError, ValueError):
                    yield from ast.walk(ast.parse(statement.strip()))


def dotted_paths(source, path):
    """Such as `games.play.starting.start`, however the file imported it."""
    nodes, imported, found = list(nodes_of(source)), {}, set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            package = path.parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*package, node.module]))
            for each in node.names:
                imported[each.asname or each.name] = f"{module}.{each.name}"
                found.add(f"{module}.{each.name}")
        elif isinstance(node, ast.Import):
            for each in node.names:
                top = each.name.partition(".")[0]
                imported[each.asname or top] = each.name if each.asname else top
                found.add(each.name)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.add(node.value)
    for node in nodes:
        attributes = []
        while isinstance(node, ast.Attribute):
            attributes.insert(0, node.attr)
            node = node.value
        if attributes and isinstance(node, ast.Name) and node.id in imported:
            found.add(".".join([imported[node.id], *attributes]))
    return {each.replace(":", ".") for each in found if DOTTED.fullmatch(each)}


def attribute_names(source):
    """What it reads, passes by keyword or defines in a subclass, whatever the class may be."""
    found = set()
    for node in nodes_of(source):
        if isinstance(node, ast.Attribute):
            found.add(node.attr)
        elif isinstance(node, ast.keyword):
            found.add(node.arg)
        elif isinstance(node, ast.ClassDef) and node.bases:
            for line in node.body:
                targets = getattr(line, "targets", [getattr(line, "target", line)])
                found |= {getattr(each, "id", getattr(each, "name", None)) for each in targets}
    return found - {None}


def old_names_in(root, table):
    """Where the project's own code still uses the left side of the table."""
    old = {path.replace(":", ".") for path in table}
    libraries = {path.split(".")[-1] for path in table if re.search(r"templatetags\.\w+$", path)}
    libraries -= {path.split(".")[-1] for path in table.values()}
    members = {path.split(".")[-1] for path in table if "." in path.partition(":")[2]}
    # These are never edited, or are about old names.
    exempt = re.compile(r"/migrations/|^tests/(released|compatibility)/|^config/moved\.py$")
    sources = {
        path.relative_to(root): path.read_text()
        for folder in (*PACKAGES, "tests", "templates")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in (".py", ".html") and not exempt.search(path.relative_to(root).as_posix())
    }
    # Nothing tells whose method is called, so a name that is still defined somewhere may be used.
    defined = r"(?:def |^\s+|self\.){0}(?:\(self|\(cls|:| = )"
    everything = "\n".join(sources.values())
    members = {name for name in members if not re.search(defined.format(name), everything, re.M)}
    words = {path.split(".")[-1] for path in old}
    found = []
    for path, source in sources.items():
        if words.isdisjoint(re.findall(r"\w+", source)):
            continue
        used = dotted_paths(source, path) if path.suffix == ".py" else ()
        names = {name for name in old for each in used if f"{each}.".startswith(f"{name}.")}
        names |= libraries & set(" ".join(re.findall(r"{% load (.*?)%}", source)).split())
        names |= members & set(re.findall(r"\.(\w+)", source))
        found += [f"{path.as_posix()} uses {name}" for name in sorted(names)]
    return found
