"""Bitmap files: their formats, their colour profiles, and how many pixels are kept."""

import struct
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms
from pypdf import PdfReader

from dicepress.errors import InputError
from dicepress.press.colours import channels
from dicepress.press.drawing import Drawing
from dicepress.press.pictures import Window, read_picture
from dicepress.press.svg.placing import placed, window_for
from dicepress.shapes.plane import Box
from support.decks import printed
from support.pdfs import colour_at, pdf_of_drawing, pixels
from support.sheets import loader_in

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
WHITE_POINT = 0.9642, 1, 0.8249


def fixed(*numbers):
    return struct.pack(f">{len(numbers)}i", *(round(65536 * number) for number in numbers))


def profile(space, connection, tags):
    """An ICC version 2 profile."""
    at, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += name + struct.pack(">II", at + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack(">I4xI", at + len(body), 0x02100000) + b"scnr" + space + connection
    header = (header + bytes(12) + b"acsp").ljust(68, b"\0") + fixed(*WHITE_POINT)
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def gamma(power):
    return b"curv" + struct.pack(">4xIH", 1, round(256 * power))


PRIMARIES = {  # Adobe RGB's
    b"rXYZ": (0.60974, 0.31111, 0.01947),
    b"gXYZ": (0.20528, 0.62567, 0.06087),
    b"bXYZ": (0.14919, 0.06322, 0.74457),
}
ADOBE = profile(
    b"RGB ",
    b"XYZ ",
    {name: b"XYZ " + bytes(4) + fixed(*xyz) for name, xyz in PRIMARIES.items()}
    | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), gamma(2.2)),
)
LINEAR_GREY = profile(b"GRAY", b"XYZ ", {b"kTRC": gamma(1)})


def press_profile():
    """A press whose cyan is a middle grey, unlike any formula's."""
    lights = [0 if k else 128 if c else 255 for c, _, _, k in product((0, 1), repeat=4)]
    table = bytes(level for light in lights for level in (light, 128, 128))
    head = b"mft1" + bytes(4) + bytes((4, 3, 2, 0)) + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    ramp = bytes(range(256))
    return profile(b"CMYK", b"Lab ", {b"A2B0": head + ramp * 4 + table + ramp * 3})


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def middle_of(data, window=Window(99, 99)):  # noqa: B008
    art = read_picture(data, "a", None, window)
    pdf = pdf_of_drawing(Drawing(20, 20, (placed(art, Box(0, 0, 20, 20)),)), loader_in())
    return [255 * level for level in channels(colour_at(pdf, 10, 10))]


