"""Small workbooks, written part by part so that a test can put anything in them."""

from io import BytesIO
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from dicepress.decks.tables.grid import column_letters

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts: dict[str, str | bytes]) -> bytes:
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def sheet_xml(rows, after=""):
    """A cell is text, a number, or (attributes, contents) as raw XML."""

    def cell(value, reference):
        if isinstance(value, str):
            value = ('t="inlineStr"', f"<is><t>{escape(value)}</t></is>")
        elif not isinstance(value, tuple):
            value = ("", f"<v>{value}</v>")
        return f'<c r="{reference}" {value[0]}>{value[1]}</c>'

    def line(row, n):
        cells = (cell(value, f"{column_letters(c)}{n}") for c, value in enumerate(row))
        return f'<row r="{n}">{"".join(cells)}</row>'

    lines = (line(row, n) for n, row in enumerate(rows, 1))
    return f"<worksheet><sheetData>{''.join(lines)}</sheetData>{after}</worksheet>"


def xlsx_parts(sheets, formats=(), hidden=(), strings=""):
    """`sheets` gives rows or raw XML by name. Style n + 1 has the nth of `formats`."""
    kinds = {f"s{n}": "worksheet" for n in range(len(sheets))}
    kinds |= {"styles": "styles", "sharedStrings": "sharedStrings"}
    links = "".join(
        f'<Relationship Id="{part}" Type="{RELATIONS}/{kind}" Target="{part}.xml"/>'
        for part, kind in kinds.items()
    )
    listed = "".join(
        f'<sheet name="{name}" r:id="s{n}" state="{"hidden" if name in hidden else "visible"}"/>'
        for n, name in enumerate(sheets)
    )
    codes = "".join(
        f'<numFmt numFmtId="{200 + n}" formatCode={quoteattr(code)}/>'
        for n, code in enumerate(formats)
    )
    styles = "".join(f'<xf numFmtId="{200 + n}"/>' for n in range(len(formats)))
    return {
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/styles.xml": f"<s><numFmts>{codes}</numFmts><cellXfs><xf/>{styles}</cellXfs></s>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        **{
            f"xl/s{n}.xml": rows if isinstance(rows, str) else sheet_xml(rows)
            for n, rows in enumerate(sheets.values())
        },
    }


def xlsx(sheets, **others) -> bytes:
    return zipped(xlsx_parts(sheets, **others))


def ods_cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods_row(*cells, repeats=1):
    cells = "".join(c if c.startswith("<table:") else ods_cell(c) for c in cells)
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(**sheets: str) -> bytes:
    tables = "".join(f'<table:table table:name="{n}">{x}</table:table>' for n, x in sheets.items())
    spaces = 'xmlns:office="urn:o" xmlns:table="urn:t" xmlns:text="urn:x"'
    return zipped({"content.xml": f"<office:document {spaces}>{tables}</office:document>"})
