"""Small xls and ods files, with whatever a test puts into them."""

import io
from datetime import date

import xlwt

from .costly import zipped


def labels(*rows):
    return {(row, at): value for row, cells in enumerate(rows) for at, value in enumerate(cells)}


def xls(*sheets, hidden=0):
    """Sheets are called S0, S1 and so on, and the first `hidden` of them are hidden."""
    book, file, day = xlwt.Workbook(), io.BytesIO(), xlwt.easyxf(num_format_str="d.m.yy")
    for number, cells in enumerate(sheets):
        sheet = book.add_sheet(f"S{number}")
        sheet.visibility = int(number < hidden)
        for (row, column), value in cells.items():
            sheet.write(row, column, value, *[day] * isinstance(value, date))
    book.save(file)
    return file.getvalue()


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
