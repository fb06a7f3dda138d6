"""The XML in a zip, as a stream of elements. No tree is built, so memory stays small."""

from collections.abc import Iterator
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


def elements(archive: ZipFile, path: str) -> Iterator[Element]:
    """Each element once it has ended, so children come first. Names lose their prefix."""
    opened: list[tuple[str, dict[str, str]]] = [("", {})]
    ended: list[Element] = []
    text: list[str] = []
    names: dict[str, str] = {}

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append((name.rpartition(":")[2] if ":" in name else name, attributes))
        text.clear()

    def end(_name: str) -> None:
        name, attributes = opened.pop()
        ended.append((opened[-1][0], name, attributes, "".join(text)))
        text.clear()

    def refuse_entities(*_declaration: object) -> None:
        raise damaged()

    parser = expat.ParserCreate(intern=names)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = text.append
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
