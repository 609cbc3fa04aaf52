"""The private names and undocumented behaviour of libraries that the press relies on.

A failure here means that a new version has changed one of them.
"""

import subprocess
import sys
import zlib
from inspect import signature
from io import BytesIO, StringIO

import pytest
from fontTools.ttLib import TTFont
from jinja2.compiler import CodeGenerator
from lxml import etree

from dicepress.press.svg import reading
from dicepress.press.svg.libraries import shapes, svglib
from dicepress.press.svg.styles import Styles
from dicepress.press.typeface import encoded
from dicepress.storage.files import Files
from dicepress.templating.compiler import AccountingGenerator
from dicepress.templating.templates import Templates
from support.projects import write_files
from support.sheets import loader_in

STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'


def parsed(body):
    return etree.fromstring(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{body}</svg>'
    )


def leaves(shape):
    if isinstance(shape, shapes.Group):
        return [leaf for inner in shape.contents for leaf in leaves(inner)]
    return [shape]


def converted(body):
    return reading.drawing_of(parsed(body), reading.Reading(loader_in().fonts, str, None))


@pytest.mark.parametrize(
    ("owner", "name", "body"),
    [
        (reading._Renderer, "_add_style_rules", ""),
        (reading._Renderer, "print_unused_attributes", '<rect width="1" height="1"/>'),
        (Styles, "_applyStyleRules", '<g id="a"/>'),
        (
            reading._Shapes,
            "_build_text_path_sampler",
            '<path id="p" d="M0 9h30"/><text><textPath href="#p">a</textPath></text>',
        ),
    ],
)
def test_svglib_still_calls_the_methods_that_are_overridden(owner, name, body, monkeypatch):
    ours, callers = getattr(owner, name), []
    assert len(signature(getattr(owner.__base__, name)).parameters) == 2

    def spy(self, node):
        callers.append(sys._getframe(1).f_globals["__name__"])
        return ours(self, node)

    monkeypatch.setattr(owner, name, spy)
    converted(body)
    assert "svglib.svglib" in callers


def test_svglib_copies_css_into_attributes_and_substitutes_variables():
    root = svglib.NodeTracker.from_xml_root(parsed('<g style="--ink:red;fill:var(--ink)"/>'))
    (node,) = root.iter_children()
    converter = svglib.Svg2RlgAttributeConverter()
    converter._applyStyleRules(node)
    assert converter._substitute_var(node, node.etree_element.get("fill")) == "red"


def test_svglib_gives_the_point_and_angle_at_a_distance_along_a_path():
    (node,) = svglib.NodeTracker.from_xml_root(parsed('<path d="M1 2v10"/>'))
    path = svglib.Svg2RlgShapeConverter("")._text_path_sampler("p", node)
    assert (path.length, path.at(4), path.at(11)) == (10, (1, 6, 90), None)


def test_svglib_reads_points_as_a_flat_list():
    (node,) = svglib.NodeTracker.from_xml_root(parsed('<polyline points="1,2 3-4"/>'))
    assert svglib.Svg2RlgShapeConverter("")._read_points(node) == [1, 2, 3, -4]


@pytest.mark.parametrize(
    ("tag", "geometry"),
    [
        (
            "linearGradient",
            {"x1": ("_x0", 1), "y1": ("_y0", 2), "x2": ("_x1", 3), "y2": ("_y1", 4)},
        ),
        ("radialGradient", {"cx": ("_cx", 1), "cy": ("_cy", 2), "r": ("_r", 3)}),
    ],
)
def test_svglib_keeps_a_gradient_in_these_attributes(tag, geometry):
    attributes = " ".join(f'{name}="{value}"' for name, (_, value) in geometry.items())
    root = parsed(
        f'<{tag} id="g" gradientUnits="userSpaceOnUse" gradientTransform="scale(2)" {attributes}>'
        f'{STOPS}</{tag}><rect width="9" height="9" fill="url(#g)"/>'
    )
    drawn = leaves(svglib.SvgRenderer("").render(root))
    (shape,) = (each for each in drawn if isinstance(each, shapes.DirectDraw))
    assert all(getattr(shape, private) == value for private, value in geometry.values())
    assert [colour.rgb() for colour in shape._rl_colors] == [(1, 0, 0), (0, 0, 1)]
    assert shape._positions == [0, 1]
    assert tuple(shape._transform) == (2, 0, 0, 2, 0, 0)
    assert shape._clip_shape.width == 9


