"""Bytes to text: by the byte order mark, as UTF-8, or else by the likeliest code page."""

import codecs
import logging
import re
import unicodedata

from dicepress.errors import InputError
from dicepress.storage.decoding import wide_encoding

log = logging.getLogger(__name__)

# A card list is too short for statistics to tell the Latin code pages apart, but a wrong one
# mixes letters that no language uses together. Each string is one language's extra letters.
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áâãàçéêíóôõú", "àèéìòù", "åäöæøé", "éëïöüèá")
_ALPHABETS = {
    "cp1252": (*_WESTERN, "àçèéíïòóúü", "äöõüšžå"),
    "cp1250": ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "cp1254": ("çğıöşüâîû",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
    "mac-roman": _WESTERN,
}
_OTHERS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gbk", "cp949", "cp950")
_GARBLED = re.compile("Ã[\xa1-\xbf]|â€.")  # é and ’ become Ã© and â€™
_WITHIN_WORDS = "’–—…·\xa0\xad×"


def decode(data: bytes, file: str, encoding: str | None = None) -> str:
    text = _text(data, file, encoding)
    if garbled := _GARBLED.search(text):
        log.warning(
            '%s, line %d: "%s" looks like UTF-8 that was once opened as another encoding and saved '
            "so. It is printed as it stands: export the table again, or mend the cells.",
            *(file, text.count("\n", 0, garbled.start()) + 1, garbled.group()),
        )
    return text


def _text(data: bytes, file: str, encoding: str | None) -> str:
    marked = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else wide_encoding(data)
    if certain := encoding or marked:
        return _decoded(data, certain, file)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    if len(re.findall("[^\x00-\x7f\ufffd]", lenient)) >= 2 * broken:
        return _decoded(data, "utf-8", file)  # mostly UTF-8, so name the line that is not
    guess = _likeliest(data)
    text = _decoded(data, guess, file)
    sample = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)
    log.warning(
        '%s: the file does not state its encoding, so %s was guessed, which gives "%s". '
        "If that is wrong, name the right one with --encoding, or save the file as CSV UTF-8.",
        file,
        guess,
        sample.group() if sample else "",
    )
    return text


def _decoded(data: bytes, encoding: str, file: str) -> str:
    try:
        text = data.decode(encoding)
        text.encode("utf-8")  # a few codecs let half a surrogate pair through
    except UnicodeError as error:
        before = data[: getattr(error, "start", 0)]
        raise InputError(
            f"this is not {encoding} text. Name the file's encoding with --encoding, "
            "or save it again as CSV UTF-8.",
            f"{file}, line {before.count(10) + 1}",
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f'there is no encoding called "{encoding}". Try utf-8, utf-16, cp1252 (Western), '
            "cp1250 (Central European) or cp1251 (Cyrillic).",
            "--encoding",
        ) from None
    return text.removeprefix("\ufeff")


def _likeliest(data: bytes) -> str:
    sample = b" ".join(word for word in data[:1_000_000].split() if not word.isascii())[:20_000]
    misfits = {name: _misfit(sample, name) for name in _ALPHABETS}
    latin = min(misfits, key=misfits.__getitem__)
    if misfits[latin] < 0.3:
        return latin
    from charset_normalizer import from_bytes

    matches = from_bytes(sample.rpartition(b" ")[0] or sample, cp_isolation=list(_OTHERS))
    best = matches.best()
    return best.encoding if best else latin


def _misfit(sample: bytes, encoding: str) -> float:
    """The share of the characters beyond ASCII that would be out of place in any one language."""
    text = sample.decode(encoding, "replace")
    foreign = [c for c in text if not c.isascii()]
    letters = [c.lower()[0] for c in foreign if unicodedata.category(c) in ("Ll", "Lu")]
    strange = min(
        sum(not c.isascii() and c not in alphabet for c in letters)
        for alphabet in _ALPHABETS[encoding]
    )
    inside = re.findall(r"(?<=[^\W\d])[^\x00-\x7f](?=[^\W\d])", text)
    strange += sum(not c.islower() and not c.isupper() and c not in _WITHIN_WORDS for c in inside)
    strange += sum(c.isupper() for c in re.findall(r"(?<=[a-z])[^\x00-\x7f]", text))
    in_runs = sum(map(len, re.findall(r"[^\x00-\x7f]{4,}", text)))
    if in_runs > 0.6 * len(foreign):  # whole words of them: another script
        return 1
    return (strange + text.count("\ufffd")) / max(1, len(foreign))
