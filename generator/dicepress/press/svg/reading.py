"""An SVG file as a Drawing. svglib reads structure and shapes; text and links are read here."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from dicepress.errors import InputError
from dicepress.press.drawing import PT, Drawing
from dicepress.press.fonts import Fonts
from dicepress.press.svg.curved import letters_along
from dicepress.press.svg.document import GRADIENTS, Element, Locate, link_of, tag_of
from dicepress.press.svg.lettering import text_runs
from dicepress.press.svg.libraries import shapes, svglib
from dicepress.press.svg.path_data import plain_outline
from dicepress.press.svg.styles import Styles
from dicepress.press.svg.vectors import FARTHEST, Converted, check_numbers, items_of, placed_picture
from dicepress.shapes.plane import Box, scale

PX = 25.4 / 96
MISTAKES = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)
_SPECIAL = frozenset(("id", "clip-path", "display"))  # attributes that need all of renderNode


@dataclass(eq=False)
class Reading:
    """The inputs of one conversion, and its warnings."""

    fonts: Fonts
    locate: Locate
    follow: Callable[[str, str], Drawing]  # (link, place) to the picture that it names
    warnings: dict[str, int] = field(default_factory=dict)  # each with its first line
    line: int = 1  # of the current element

    @property
    def place(self) -> str:
        return self.locate(self.line)

    def warn(self, message: str) -> None:
        self.warnings.setdefault(message, self.line)

    def filter(self, record: logging.LogRecord) -> bool:
        """Captures svglib's log. Its errors mean lost art, so they stop the build."""
        if record.levelno >= logging.ERROR:
            cause = record.getMessage().partition(", skipping")[0]
            raise InputError(f"this SVG cannot be drawn: {cause}. Simplify it.", self.place)
        if record.levelno >= logging.WARNING:
            self.warn(record.getMessage())
        return False


def drawing_of(root: Element, reading: Reading) -> Drawing:
    """Changes the tree that it is given."""
    svglib.logger.addFilter(reading)
    try:
        art = _Renderer(root, reading).render(root)
        items = tuple(items_of(art.contents[0], scale(PT), reading.fonts))
        check_numbers(items)
    except InputError as error:  # finding a template's line is slow, so only errors do it
        raise InputError(error.problem, error.place or reading.place) from error
    except RecursionError as error:
        raise InputError("this SVG is nested too deeply. Ungroup it.", reading.place) from error
    except MISTAKES as error:
        raise InputError(
            f"this SVG cannot be drawn ({error}). Check the values here.", reading.place
        ) from error
    finally:
        svglib.logger.removeFilter(reading)
    if not (0 < art.width < FARTHEST and 0 < art.height < FARTHEST):
        raise InputError(
            'this SVG has no size. Give <svg> a viewBox, or a width and height such as "63.5mm".',
            reading.locate(root.sourceline or 1),
        )
    return Drawing(round(art.width * PT, 6), round(art.height * PT, 6), items)


class _Renderer(svglib.SvgRenderer):
    def __init__(self, root: Element, reading: Reading) -> None:
        super().__init__("")
        self._reading = reading
        self.attrConverter: Any = Styles(root)
        self.shape_converter = _Shapes(self.attrConverter, reading)
        self.shape_converter.definitions = self.definitions
        _define_first(root)
        self._has_defs = next(root.iter("{*}defs"), None) is not None

    def _add_style_rules(self, node: Any) -> None:
        """Private in svglib, which walks the whole tree here for <style>, and next for <defs>."""
        if self.attrConverter.has_stylesheet:
            super()._add_style_rules(node)
        elif not self._has_defs:
            node.iter_subtree = tuple

    def print_unused_attributes(self, node: Any) -> None:
        """Only for debugging, yet a fifth of svglib's time."""

    def renderNode(self, node: Any, parent: Any = None) -> None:
        element = node.etree_element
        self._reading.line = element.sourceline or self._reading.line
        if (tag := tag_of(element)) in ("path", "text", "g") and parent and not self.gradient_defs:
            # Most elements need none of svglib's checks for gradients, clips and visibility.
            style = self.attrConverter.inherited(node)
            if "visibility" not in style and _SPECIAL.isdisjoint(element.keys()):
                if shape := self._plain(tag, node):
                    parent.contents.append(shape)
                return
        super().renderNode(node, parent)

    def _plain(self, tag: str, node: Any) -> Any:
        if tag == "g":
            return self.renderG(node)
        if node.etree_element.get("transform"):
            return self.shape_converter.convertShape(tag, node)
        converter = self.shape_converter
        return converter.convertPath(node) if tag == "path" else converter.convertText(node)

    def xlink_href_target(self, node: Any, group: Any = None) -> Any:
        link = link_of(node.etree_element)
        if tag_of(node.etree_element) == "image":
            node.picture = self._reading.follow(link, self._reading.place) if link else None
            return node.picture
        if not link.startswith("#"):
            raise InputError(
                f'<use> can only repeat a part of this file, not "{link[:80]}". '
                "Show another file with <image>.",
                self._reading.place,
            )
        return super().xlink_href_target(node, group)


