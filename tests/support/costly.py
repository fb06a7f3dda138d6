"""Small files that stand for large ones."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from PIL import Image

# Made with pillow-heif. One is stored lying down, blue with a red quarter at its top left.
SAMPLES = Path(__file__).with_name("samples")
ACCENTS = "a" + "\u0316\u0301" * 30_000
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(rows, strings="", styles="", settings=""):
    """An xlsx file from the XML inside its parts."""
    link = f'<Relationship Id="a" Type="{LINKS}/worksheet" Target="worksheets/1.xml"/>'
    sheets = f'<sheets><sheet name="Log" xmlns:r="{LINKS}" r:id="a"/></sheets>'
    return zipped(
        {
            "xl/workbook.xml": f"<workbook {MAIN}>{settings}{sheets}</workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
            "xl/worksheets/1.xml": f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>",
            "xl/sharedStrings.xml": f"<sst {MAIN}>{strings}</sst>",
            "xl/styles.xml": f"<styleSheet {MAIN}>{styles}</styleSheet>",
        }
    )


def lone_cells(column, lines):
    return "".join(f'<row r="{n}"><c r="{column}{n}"><v>1</v></c></row>' for n in lines)


def picture(size, kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, "red").save(file, kind, **options)
    return file.getvalue()


def png_claiming(width, height):
    """Its pixels are missing, so only a refusal from the header can name its size."""
    small = picture((1, 1), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def jpeg_in_passes(size, count):
    whole = picture(size, "JPEG", progressive=True)
    return whole[:-2] + whole[whole.rindex(b"\xff\xda") : -2] * count + whole[-2:]
