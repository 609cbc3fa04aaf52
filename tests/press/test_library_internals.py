"""The private names and undocumented behaviour of libraries that the press relies on.

A failure here means that a new version has changed one of them.
"""

import zlib
from io import BytesIO, StringIO

import pytest
from fontTools.ttLib import TTFont
from jinja2.compiler import CodeGenerator

from dicepress.press.typeface import encoded
from dicepress.storage.files import Files
from dicepress.templating.compiler import AccountingGenerator
from dicepress.templating.templates import Templates
from support.projects import write_files
from support.sheets import loader_in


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
    assert hasattr(CodeGenerator, name) == (name not in ("_charged", "_filled", "goes_on"))


def test_jinja_still_runs_inheritance_and_captured_output(tmp_path):
    parent = "<{% block a %}no{% endblock %}>{% set kept %}{{ x }}{% endset %}{{ kept }}"
    templates = Templates(Files(write_files(tmp_path, {"parent": parent})))
    child = "{% if x %}{% extends 'parent' %}{% endif %}lost{% block a %}{{ x }}{% endblock %}"
    assert templates.render_string(child, {"x": "&"}, "here", "svg") == "<&amp;>&amp;"
    assert templates.render_string(child, {"x": ""}, "here", "svg") == "lost"
