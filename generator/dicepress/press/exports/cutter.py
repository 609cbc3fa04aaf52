"""Sheets for laser and craft cutters: cuts and scores at true size, where the PDF has them."""

from collections.abc import Iterator, Sequence
from io import StringIO
from typing import Any

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import channels
from dicepress.press.drawing import trace
from dicepress.press.exports.exported import Exported
from dicepress.press.exports.svg_writer import SvgWriter, path_data
from dicepress.press.inks import Inker
from dicepress.press.piece import Sheet
from dicepress.press.sheets.layout import box_of
from dicepress.press.sheets.marks import art_of
from dicepress.progress import tracked
from dicepress.shapes.plane import Matrix, Polygon
from dicepress.templating.colour_names import parse_colour

HAIRLINE = 0.025  # millimetres; laser drivers take a wider line for engraving

Pens = dict[str, str]  # each layer's colour
Stroke = tuple[Polygon, bool]  # its points, and whether it is closed


def chosen_pens(cut: str | None, score: str | None) -> Pens:
    """Takes CSS colour names, not the theme's: a cutter's driver needs pure red."""

    def pen(name: str, option: str) -> str:
        if colour := parse_colour(name) or parse_colour(f"#{name}"):
            return colour
        raise InputError(
            f'"{name}" is not a colour. Give a name such as red, or "#ff0000".', option
        )

    return {
        "cut": pen(cut or "red", "--cut-colour"),
        "score": pen(score or "blue", "--score-colour"),
    }


def toolpaths(sheet: Sheet) -> dict[str, list[Stroke]]:
    """Strokes by layer, in cutting order: a piece that has been cut free may shift."""
    scores, inner, outer = [], [], []
    for placement in sheet.placements:
        piece, matrix = placement.piece, placement.matrix
        if placement.side == "back":
            matrix = Matrix(a=-1, e=box_of(piece.outline).width).then(matrix)
        scores += [(matrix.points((fold.start, fold.end)), False) for fold in piece.folds]
        inner += [(matrix.points(hole), True) for hole in piece.holes]
        outer.append((placement.outline, True))
    return {"score": scores, "cut": inner + outer}


def svg_sheets(
    sheets: Sequence[Sheet], title: str, loader: ArtLoader, pens: Pens, bleed: float, art: bool
) -> Iterator[Exported]:
    inker = Inker(loader.ink)
    for stem, sheet in _numbered(sheets, backs=art):
        writer = SvgWriter(loader.fonts, sheet.drawing.width, sheet.drawing.height)
        if art:
            writer.art_layer("art", (inker(art_of(each, bleed)) for each in sheet.placements))
        for layer, strokes in toolpaths(sheet).items():
            # Each path has its own colour and no transform: cutters' software inherits little.
            pen = f'fill="none" stroke="{pens[layer]}" stroke-width="{HAIRLINE}"'
            shapes = (trace(writer.upright.points(line), closed=closed) for line, closed in strokes)
            writer.layer(layer, (f'<path d="{path_data(shape)}" {pen}/>' for shape in shapes))
        yield Exported(f"{stem}.svg", writer.document(title), _about(sheet))


def dxf_sheets(sheets: Sequence[Sheet], pens: Pens) -> Iterator[Exported]:
    import ezdxf
    from ezdxf import units
    from ezdxf.filemanagement import new

    options: Any = ezdxf.options  # type: ignore[attr-defined]
    options.write_fixed_meta_data_for_testing = True  # omits the time and random ids
    for stem, sheet in _numbered(sheets, backs=False):
        document = new("R2000", units=units.MM)  # the oldest version that states its units
        space = document.modelspace()
        space.dxf.limmax = page = sheet.drawing.width, sheet.drawing.height
        space.reset_extents((0, 0), page)  # a viewer opens on these
        for layer, strokes in toolpaths(sheet).items():
            colour = _nearest_index(pens[layer])
            document.layers.add(layer.upper(), color=colour)
            for line, closed in strokes:
                points = [(round(x, 4), round(y, 4)) for x, y in line]
                style = {"layer": layer.upper(), "color": colour}
                if closed:
                    space.add_lwpolyline(points, close=True, dxfattribs=style)
                else:
                    space.add_line(points[0], points[1], dxfattribs=style)
        text = StringIO()
        document.write(text)
        yield Exported(f"{stem}.dxf", text.getvalue().encode("ascii"), _about(sheet))


def _nearest_index(colour: str) -> int:
    """This version of DXF has a fixed palette, in which 7 serves for black and for white."""
    from ezdxf.colors import aci2rgb

    def distance(index: int) -> float:
        levels = (0, 0, 0) if index == 7 else aci2rgb(index)
        return sum((a - 255 * b) ** 2 for a, b in zip(levels, channels(colour), strict=True))

    return min(range(1, 256), key=distance)


def _numbered(sheets: Sequence[Sheet], backs: bool) -> Iterator[tuple[str, Sheet]]:
    """A back takes the number of its front; a cut goes through both."""
    for side in ("front", "back") if backs else ("front",):
        own = [sheet for sheet in sheets if sheet.side == side]
        for number, sheet in enumerate(tracked(own, "Exporting the sheets"), 1):
            if sheet.placements:
                yield f"sheet-{number:0{len(str(len(own)))}}" + "-back" * (side == "back"), sheet


def _about(sheet: Sheet) -> dict[str, object]:
    return {
        "millimetres": [sheet.drawing.width, sheet.drawing.height],
        "stock": sheet.stock,
        "pieces": list(dict.fromkeys(placement.piece.id for placement in sheet.placements)),
    }
