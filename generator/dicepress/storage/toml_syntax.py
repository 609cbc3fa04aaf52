"""Parsing TOML, and saying in plain words what is wrong with a line that someone typed."""

import re
import tomllib
import unicodedata
from typing import Any

from dicepress.errors import InputError

LONGEST_TOML = 1_000_000  # characters

_DEEP_KEY = re.compile(r"""^[ \t\[]*+(?:(?:[\w \t-]|"[^"\n]*"|'[^'\n]*')++\.){30}""", re.M)
_CLOSED_TEXT = re.compile(r'"(?:\\.|[^"\\])*+"' r"|'[^']*+'|#.*")
_MISTAKES = (  # matched against a line whose quoted texts are emptied and whose comment is gone
    (r"^```", "this is a code fence, pasted in by accident. Delete the line."),
    (r"^(;|//)", "a comment starts with #."),
    (r"^\[+[^\]]*$", "a heading needs its closing bracket, like [name]."),
    (r"^\[[^\]]*\w +\w", "a heading has no spaces: join its words with hyphens."),
    (r"^[\w.-]+ *:", "put = between a key and its value, not a colon."),
    (r"^[\w-]+ +\w[^=]*=", "a key has no spaces: join its words with _."),
    (r"^[\w.-]+ *==", "use a single =."),
    (r"^[\w.-]+ *= *$", "the value is missing after =."),
    (r"= *(?i:true|false|yes|no)$", "write true or false, in small letters."),
    (r"= *0\d+$", "write the number without a leading 0."),
    (r"= *[^\[{]*[,;]$", "take away the comma or semicolon at the end."),
    (r"= *[^\[{]*(;|//)", "a comment starts with #."),
    (r"= *[^\[{]*,", "a list needs square brackets, like [3, 2], and a decimal needs a point."),
    (r"= *-?[\d.]+ *[^\W\d]", "give the number alone, with no unit or word after it."),
    (r"[=\[,] *(?!true|false)[^\W\d]", 'words need straight quotes round them, like "this".'),
    (r"^\w[^=]*$", "a line needs the form key = value, or # in front if it is a note."),
)


def parse_toml(text: str, place: str) -> dict[str, Any]:
    if len(text) > LONGEST_TOML:
        raise InputError(f"this file is over {LONGEST_TOML:,} characters. Shorten it.", place)
    try:
        if not _DEEP_KEY.search(text):  # tomllib's memory use is quadratic in a key's depth
            return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), text, place) from None
    except (RecursionError, ValueError):
        pass
    raise InputError("something here is nested too deeply, or too long. Simplify it.", place)


def _explained(message: str, text: str, place: str) -> InputError:
    lines = text.rstrip().split("\n")
    at = re.search(r"\(at line (\d+), column \d+\)$", message)
    number = min(int(at[1]), len(lines)) if at else len(lines)
    line = lines[number - 1].strip(" \t")[:500]
    cause = message.rpartition(" (at ")[0]
    shown = "".join(letter if letter.isprintable() else " " for letter in line[:70])
    return InputError(f"cannot read `{shown}`: {_advice(cause, line)}", f"{place}:{number}")


def _advice(cause: str, line: str) -> str:
    bare = _CLOSED_TEXT.sub(lambda found: "" if found[0][0] == "#" else "''", line).strip(" \t")
    if "twice" in cause or "overwrite" in cause:
        return "this is given twice. Keep one of them."
    if curly := re.search("[“”„‘’‚«»]", line if '"' in bare else bare):
        return (
            f'it has curly quotes ({curly[0]}). Type straight ones ("), or turn smart quotes off.'
        )
    if odd := re.search(r"[^\t -~\w]|[\uff00-\uffef]", bare):
        name = unicodedata.name(odd[0], "control character").lower()
        return f"it holds a {name} (U+{ord(odd[0]):04X}). Delete that, and type the plain one."
    if "\\" in line and re.search("(?i)escape|hex", cause):
        return "a backslash is special between double quotes. In a path, use / instead."
    if '"' in bare or "'" in bare.replace("''", ""):
        return "a quote is opened and not closed."
    if "Unclosed array" in cause:
        return "a list here or just above lacks a comma, or its closing ]."
    for pattern, advice in _MISTAKES:
        if re.search(pattern, bare):
            return advice
    return f'{cause[:1].lower()}{cause[1:]}. Lines look like key = 3 or key = "words".'
