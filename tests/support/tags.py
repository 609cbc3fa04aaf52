"""A tagged PDF as a screen reader meets it, and the faults that PDF/UA-1 would find in it."""

import ctypes
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

import pypdfium2
import pypdfium2.raw as pdfium
from pypdf import PdfReader

_PAINTS = re.compile(rb"(?m)(?:^| )(BT|Do|sh|[fBS]\*?)(?= |$)")
_MARKS = re.compile(rb"(?m)^(?:/(Artifact) BMC|/\w+ <</MCID (\d+)>> BDC|EMC)$")
_INLINE = ("Link", "Span", "Figure", "Reference", "Code")
_CHILDREN = {"L": {"LI"}, "LI": {"Lbl", "LBody"}, "Table": {"TR"}, "TR": {"TH", "TD"}}
_CHILDREN["TOC"] = {"TOCI"}


@dataclass
class Element:
    kind: str
    alt: str
    page: int  # from 1, where it starts
    parts: list  # its text and its children, in order
    entry: dict

    @property
    def children(self):
        return [part for part in self.parts if isinstance(part, Element)]

    @property
    def spoken(self) -> str:
        if self.kind == "Figure":
            return f"[{self.alt}]"
        said = (part if isinstance(part, str) else part.joined for part in self.parts)
        return " ".join(re.sub(r"\](?=\w)", "] ", "".join(said)).split())  # pdfium drops that space

    @property
    def joined(self) -> str:
        if self.kind in ("Link", "Span", "Code"):
            return "".join(part if isinstance(part, str) else part.joined for part in self.parts)
        return self.spoken if self.kind == "Figure" else f" {self.spoken} "

    def find(self, *kinds):
        """It and all that it holds, or those of some kinds, in reading order."""
        own = [self] if not kinds or self.kind in kinds else []
        return own + [found for child in self.children for found in child.find(*kinds)]

    def script(self) -> list[str]:
        """A line for each paragraph, item, row and picture."""
        if self.kind in ("LI", "TR", "TOCI") or all(c.kind in _INLINE for c in self.children):
            cells = [child.spoken for child in self.children] if self.kind == "TR" else []
            return [f"{self.kind}: {' | '.join(cells) or self.spoken}"]
        return [line for child in self.children for line in child.script()]


@lru_cache(maxsize=4)
def document(pdf: bytes) -> Element:
    reader, texts = PdfReader(BytesIO(pdf)), _marked_texts(pdf)
    pages = {page.indirect_reference.idnum: n for n, page in enumerate(reader.pages, 1)}

    def element(entry):
        page = pages[entry.raw_get("/Pg").idnum] if "/Pg" in entry else 0
        parts = []
        for kid in (kid.get_object() for kid in entry["/K"]):
            if isinstance(kid, int):
                parts.append(texts[page, kid])
            elif "/MCID" in kid:
                parts.append(texts[pages[kid.raw_get("/Pg").idnum], kid["/MCID"]])
            elif "/S" in kid:
                parts.append(element(kid))
        return Element(entry["/S"][1:], entry.get("/Alt", ""), page, parts, entry)

    return element(reader.root_object["/StructTreeRoot"]["/K"])


def _marked_texts(pdf):
    texts, buffer = defaultdict(str), (ctypes.c_ushort * 1000)()
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        words = page.get_textpage()
        for item in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT], max_depth=1):
            size = pdfium.FPDFTextObj_GetText(item, words, buffer, ctypes.sizeof(buffer))
            text = bytes(buffer)[: max(0, size - 2)].decode("utf-16-le")
            texts[number, pdfium.FPDFPageObj_GetMarkedContentID(item)] += text
    return texts


def faults(pdf: bytes) -> list[str]:
    reader = PdfReader(BytesIO(pdf))
    root = reader.root_object
    found = [f"no {key}" for key in ("/StructTreeRoot", "/Metadata", "/Lang") if key not in root]
    if found:
        return found
    xmp = root["/Metadata"].get_data()
    if b"<pdfuaid:part>1<" not in xmp or not reader.xmp_metadata.dc_title:
        found.append("the metadata lack a title or the standard")
    if not (root["/MarkInfo"]["/Marked"].value and root["/ViewerPreferences"]["/DisplayDocTitle"]):
        found.append("not marked, or its title is not shown")
    numbers = root["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
    for number, page in enumerate(reader.pages, 1):
        found += [f"page {number}: {fault}" for fault in _page_faults(page, parents)]
    return found + list(_tree_faults(document(pdf)))


def _page_faults(page, parents):
    code, used, opened, end = page.get_contents().get_data(), [], False, 0
    for mark in _MARKS.finditer(code):
        if not opened and _PAINTS.search(code[end : mark.start()]):
            yield "something is neither tagged nor an artifact"
        if opened == (mark[0] != b"EMC"):
            yield "marked content is nested, or not closed"
        used += [int(mark[2])] if mark[2] else []
        opened, end = mark[0] != b"EMC", mark.end()
    if opened or _PAINTS.search(code[end:]):
        yield "something is neither tagged nor an artifact"
    owners = parents[page["/StructParents"]]
    if used != list(range(len(owners))):
        yield "its marked content and its elements differ"
    for number, owner in enumerate(owners):
        kids = [kid.get_object() for kid in owner.get_object()["/K"]]
        if number not in [kid if isinstance(kid, int) else kid.get("/MCID") for kid in kids]:
            yield f"no element holds MCID {number}"
    for link in page.get("/Annots", ()):
        owner = parents[link.get_object()["/StructParent"]].get_object()
        held = [
            kid.raw_get("/Obj") for kid in owner["/K"] if isinstance(kid, dict) and "/Obj" in kid
        ]
        if owner["/S"] != "/Link" or link not in held or not link.get_object()["/Contents"].strip():
            yield "a link is not tagged, or has no words"
    if page["/Tabs"] != "/S":
        yield "tabbing does not follow the tags"


def _tree_faults(root: Element):
    level = 0
    for each in root.find():
        where, kinds = f"page {each.page}: {each.kind}", {child.kind for child in each.children}
        if not kinds <= _CHILDREN.get(each.kind, kinds):
            yield f"{where} holds {sorted(kinds)}"
        if each.kind == "Figure" and not each.alt.strip():
            yield f"{where} has no alternative text"
        if each.kind == "Table" and len({len(row.children) for row in each.children}) != 1:
            yield f"{where} has rows of different lengths"
        if each.kind == "TH" and "/Scope" not in each.entry.get("/A", ()):
            yield f"{where} has no scope"
        if each.kind == "Note" and "/ID" not in each.entry:
            yield f"{where} has no ID"
        if each.kind == "Link" and not each.spoken:
            yield f"{where} has nothing to read"
        if re.fullmatch(r"H\d", each.kind):
            if int(each.kind[1]) > level + 1 or not each.spoken:
                yield f"{where} skips a level, or is empty"
            level = int(each.kind[1])
