"""Builds an SVG's nodes: groups, paths, pictures and texts, and the definitions that they name."""

from dicepress.errors import InputError
from dicepress.press.svg import values
from dicepress.press.svg.cascade import Cascade
from dicepress.press.svg.document import Element, Locate, link_of, tag_of
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import shape_outline
from dicepress.press.svg.placing import fitting, squared
from dicepress.press.svg.support import ADVICE, DRAWN, GRADIENTS, INHERITED, SHAPES, UNDRAWN
from dicepress.shapes.plane import Box, shift

MOST_DRAWN = 100_000  # elements, counting each repeat, and every 20 segments of a path as one more

_ORIGINS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_WIDE = ("inherit", "unset", "initial")
_SPANS = ("tspan", "a", "textPath")
_OF_ANY = ("gradientUnits", "gradientTransform", "spreadMethod")  # linear or radial
_CONTEXT = ("context-fill", "context-stroke")


class Tree:
    """Keeps the line of the element in hand, for messages."""

    def __init__(self, root: Element, locate: Locate) -> None:
        self.locate, self.line = locate, root.sourceline or 1
        self.warnings: dict[str, int] = {}  # each with its first line
        self._root, self._space = root, root.tag.removesuffix("svg")
        self._cascade = Cascade(root, self.warn)
        self._ids = {each.get("id"): each for each in reversed(root.xpath("//*[@id]"))}
        self._definitions: dict[str, Node | None] = {}
        self._sizes: dict[Element, int] = {}
        self._using: list[Element] = []
        self.drawn = 0
        self.top = Node("g", {}, {}, 16, (0, 0), self.line)

    @property
    def place(self) -> str:
        return self.locate(self.line)

    def warn(self, message: str) -> None:
        self.warnings.setdefault(message, self.line)

    def count(self, node: Node) -> None:
        self._add(1 + len(node.segments) // 20)

    def _add(self, elements: int) -> None:
        self.drawn += elements
        if self.drawn > 2 * MOST_DRAWN:  # each is built, and then drawn
            raise InputError(
                f"with its repeats, this SVG has more than {MOST_DRAWN:,} elements. "
                "Simplify it, or save it as PNG."
            )

    def page(self) -> tuple[float, float]:
        """Fills in `top`, and gives its width and height in pixels."""
        top = self.top = self._styled(self._root, self.top)
        box = values.view_box(top.own.get("viewBox", ""))
        width, height = top.length("width"), top.length("height")  # a percentage gives none
        if box:
            width = width or (height * box.width / box.height if height else box.width)
            height = height or width * box.height / box.width
        if width > 0 and height > 0:
            self._fill_top(Box(0, 0, width, height), box)
        return width, height

    def _fill_top(self, page: Box, box: Box | None) -> None:
        top, box = self.top, box or page
        if self._root.find(".//{*}use") is not None and self._size(self._root) > MOST_DRAWN:
            self._add(2 * self._size(self._root))  # refused without building it all
        top.tag, top.view = "g", (box.width, box.height)
        to_page = fitting(box, page, top.own.get("preserveAspectRatio", ""))
        if ground := top.own.get("background-color") or top.own.get("background"):
            backdrop = top.inner("rect")
            backdrop.style, backdrop.matrix = {"fill": ground}, to_page.inverse()
            backdrop.segments = squared(page)
        self._fill(self._root, top)
        self._transform(top)
        top.matrix = top.matrix.then(to_page)

    def definition(self, name: str) -> Node | None:
        """The element with this id, styled by where it stands in the file."""
        if name not in self._definitions:
            line, self._definitions[name] = self.line, None
            if (element := self._ids.get(name)) is not None:
                above = self.top
                for ancestor in reversed(list(element.iterancestors())[:-1]):
                    above = self._styled(ancestor, above)
                self._definitions[name] = self._defined(element, above)
            self.line = line
        return self._definitions[name]

    def define(self, node: Node) -> str:
        """A url() that names it."""
        self._definitions[name := f"<{len(self._definitions)}>"] = node
        return f"url(#{name})"

    def _defined(self, element: Element, above: Node) -> Node | None:
        if (tag := tag_of(element)) in DRAWN:
            return self._drawable(element, above)
        node = self._styled(element, above)
        if tag in (*GRADIENTS, "filter") or tag.startswith("fe"):
            parts = (part for part in element if tag_of(part).startswith(("stop", "fe")))
            node.children = [child for part in parts if (child := self._defined(part, node))]
        elif tag in ("pattern", "clipPath", "mask", "marker"):
            node.matrix = values.transform(node.own.get("transform", ""))
            self._fill(element, node)
        if tag in (*GRADIENTS, "pattern", "filter") and node.link.startswith("#"):
            kin = GRADIENTS if tag in GRADIENTS else (tag,)
            if (model := self.definition(node.link[1:])) and model.tag in kin:
                shared = {k: v for k, v in model.own.items() if model.tag == tag or k in _OF_ANY}
                node.own, node.children = shared | node.own, node.children or model.children
        return node

    def _styled(self, element: Element, above: Node) -> Node:
        self.line = element.sourceline or self.line
        own, style = self._cascade.declared(element, above.style), dict(above.style)
        for name, value in list(own.items()):
            if value in _WIDE or (name == "color" and value.lower() == "currentcolor"):
                del own[name]
                if value == "initial":
                    style.pop(name, None)
                elif name not in INHERITED and name in above.own:
                    own[name] = above.own[name]
            elif name in INHERITED or name.startswith("--"):
                style[name] = style.get(value, value) if value in _CONTEXT else value
        em = values.font_size(own["font-size"], above.em) if "font-size" in own else above.em
        return Node(tag_of(element), own, style, em, above.view, self.line)

    def _drawable(self, element: Element, above: Node) -> Node | None:
        node = self._styled(element, above)
        tag = node.tag
        if node.own.get("display") == "none" or not _passes(element):
            return None
        if tag in SHAPES:
            node.segments = shape_outline(tag, node.own, node.length, self.warn)
        elif tag == "text":
            self._spans(element, node)
        elif tag == "use":
            self._use(element, node)
        elif tag == "svg":
            self._viewport(element, node, node)
        elif tag != "image":
            node.tag = "g"
            self._fill(element, node, only_first=tag == "switch")
        self.count(node)
        if "transform" in node.own:
            self._transform(node)
        return node

    def _fill(self, element: Element, node: Node, only_first: bool = False) -> None:
        for part in element:
            if (tag := tag_of(part)) in UNDRAWN or part.tag != self._space + tag:
                continue  # a definition, or an editor's own notes
            if only_first and not (tag in DRAWN and _passes(part)):
                continue
            if tag in DRAWN:
                node.children += filter(None, [self._drawable(part, node)])
            elif tag == "flowRoot" and not "".join(part.itertext()).strip():
                continue  # a stray click with Inkscape's text tool
            elif self._styled(part, node).own.get("display") != "none":
                self.warn(ADVICE.get(tag, f"<{tag[:40]}> is left out. Draw it as shapes."))
            if only_first:
                return

    def _spans(self, element: Element, node: Node) -> None:
        node.text = element.text or ""
        for part in element:
            if (tag := tag_of(part)) in _SPANS:
                span = self._styled(part, node)
                if span.own.get("display") != "none":
                    node.children.append(span)
                    self._spans(part, span)
                    self.count(span)
            elif tag not in UNDRAWN:
                self.warn(f"<{tag[:40]}> is left out of a text. Use <tspan>.")
            if part.tail:
                node.inner("tspan").text = part.tail

    def _use(self, element: Element, node: Node) -> None:
        node.tag, link = "g", link_of(element)
        if link and not link.startswith("#"):
            raise InputError(
                f'<use> can only repeat a part of this file, not "{link[:80]}". '
                "Show another file with <image>."
            )
        if (target := self._ids.get(link[1:])) is None:
            self.warn(f'<use> shows nothing, since nothing here has the id "{link[1:80]}".')
            return
        if element in self._using:
            raise InputError(f'Circular <use>: "{link[:80]}" shows itself. Remove the link.')
        self._using.append(element)
        node.matrix = shift(node.length("x"), node.length("y"))
        for name, initial in (("fill", "black"), ("stroke", "none")):
            node.style[f"context-{name}"] = node.style.get(name, initial)
        if tag_of(target) in ("symbol", "svg"):
            node.children.append(shown := self._styled(target, node))
            self._viewport(target, shown, node)
        elif tag_of(target) in DRAWN:
            node.children += filter(None, [self._drawable(target, node)])
        self._using.pop()

    def _size(self, element: Element) -> int:
        """Its elements, with those that each <use> repeats."""
        if element not in self._sizes:
            self._sizes[element] = 1  # for a <use> that shows itself
            used = self._ids.get(link_of(element)[1:]) if tag_of(element) == "use" else None
            self._sizes[element] = 1 + sum(map(self._size, element if used is None else [used]))
        return self._sizes[element]

    def _viewport(self, element: Element, node: Node, user: Node) -> None:
        node.tag, x, y = "g", node.length("x"), node.length("y")
        width, height = (
            user.length(name, node.length(name, node.whole(name))) for name in ("width", "height")
        )
        if width > 0 and height > 0:
            holder, port = node.inner(), Box(x, y, x + width, y + height)
            holder.window = None if node.own.get("overflow") in ("visible", "auto") else port
            box = values.view_box(node.own.get("viewBox", "")) or Box(0, 0, width, height)
            inner = holder.inner()
            inner.matrix = fitting(box, port, node.own.get("preserveAspectRatio", ""))
            inner.view = box.width, box.height
            self._fill(element, inner)

    def _transform(self, node: Node) -> None:
        matrix = values.transform(node.own.get("transform", ""))
        if "transform-origin" in node.own or "transform-box" in node.own:
            own_box = node.own.get("transform-box", "view-box") != "view-box" and node.box()
            box = own_box or Box(0, 0, *node.view)
            words = [*node.own.get("transform-origin", "0 0").split(), "center"][:2]
            x, y = words[
                :: -1 if words[0] in ("top", "bottom") or words[1] in ("left", "right") else 1
            ]
            matrix = values.about(
                matrix,
                box.left + values.length(_ORIGINS.get(x, x), node.em, box.width),
                box.bottom + values.length(_ORIGINS.get(y, y), node.em, box.height),
            )
        node.matrix = node.matrix.then(matrix)


def _passes(element: Element) -> bool:
    """The tests that a <switch> makes, by which Illustrator hides its own data."""
    languages = element.get("systemLanguage", "en").replace(",", " ").split()
    is_english = any(language.partition("-")[0] == "en" for language in languages)
    return is_english and element.get("requiredExtensions") is None
