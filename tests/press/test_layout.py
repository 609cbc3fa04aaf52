"""What holds for any count, size, paper and mode."""

from dataclasses import replace

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.errors import InputError
from dicepress.press.imposition import impose
from dicepress.press.sheets.layout import behind, lay_out
from dicepress.press.sheets.room import require_room
from dicepress.print_options import MARGIN, PAPERS, PrintOptions
from dicepress.shapes.packing import grown, holds
from dicepress.shapes.plane import Box, bounds, disc
from support.plans import drawn_parts, plan_of
from support.projects import default_project
from support.sheets import cards, counters, loader_in

ARCH = ((0, 0), (20, 0), (20, 115), (160, 115), (160, 0), (180, 0), (180, 135), (0, 135))
WEDGE = ((0, 0), (150, 120), (120, 150))


def loose(count, outline):
    box = bounds(outline)
    return [replace(p, outline=outline) for p in cards(count, (box.width, box.height), grid=False)]


lengths = st.integers(80, 1200).map(lambda tenths: tenths / 10)
runs = st.one_of(
    st.builds(cards, st.integers(1, 20), st.tuples(lengths, lengths), st.booleans(), st.booleans()),
    st.builds(counters, st.integers(1, 30), st.sampled_from([10, 25.4, 60]), st.booleans()),
    st.builds(loose, st.integers(1, 7), st.sampled_from([disc(92, (46, 46)), ARCH, WEDGE])),
    st.builds(cards, st.just(1), st.just((175, 240)), st.just(False), st.just(False)),
)
piece_lists = st.lists(runs, min_size=1, max_size=4).map(
    lambda lists: [replace(p, id=f"{n}-{p.id}") for n, run in enumerate(lists) for p in run]
)
printings = st.builds(
    PrintOptions,
    paper=st.sampled_from(list(PAPERS)),
    sides=st.sampled_from(["fold", "duplex", "manual"]),
    offset=st.sampled_from([(0, 0), (1.5, -2), (-4, 4)]),
    bleed=st.sampled_from([0, 0.5, 3]),
)
seeded = settings(max_examples=60, derandomize=True, database=None, deadline=None)


@seeded
@given(piece_lists, printings)
def test_every_side_prints_once_inside_the_margins_and_clear_of_the_rest(pieces, options):
    sheets = impose(pieces, "Part", loader_in(), options)
    sides = sorted((p.piece.id, p.side) for sheet in sheets for p in sheet.placements)
    wanted = [(p.id, "front") for p in pieces] + [(p.id, "back") for p in pieces if p.back]
    assert sides == sorted(wanted)
    for sheet in (sheet for sheet in sheets if not sheet.blank):
        dx, dy = options.offset if sheet.side == "back" else (0, 0)
        printable = grown(Box(dx, dy, options.page[0] + dx, options.page[1] + dy), -MARGIN)
        boxes = [grown(bounds(p.outline), options.bleed - 1e-4) for p in sheet.placements]
        assert all(holds(printable, box) for box in boxes)
        shapes = [shapely.Polygon(p.outline).buffer(options.bleed - 0.01) for p in sheet.placements]
        touching = shapely.STRtree(shapes).query(shapes, "intersects")
        assert (touching[0] == touching[1]).all()
        for matrix in (p.matrix for p in sheet.placements):  # neither scaled nor mirrored
            assert matrix.a * matrix.d - matrix.b * matrix.c == pytest.approx(1)


@seeded
@given(piece_lists, printings)
def test_backs_meet_fronts(pieces, options):
    if options.sides == "fold":
        batches = [b for layout in lay_out(pieces, options) for b in layout.batches if b.block.axis]
        pairs = [
            (f, behind(f, b.block.mirror), b.block.mirror.point) for b in batches for f in b.fronts
        ]
    else:
        sheets = impose(pieces, "Part", loader_in(), options)
        fronts, backs = ([s for s in sheets if s.side == side] for side in ("front", "back"))
        dx, dy = options.offset

        def through(point):
            return options.page[0] - point[0] + dx, point[1] + dy

        pairs = [
            (front, back, through)
            for one, other in zip(fronts, backs, strict=True)
            for front in one.placements
            for back in other.placements
            if front.piece is back.piece
        ]
    assert len(pairs) == sum(piece.back is not None for piece in pieces)
    for front, back, across in pairs:
        width = bounds(front.piece.outline).width
        for x, y in front.piece.outline[:4]:
            expected = across(front.matrix.point((x, y)))
            assert back.matrix.point((width - x, y)) == pytest.approx(expected, abs=0.05)


@seeded
@given(st.tuples(st.integers(5, 330), st.integers(5, 330)), st.booleans(), printings)
def test_any_size_is_either_clear_of_the_legend_or_refused_with_its_size(size, backs, options):
    pieces = cards(1, size, backs, grid=False)
    try:
        require_room(pieces, options)
    except InputError as error:
        assert f"{size[0]} × {size[1]} mm" in str(error)
        assert backs or options.bleed or min(size) > 190 or max(size) > 259
    else:
        (layout,) = lay_out(pieces, options)
        assert not shapely.box(*layout.batches[0].block.box).intersects(
            shapely.box(*layout.frame.strip)
        )


def test_a_slanting_piece_is_stood_on_its_edge_to_save_card():
    strip = ((0, 10), (10, 0), (180, 170), (170, 180))
    assert len(lay_out(loose(10, strip), PrintOptions())) == 1


@pytest.mark.parametrize(("exits", "most"), [(2, 9), (3, 10), (4, 10), (5, 12), (6, 16)])
def test_the_tube_needs_no_more_card_than_plain_packing_with_no_captions(exits, most):
    project = default_project(f"branch-of-fate.exits={exits}")
    (part,) = drawn_parts(plan_of(project, "branch-of-fate", only=["branch-of-fate"])).values()
    card = [piece for piece in part.pieces if piece.stock == "card"]
    # The limits were worked out with one layer for each ring; the kit prints two.
    one_layer = [p for p in card if not (": ring" in p.name and p.name.endswith("bottom"))]
    assert len(one_layer) == 6 + 4 * exits
    for paper in PAPERS:
        assert len(lay_out(one_layer, PrintOptions(paper))) <= most
        assert len(lay_out(card, PrintOptions(paper))) <= most + 1
