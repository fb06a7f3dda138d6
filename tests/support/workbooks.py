"""Builds xls and ods files from their records and their XML."""

import struct

from .costly import zipped

END_OF_CHAIN, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def record(kind, form="", *values, tail=b""):
    data = struct.pack(f"<{form}", *values) + tail
    return struct.pack("<HH", kind, len(data)) + data


def text(value, length="H"):
    return struct.pack(f"<{length}B", len(value), 1) + value.encode("utf-16-le")


def part(records):
    return record(0x809, "H14x", 0x600) + records + record(0x0A)


def labels(*rows):
    return b"".join(
        record(0x204, "3H", row, column, 0, tail=text(cell))
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
    )


def xls(*sheets, settings=b"", hidden=0):
    """Sheets are called S0, S1 and so on, and the first `hidden` of them are hidden."""

    def head(starts):
        tabs = (
            record(0x85, "IBx", start, n < hidden, tail=text(f"S{n}", "B"))
            for n, start in enumerate(starts)
        )
        return part(settings + b"".join(tabs))

    parts = list(map(part, sheets))
    first = len(head([0] * len(parts)))
    starts = [first + sum(map(len, parts[:n])) for n in range(len(parts))]
    return compound(head(starts) + b"".join(parts))


def compound(stream, name="Workbook", last_link=END_OF_CHAIN):
    """Sector 0 is the table, 1 the directory, 2 the table of small sectors, and the rest data."""

    def table(links):
        return struct.pack("<128I", *links, *[FREE] * (128 - len(links)))

    def chain(first, size):
        return [*range(first + 1, first - (-len(stream) // size)), last_link]

    def entry(title, kind, first):
        title = f"{title}\0".encode("utf-16-le")
        return struct.pack("<64sHB49xII4x", title, len(title), kind, first, len(stream))

    is_small = len(stream) < 4096
    header = struct.pack("<30xH12xII4xIIII4xI", 9, 1, 1, 4096, 2, 1, END_OF_CHAIN, 0)
    return b"".join(
        [
            (b"\xd0\xcf\x11\xe0" + header[4:]).ljust(512, b"\xff"),
            table([END_OF_CHAIN] * 3 + chain(3, 512)),
            (entry("Root Entry", 5, 3) + entry(name, 2, 0 if is_small else 3)).ljust(512, b"\0"),
            table(chain(0, 64) if is_small else []),
            stream + bytes(-len(stream) % 512),
        ]
    )


def ods(*sheets, hidden=0):
    style = '<style:style style:name="h"><style:table-properties table:display="false"/>'
    body = "".join(
        f'<table:table table:name="S{n}" table:style-name="{"h" if n < hidden else "v"}">'
        f"{rows}</table:table>"
        for n, rows in enumerate(sheets)
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document>{style}</style:style>{body}</office:document>",
        }
    )


def ods_row(*cells, times=1):
    opening = f'<table:table-row table:number-rows-repeated="{times}">'
    return f"{opening}{''.join(cells)}</table:table-row>"


def ods_cell(shown="", attributes="", times=1):
    inside = f"<text:p>{shown}</text:p>" if shown else ""
    opening = f'<table:table-cell table:number-columns-repeated="{times}" {attributes}>'
    return f"{opening}{inside}</table:table-cell>"


def ods_rows(*rows):
    return "".join(ods_row(*map(ods_cell, cells)) for cells in rows)
