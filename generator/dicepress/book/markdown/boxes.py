"""The names by which people ask for a box, and the kind of box that each gets."""

from dicepress.book.markdown.tree import Node

KINDS = ("ruling", "tip", "note", "odds", "important", "warning", "caution")
# Obsidian's and others'. Each prints under its own name, in the colour of one of ours.
_OTHERS = {
    "note": "abstract cite descriptive example faq help info question quote summary tldr todo",
    "tip": "check done hint success",
    "warning": "attention",
    "caution": "bug danger error fail failure missing",
}
NAMES = {kind: kind for kind in KINDS} | {
    name: kind for kind, names in _OTHERS.items() for name in names.split()
}


def box_name(node: Node) -> str | None:
    """That of an element such as <aside>, <div class="warning"> or "::: tip"."""
    if node.tag not in ("div", "aside", "blockquote", "section"):
        return None
    classes = (each.removeprefix("callout-").removeprefix("alert-") for each in node.classes)
    named = next((each for each in classes if each in NAMES and each != "summary"), None)
    return named or ("note" if node.tag == "aside" or "admonition" in node.classes else None)
