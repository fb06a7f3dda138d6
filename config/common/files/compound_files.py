"""One stream out of the container that old Office files use.

A stream is a chain of sectors. No sector is read twice, so a damaged file cannot make one endless.
"""

import struct
from collections.abc import Iterator, Sequence

from .limits import damaged

HEADER = struct.Struct("<30xH12xII4xIIII4x109I")
ENTRY = struct.Struct("<64sHB49xII4x")
SPECIAL = 0xFFFFFFFA  # From here on, a sector's number marks an end or a free place.
SMALL_SECTOR = 64
STREAM = 2


def stream(content: bytes, name: str) -> bytes | None:
    shift, count, directory, cutoff, small_table, _, more, *listed = HEADER.unpack_from(content)
    if shift not in (9, 12):
        raise damaged()
    size = 1 << shift
    body = memoryview(content)[size:]
    # The table needs four bytes for each sector. Allowing for more would only take memory.
    count = min(count, len(body) // size * 4 // size + 1)
    while len(listed) < count and more < SPECIAL:
        *numbers, more = _numbers(body[more * size : (more + 1) * size])
        listed += numbers
    table = _numbers(b"".join(body[n * size : (n + 1) * size] for n in listed[:count]))

    def read(first: int) -> bytes:
        return b"".join(_chain(body, size, table, first))

    entries = list(ENTRY.iter_unpack(read(directory)))
    for title, length, kind, first, stated in entries:
        if kind == STREAM and title[: length - 2].lower() == name.lower().encode("utf-16-le"):
            if stated >= cutoff:
                return read(first)[:stated]
            # Short streams lie in small sectors, inside the stream of the first entry.
            inner, links = memoryview(read(entries[0][3])), _numbers(read(small_table))
            return b"".join(_chain(inner, SMALL_SECTOR, links, first))[:stated]
    return None


def _numbers(data: bytes | memoryview) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 4}I", data)


def _chain(body: memoryview, size: int, table: Sequence[int], sector: int) -> Iterator[memoryview]:
    seen = set()
    while sector < SPECIAL:
        if sector in seen or sector * size >= len(body):
            raise damaged()
        seen.add(sector)
        yield body[sector * size : (sector + 1) * size]
        sector = table[sector]