class _Shapes(svglib.Svg2RlgShapeConverter):
    def __init__(self, styles: Styles, reading: Reading) -> None:
        super().__init__("", styles)
        self._styles, self._reading = styles, reading

    @classmethod
    @cache
    def get_handled_shapes(cls) -> Any:
        """svglib would search the class for them once for each picture."""
        return super().get_handled_shapes()

    def applyStyleOnShape(self, shape: Any, node: Any, only_explicit: bool = False) -> None:
        shape.paint, shape.fillColor = self._styles.paint(node), None

    def convertPath(self, node: Any) -> Any:
        outline = _outline(node.etree_element.get("d", ""))
        if outline is None:
            return super().convertPath(node)  # which says what is wrong
        path = shapes.Path(list(outline.points), list(outline.operators))
        self.applyStyleOnShape(path, node)
        return path

    def _build_text_path_sampler(self, target: Any) -> Any:
        """Private in svglib. It needs the Group that svglib's own convertPath returns."""
        return _Unstyled("")._build_text_path_sampler(target)

    def convertPolyline(self, node: Any) -> Any:
        points = self._read_points(node)  # private in svglib
        if len(points) < 4:
            return None
        line = shapes.PolyLine(points[: len(points) // 2 * 2])
        self.applyStyleOnShape(line, node)
        return line

    def convertText(self, node: Any) -> Any:
        reading = self._reading
        runs = text_runs(node, self._styles, reading.fonts, reading.warn)
        x, y = runs[0][:2] if runs else (0, 0)
        text = Converted(Box(x, y, x, y), runs)
        if not len(node.etree_element):
            return text
        curved = (c for c in node.iter_children() if tag_of(c.etree_element) == "textPath")
        return shapes.Group(text, *(self._on_path(child) for child in curved))

    def _on_path(self, node: Any) -> Any:
        link = link_of(node.etree_element)
        target = self.definitions.get(link[1:]) if link.startswith("#") else None
        if target is None or tag_of(target.etree_element) != "path":
            self._reading.warn(f'text is left out: "{link[:80]}" is not a <path> in this file.')
            return shapes.Group()
        path = self._text_path_sampler(link[1:], target)  # private in svglib
        return letters_along(path, node, self._styles, self._reading.fonts, self._reading.warn)

    def convertImage(self, node: Any) -> Any:
        art = node.picture
        x, y, width, height = self.convert_length_attrs(node, "x", "y", "width", "height")
        if not width:
            width = height * art.width / art.height if height else art.width / PX
        box = Box(x, y, x + width, y + (height or width * art.height / art.width))
        return Converted(
            box, art=placed_picture(art, box, node.getAttribute("preserveAspectRatio"))
        )


class _Unstyled(svglib.Svg2RlgShapeConverter):
    def applyStyleOnShape(self, shape: Any, node: Any, only_explicit: bool = False) -> None:
        shape.fillColor = None


@lru_cache(maxsize=4096)
def _outline(data: str) -> Any:
    """Templates repeat the same path data in many colours, so each is parsed once."""
    if plain := plain_outline(data):
        return plain
    if data.lstrip()[:1] not in ("M", "m"):
        return None
    node: Any = {"d": data}
    group: Any = _Unstyled("").convertPath(node)
    return group and group.contents[0]


def _define_first(root: Element) -> None:
    """Moves clip paths and gradients to a first <defs>: svglib resolves no forward reference."""
    loose = list(root.iter(*GRADIENTS, "{*}clipPath"))
    if loose:
        definitions = root.makeelement(root.tag.removesuffix("svg") + "defs")
        definitions.extend(loose)
        root.insert(0, definitions)
