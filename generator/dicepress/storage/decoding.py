"""Text from bytes, however an editor saved them."""

import codecs
import logging
import unicodedata

from dicepress.errors import InputError

_BOMS = (  # UTF-32's little-endian mark starts with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ADVICE = "Save it as plain text, in UTF-8."


def decode(data: bytes, place: str) -> str:
    """The text, with composed accents and `\\n` line ends."""
    text = _characters(data, place).lstrip("\ufeff").removesuffix("\x1a")
    if text.startswith("{\\rtf"):
        raise InputError(
            "this is rich text (RTF). In TextEdit, choose Format > Make Plain Text and save again.",
            place,
        )
    if "\0" in text:
        raise InputError(f"this is not a text file. {_ADVICE}", place)
    for line_end in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return unicodedata.normalize("NFC", text)


def _characters(data: bytes, place: str) -> str:
    encoding = wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or b"\0" in data:
            raise InputError(f"this is damaged, or not a text file. {_ADVICE}", place) from None
        line = data.count(b"\n", 0, error.start) + 1
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        raise InputError(f"this line is not UTF-8. {_ADVICE}", f"{place}:{line}") from None
    logging.getLogger(__name__).warning(
        "%s:%d: this is not UTF-8, so it was read as Western Windows text (cp1252). "
        "If letters look wrong, save it as UTF-8.",
        place,
        line,
    )
    return text


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, if the bytes are in either."""
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    # Without a byte-order mark, UTF-16 shows as a zero byte in each ASCII character.
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) / 10 + 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