@pytest.mark.parametrize("window", [Window(99, 99), Window(1, 1)], ids=["whole", "scaled"])
@pytest.mark.parametrize(
    ("mode", "colour", "kind", "icc", "expected"),
    [
        ("RGB", (60, 160, 60), "JPEG", ADOBE, (0, 161, 48)),
        ("RGB", (60, 160, 60), "WEBP", ADOBE, (0, 161, 48)),
        ("RGBA", (60, 160, 60, 128), "PNG", ADOBE, (127, 208, 151)),
        ("L", 128, "PNG", LINEAR_GREY, (188, 188, 188)),
        ("CMYK", (255, 0, 0, 0), "JPEG", press_profile(), (119, 119, 119)),
        ("CMYK", (255, 0, 0, 0), "JPEG", None, (0, 255, 255)),
        ("RGBA", (255, 0, 0, 128), "WEBP", None, (255, 127, 127)),
        ("RGB", (255, 0, 0), "GIF", None, (255, 0, 0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_prints_in_srgb(mode, colour, kind, icc, expected, window):
    data = saved(Image.new(mode, (64, 64), colour), kind, icc_profile=icc)
    assert middle_of(data, window) == pytest.approx(expected, abs=4)


def test_a_jpeg_that_is_srgb_already_is_not_saved_again():
    data = saved(Image.new("RGB", (64, 64), "teal"), "JPEG", icc_profile=SRGB)
    assert read_picture(data, "a", None).items[0].data == data


def test_a_damaged_profile_and_an_animation_are_warned_of(caplog):
    red, blue = (Image.new("RGB", (9, 9), colour) for colour in ("red", "blue"))
    for data in (
        saved(red, "PNG", icc_profile=ADOBE[:140]),
        saved(red, "GIF", save_all=True, append_images=[blue]),
    ):
        assert middle_of(data) == [255, 0, 0]
    assert ["profile" in caplog.messages[0], "first frame" in caplog.messages[1]] == [True, True]


QUARTERS = Image.fromarray(np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [0, 0, 0]]]))
PHOTO = QUARTERS.resize((600, 400), Image.Resampling.BILINEAR)


@given(
    sides=st.tuples(st.integers(5, 20), st.integers(5, 20)),
    ratio=st.sampled_from(["meet", "none", "slice", "xMinYMin slice", "xMaxYMax slice"]),
    turn=st.sampled_from([1, 6]),
)
def test_a_window_shows_the_same_from_only_the_pixels_that_it_needs(sides, ratio, turn):
    exif = Image.Exif()
    exif[0x0112] = turn
    data, box = saved(PHOTO, "JPEG", exif=exif), Box(0, 0, *sides)
    whole, scaled = (
        pdf_of_drawing(
            Drawing(*sides, (placed(read_picture(data, "a", None, window), box, ratio),)),
            loader_in(),
        )
        for window in (Window(999, 999), window_for(*sides, ratio))
    )
    assert abs(pixels(whole).astype(int) - pixels(scaled)).mean() < 6
    if "slice" in ratio:
        size = PdfReader(BytesIO(scaled)).pages[0].images[0].image.size
        assert size == pytest.approx([side / 25.4 * 300 for side in sides], abs=1)


def test_a_photograph_saved_as_png_is_stored_small_and_flat_art_stays_exact():
    noise = np.random.default_rng(1).integers(0, 255, (800, 800, 3), np.uint8)
    arts = [
        read_picture(saved(image, "PNG"), "a", None, Window(40, 40))
        for image in (Image.fromarray(noise), QUARTERS.resize((800, 800), Image.Resampling.NEAREST))
    ]
    assert [Image.open(BytesIO(art.items[0].data)).format for art in arts] == ["JPEG", "PNG"]


def test_a_cell_may_name_a_webp_or_a_gif_with_or_without_its_ending(tmp_path):
    files = {"art/a.webp": saved(PHOTO, "WEBP"), "b.gif": saved(PHOTO, "GIF")}
    pdf = printed(tmp_path, "name,image,back\nA,art/a,b.gif\n", "--sides", "duplex", files=files)
    assert [bool(page.images) for page in PdfReader(BytesIO(pdf)).pages] == [True, True]


@pytest.mark.parametrize(
    ("mode", "colour", "icc", "expected", "words"),
    [
        ("RGB", (200, 0, 0), LINEAR_GREY, (200, 0, 0), "another kind of picture"),
        ("RGB", (128, 128, 128), LINEAR_GREY, (188, 188, 188), None),
        ("CMYK", (255, 0, 0, 0), None, (0, 255, 255), "CMYK with no colour profile"),
    ],
    ids=["colour", "grey", "cmyk"],
)
def test_a_profile_that_does_not_suit_is_warned_of(mode, colour, icc, expected, words, caplog):
    data = saved(Image.new(mode, (9, 9), colour), "JPEG", icc_profile=icc)
    assert middle_of(data) == pytest.approx(expected, abs=4)
    assert words in caplog.text if words else not caplog.text


@pytest.mark.parametrize("kind", ["TIFF", "BMP"])
def test_a_sound_file_of_another_format_is_not_called_damaged(kind):
    with pytest.raises(InputError, match=f"is in the {kind} format. Save it as PNG"):
        read_picture(saved(Image.new("RGB", (9, 9)), kind), "a", None)


@pytest.mark.filterwarnings("error")
def test_a_photo_with_damaged_camera_notes_is_still_turned_upright():
    turn, text_as_fraction, lost = (274, 3, 1, 6), (282, 2, 4, 0x616263), (305, 2, 99, 9999)
    entries = b"".join(struct.pack("<HHII", *each) for each in (turn, text_as_fraction, lost))
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 3) + entries + bytes(4)
    drawing = read_picture(saved(Image.new("RGB", (16, 8)), "JPEG", exif=exif), "a", None)
    assert Image.open(BytesIO(drawing.items[0].data)).size == (8, 16)
