"""Converts a picture from its ICC colour profile to sRGB, which is what our PDFs hold."""

from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import Any

from PIL import Image

_UNSEEN = 2  # levels in 255


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The same object if it is sRGB already. Raises ValueError for a profile that is no use."""
    if not profile:
        return image.convert("RGB") if image.mode == "CMYK" else image
    if profile[16:20] == b"GRAY" and not _is_grey(image):  # left over from an earlier version
        raise ValueError
    mode = "L" if profile[16:20] == b"GRAY" else "CMYK" if image.mode == "CMYK" else "RGB"
    if (transform := _transform(profile, mode)) is None:
        return image
    converted: Image.Image = transform.apply(image.convert(mode))
    if image.mode == "RGBA":
        converted.putalpha(image.getchannel("A"))
    return converted.convert("L") if image.mode == "L" else converted


def _is_grey(image: Image.Image) -> bool:
    if image.mode in ("L", "CMYK"):
        return image.mode == "L"
    red, green, blue = (image.getchannel(band).tobytes() for band in "RGB")
    return red == green == blue


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> Any:
    from PIL import ImageCms  # few decks need it

    try:
        transform = ImageCms.buildTransform(
            ImageCms.ImageCmsProfile(BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except (OSError, ImageCms.PyCMSError) as error:
        raise ValueError from error
    if mode != "RGB":
        return transform
    # Most profiles are some maker's sRGB, under any name. Those files are kept as they are.
    levels = bytes(level for colour in product((40, 128, 220), repeat=3) for level in colour)
    after = transform.apply(Image.frombytes("RGB", (27, 1), levels)).tobytes()
    alike = all(abs(old - new) <= _UNSEEN for old, new in zip(levels, after, strict=True))
    return None if alike else transform