def test_the_shortcuts_past_svglib_change_nothing():
    body = (
        '<g fill="red" opacity=".5" font-size="3"><path d="M0 0h5v5z" transform="rotate(9)" {0}/>'
        '<text x="1" y="9" style="fill:blue" {0}>a</text></g>{1}'
    )
    assert converted(body.format("", "")).items == converted(body.format('id="a"', "<defs/>")).items


def test_reportlab_numbers_path_operators_as_expected():
    path = shapes.Path()
    path.moveTo(0, 0)
    path.lineTo(1, 1)
    path.curveTo(1, 2, 3, 4, 5, 6)
    path.closePath()
    assert path.operators == [0, 1, 2, 3]
    line = svglib.Svg2RlgShapeConverter("").shapeToPath(shapes.PolyLine([0, 0, 1, 1]))
    assert line.operators == [0, 1, 3]


@pytest.mark.parametrize(
    "use",
    [
        "from reportlab.platypus import Paragraph",
        "from reportlab.platypus import *",
        "from reportlab.platypus.paragraph import Paragraph",
        "from reportlab.platypus.tables import Table; from reportlab.platypus import Paragraph",
        "import reportlab.platypus; Paragraph = reportlab.platypus.Paragraph",
    ],
)
def test_reportlabs_page_layout_is_imported_only_for_a_script_that_uses_it(use):
    script = (
        "import sys; from dicepress.press.svg.libraries import shapes;"
        "assert 'reportlab.platypus.paragraph' not in sys.modules;"
        f"{use}; assert issubclass(shapes.Drawing, Paragraph.__base__)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_ezdxf_can_leave_out_the_time_and_random_ids(monkeypatch):
    import ezdxf

    monkeypatch.setattr(ezdxf.options, "write_fixed_meta_data_for_testing", True)
    files = StringIO(), StringIO()
    for file in files:
        ezdxf.new("R2000").write(file)
    assert files[0].getvalue() == files[1].getvalue()


def test_reportlab_subsets_a_font_by_its_map_of_characters():
    face = loader_in().fonts.face("display")
    font = TTFont(BytesIO(zlib.decompress(face.embedded(0, frozenset()).program)))
    codes = font["cmap"].tables[0].cmap
    for character in "A1’":
        ((_, _, code),) = encoded(character)
        advance = font["hmtx"][codes[code[0]]][0] / font["head"].unitsPerEm
        assert advance == pytest.approx(face.advances[character])


@pytest.mark.parametrize(
    "name", [name for name in vars(AccountingGenerator) if not name.startswith("__")]
)
def test_jinja_still_has_the_methods_that_are_overridden(name):
    assert hasattr(CodeGenerator, name) == (name not in ("_charged", "_filled"))


def test_jinja_still_runs_inheritance_and_captured_output(tmp_path):
    parent = "<{% block a %}no{% endblock %}>{% set kept %}{{ x }}{% endset %}{{ kept }}"
    templates = Templates(Files(write_files(tmp_path, {"parent": parent})))
    child = "{% if x %}{% extends 'parent' %}{% endif %}lost{% block a %}{{ x }}{% endblock %}"
    assert templates.render_string(child, {"x": "&"}, "here", "svg") == "<&amp;>&amp;"
    assert templates.render_string(child, {"x": ""}, "here", "svg") == "lost"
