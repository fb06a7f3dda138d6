"""The XML in a zip, as a stream of elements. No tree is built, so memory stays small."""

from collections.abc import Callable, Iterator, Sized
from typing import TypeVar
from xml.parsers import expat
from zipfile import ZipFile

from .limits import MB, damaged

CHUNK_BYTES = 2**16
# No program writes more, and the parser would have to hold each of these in memory.
ELEMENT_BYTES = MB
DEPTH = 100
NAMES = 5000

# Its parent's name, its own, its attributes, and its text if it has no children.
Element = tuple[str, str, dict[str, str], str]
START, END, TEXT = range(3)
# One of those, then an element's name or the text, and a starting element's attributes.
Event = tuple[int, str, dict[str, str]]
T = TypeVar("T")


def elements(archive: ZipFile, path: str) -> Iterator[Element]:
    """Each element once it has ended, so children come first. Names lose their prefix."""
    opened: list[tuple[str, dict[str, str]]] = [("", {})]
    ended: list[Element] = []
    text: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append((name.rpartition(":")[2] if ":" in name else name, attributes))
        text.clear()

    def end(_name: str) -> None:
        name, attributes = opened.pop()
        ended.append((opened[-1][0], name, attributes, "".join(text)))
        text.clear()

    return _parsed(archive, path, (start, end, text.append), opened, ended)


def events(archive: ZipFile, path: str) -> Iterator[Event]:
    """For XML in which text and elements alternate. An element's name loses its prefix."""
    opened: list[str] = []
    found: list[Event] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append(name.rpartition(":")[2])
        found.append((START, opened[-1], attributes))

    def end(_name: str) -> None:
        found.append((END, opened.pop(), {}))

    def text(content: str) -> None:
        found.append((TEXT, content, {}))

    return _parsed(archive, path, (start, end, text), opened, found)


def _parsed(
    archive: ZipFile,
    path: str,
    handlers: tuple[Callable[..., None], Callable[[str], None], Callable[[str], None]],
    opened: Sized,
    ended: list[T],
) -> Iterator[T]:
    """Hands on what the handlers put into `ended`, a chunk at a time."""
    names: dict[str, str] = {}

    def refuse_entities(*_declaration: object) -> None:
        raise damaged()

    parser = expat.ParserCreate(intern=names)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = handlers
    parser.StartDoctypeDeclHandler = refuse_entities
    since_an_end = 0
    with archive.open(path) as part:
        while chunk := part.read(CHUNK_BYTES):
            parser.Parse(chunk)
            since_an_end = 0 if ended else since_an_end + len(chunk)
            if since_an_end > ELEMENT_BYTES or len(opened) > DEPTH or len(names) > NAMES:
                raise damaged()
            yield from ended
            ended.clear()
    parser.Parse(b"", True)
    yield from ended
