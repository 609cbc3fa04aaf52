"""Low ink and grey, measured on rendered pages."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from dicepress.errors import InputError
from dicepress.press.colours import channels, contrast, from_channels
from dicepress.press.drawing import WHITE, Drawing, Gradient, Group, Path, Picture, Text, trace
from dicepress.print_options import CHOICES
from dicepress.shapes.plane import disc, rectangle, shift
from support.pdfs import colour_at, ink_used, pdf_of_drawing, pixels
from support.sheets import loader_in

NAVY = "#102060"
# Viénot, Brettel and Mollon (1999), on linear light.
COLOUR_BLINDNESS = {
    "protanopia": [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]],
    "deuteranopia": [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
}


def picture(kind):
    file = BytesIO()
    Image.new("RGBA" if kind == "PNG" else "RGB", (8, 8), "#a01010").save(file, kind)
    return Picture(file.getvalue(), 20, 20)


def own_art():
    """Art that knows nothing of inks: light marks on a dark ground, pictures and a gradient."""
    sunset = Gradient((0, 0, 60, 0), ((0, "#ff0000"), (1, "#0000ff")))
    label = Drawing(20, 10, (Text("I", (8, 1), "display", 30, WHITE),))
    return Drawing(
        60,
        80,
        (
            Path(trace(rectangle(60, 80)), NAVY),
            Path(trace(rectangle(60, 15, (0, 65))), "#800080", gradient=sunset),
            Group((picture("PNG"),), shift(5, 40)),
            Group((picture("JPEG"),), shift(35, 40)),
            Group((label,), shift(0, 20)),
            Path(trace(disc(8, (45, 25))), WHITE),
            Path(trace([(5, 10), (55, 10)], closed=False), stroke="#ffff80", width=1),
        ),
    )


def printed(ink):
    return pdf_of_drawing(own_art(), loader_in(ink))


def test_grey_has_no_colour_at_all_even_in_pictures_and_gradients():
    assert np.ptp(pixels(printed("colour")), axis=2).max() > 100
    assert np.ptp(pixels(printed("grey")), axis=2).max() == 0
    assert b"DeviceRGB" not in printed("grey")


def test_low_ink_takes_under_half_the_ink_of_art_that_knows_nothing_of_it():
    assert ink_used(printed("low")) < 0.4 * ink_used(printed("colour"))


@pytest.mark.parametrize("ink", CHOICES["ink"])
def test_light_marks_still_show_against_their_ground(ink):
    pdf = printed(ink)
    ground, letter, line = (colour_at(pdf, *at) for at in ((25, 25), (9.7, 24), (30, 10)))
    assert contrast(ground, letter) > 4.5
    assert contrast(ground, line) > 4.5
    rim = pixels(pdf, dpi=254)[550, 400:420].mean(axis=1)
    assert np.ptp(rim) > 120


@pytest.mark.parametrize("ink", CHOICES["ink"])
def test_every_theme_colour_gives_a_readable_swatch(ink):
    loader = loader_in(ink)
    for name in (*loader.theme.colours, *loader.theme.games):
        swatch = loader.swatch(name)
        assert contrast(swatch.line, WHITE) >= 4.5
        assert contrast(swatch.on, swatch.fill) >= 3


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_red_and_green_differ_in_lightness_to_colour_blind_eyes(kind):
    def seen(name):
        linear = np.array(channels(loader_in().swatch(name).fill)) ** 2.2
        return from_channels(*np.clip(COLOUR_BLINDNESS[kind] @ linear, 0, 1) ** (1 / 2.2))

    assert contrast(seen("red"), seen("green")) > 1.3


def test_red_and_green_differ_in_grey():
    assert contrast(*(loader_in("grey").swatch(name).fill for name in ("red", "green"))) > 1.7


def test_colours_are_found_by_theme_name_css_name_or_digits():
    loader = loader_in()
    assert loader.swatch(" Red ").fill == loader.theme.colours["red"]
    assert loader.swatch("teal").fill == loader.swatch("#008080").fill == "#008080"
    assert len({loader.game_swatch(f"new-game-{n}") for n in range(9)}) > 3
    with pytest.raises(InputError, match=r'^deck\.csv:2: .*Did you mean "green"'):
        loader.swatch("gren", "deck.csv:2")


def test_in_low_ink_a_wide_light_stroke_stays_light_and_gets_an_outline():
    road = Path(trace([(0, 20), (60, 20)], closed=False), stroke="#ffff80", width=10)
    art = Drawing(60, 40, (Path(trace(rectangle(60, 40)), "#103020"), road))
    pdf = pdf_of_drawing(art, loader_in("low"))
    assert colour_at(pdf, 30, 20) == "#ffff80"
    assert pixels(pdf, dpi=254)[140:160, 300].mean(axis=1).min() < 80
