"""Writing small workbooks for tests."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

FILES = Path(__file__).with_name("files")

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_RELATIONS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


class Xml(str):
    """A cell as it stands in the file. In an .xlsx, `{}` is its address."""


def zipped(files):
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return raw.getvalue()


def xlsx(sheets, hidden=(), merged=""):
    """A workbook of sheets by name, each a list of rows."""
    files, listed, related = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), start=1):
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
        related += (
            f'<Relationship Id="r{n}" Type="{_RELATION}/worksheet" Target="worksheets/s{n}.xml"/>'
        )
        data = "".join(_xlsx_row(number, row) for number, row in enumerate(rows, start=1))
        merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
        files[f"xl/worksheets/s{n}.xml"] = (
            f"<worksheet {_MAIN}><sheetData>{data}</sheetData>{merges}</worksheet>"
        )
    book = f'<Relationship Id="r" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>'
    files["_rels/.rels"] = f"{_RELATIONS}{book}</Relationships>"
    files["xl/_rels/workbook.xml.rels"] = f"{_RELATIONS}{related}</Relationships>"
    files["xl/workbook.xml"] = (
        f'<workbook {_MAIN} xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>'
    )
    return zipped(files)


def ods(rows, manifest=""):
    cells = ("".join(map(_ods_cell, row)) for row in rows)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Lente">{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    manifest = f"<manifest:manifest>{manifest}</manifest:manifest>"
    return zipped({"mimetype": _ODS, "META-INF/manifest.xml": manifest, "content.xml": content})


def _xlsx_row(number, row):
    cells = (_xlsx_cell(f"{chr(65 + at)}{number}", cell) for at, cell in enumerate(row))
    return f'<row r="{number}">{"".join(cells)}</row>'


def _xlsx_cell(address, cell):
    if isinstance(cell, Xml):
        return cell.format(address)
    if isinstance(cell, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
    return "" if cell is None else f'<c r="{address}"><v>{cell}</v></c>'


def _ods_cell(cell):
    if isinstance(cell, Xml):
        return cell
    if isinstance(cell, str):
        text = f"<text:p>{escape(cell)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
