"""A PDF's tree of tags and its metadata, as PDF/UA-1 (ISO 14289-1) asks for them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import pydyf
from pydyf import Array, Dictionary, String

from dicepress.press.drawing import PT, Tag
from dicepress.press.pdf_streams import Marked

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{}</rdf:li></rdf:Alt></dc:title>
<pdfuaid:part>1</pdfuaid:part>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""


@dataclass(eq=False)
class _Element:
    kind: str
    entry: Any
    page: Any = None  # where it starts
    children: list["_Element"] = field(default_factory=list)
    kids: list[Any] = field(default_factory=list)  # its children and content, as PDF values


class Structure:
    """Takes the pages in order, each with its links."""

    def __init__(self, pdf: Any) -> None:
        self._pdf = pdf
        self._root = self._add({"Type": "/StructTreeRoot"})
        self._document = _Element("Document", self._add({"P": self._root.reference}))
        self._elements: dict[Tag, _Element] = {}
        self._parents: list[Any] = []  # by each page's and each link's key
        self._notes: list[Any] = []  # each one's ID and its element, in the order of the IDs
        self._level = 0  # of the last heading

    def add_page(
        self, page: Any, marked: Sequence[Marked], links: Iterable[tuple[Tag, Any]]
    ) -> None:
        """Each link is the tag of its words, and its annotation."""
        owners: list[bytes] = []
        for tags, number, box in marked:
            element = self._element(tags, page)
            if number is None:
                continue
            if number != len(owners):
                raise ValueError("Only one layer of a page may have tags.")
            owners.append(element.entry.reference)
            far = {"Type": "/MCR", "Pg": page.reference, "MCID": number}
            element.kids.append(number if page is element.page else Dictionary(far))
            if box and len(element.kids) == 1:
                edges = Array(round(edge / PT, 1) for edge in box)
                element.entry["A"] = Dictionary({"O": "/Layout", "BBox": edges})
        page.update(StructParents=len(self._parents), Tabs="/S")
        self._parents.append(Array(owners))
        for tag, annotation in links:
            element = self._elements.get(tag) or self._element((tag,), page)
            joint = {"Type": "/OBJR", "Obj": annotation.reference, "Pg": page.reference}
            element.kids.append(Dictionary(joint))
            annotation["StructParent"] = len(self._parents)
            self._parents.append(element.entry.reference)

    def finish(self, title: str) -> None:
        self._write(self._document)
        numbers = Array(each for pair in enumerate(self._parents) for each in pair)
        self._root["K"] = self._document.entry.reference
        self._root["ParentTree"] = self._add({"Nums": numbers}).reference
        if self._notes:
            self._root["IDTree"] = self._add({"Names": Array(self._notes)}).reference
        self._root["ParentTreeNextKey"] = len(self._parents)
        xmp = _XMP.format(escape(_NOT_XML.sub(" ", title))).encode()
        self._pdf.add_object(
            metadata := pydyf.Stream([xmp], {"Type": "/Metadata", "Subtype": "/XML"})
        )
        self._pdf.catalog.update(
            StructTreeRoot=self._root.reference,
            MarkInfo=Dictionary({"Marked": "true"}),
            Metadata=metadata.reference,
        )

    def _element(self, tags: Sequence[Tag], page: Any) -> _Element:
        parent = self._document
        for tag in tags:
            if tag not in self._elements:
                entry = self._add({"P": parent.entry.reference, "Pg": page.reference})
                entry.update({"Alt": String(tag.alt)} if tag.alt else {})
                element = self._elements[tag] = _Element(self._kind(tag), entry, page)
                parent.children.append(element)
                parent.kids.append(entry.reference)
            parent = self._elements[tag]
        return parent

    def _kind(self, tag: Tag) -> str:
        """A heading may go only one level deeper than the last, whatever its author typed."""
        if not re.fullmatch(r"H\d", tag.kind):
            return tag.kind
        self._level = min(int(tag.kind[1]), self._level + 1)
        return f"H{self._level}"

    def _write(self, element: _Element) -> None:
        kind, entry = element.kind, element.entry
        linked = any(isinstance(kid, Dictionary) and "Obj" in kid for kid in element.kids)
        entry["S"] = "/Span" if kind == "Link" and not linked else f"/{kind}"
        entry["K"] = Array(element.kids)
        if kind == "TH":
            entry["A"] = Dictionary({"O": "/Table", "Scope": "/Column"})
        elif kind == "Note":
            entry["ID"] = String(f"note-{len(self._notes) // 2:06}")
            self._notes += entry["ID"], entry.reference
        elif kind == "L":
            numbered = all(
                any(
                    part.kind == "Lbl" and part.kids and not part.children for part in item.children
                )
                for item in element.children
            )
            style = "/Decimal" if numbered else "/Disc"
            entry["A"] = Dictionary({"O": "/List", "ListNumbering": style})
        for child in element.children:
            self._write(child)

    def _add(self, entries: Mapping[str, Any]) -> Any:
        self._pdf.add_object(added := Dictionary(entries))
        return added
