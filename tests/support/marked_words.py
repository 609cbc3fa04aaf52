"""A pseudo-translation, in which every word starts with x, and a search for words that do not."""

import io
import json
import re
import tomllib

from jinja2 import Environment
from pypdf import PdfReader

from dicepress.storage.files import Files
from support.pdfs import page_texts

WORD = re.compile(r"[^\W\d_]+")
# Markdown's own words: entities, tags, links' targets, attributes and the kinds of box.
SYNTAX = re.compile(r"(&\w+;|<[^<>]*>|\]\([^)]*\)|\{[#.][^}]*\}|^:::.*$|\\.|%[.\d]*[a-z])", re.M)
# A translator would not use the filters that make English.
ENGLISH = re.compile(r"\|(words|ordinal|duration|an)\b")
# The texts given to these name things, and are not printed.
NAMING = {
    "selectattr",
    "rejectattr",
    "map",
    "sum",
    "sort",
    "ruling",
}
FOLDERS = ("content/book", "content/models")


def marked(text):
    def word(found):
        return ("X" if found[0][0].isupper() else "x") + found[0][1:]

    parts = SYNTAX.split(text)
    return "".join(part if n % 2 else WORD.sub(word, part) for n, part in enumerate(parts))


def marked_template(source):
    source = ENGLISH.sub("|string", source).replace("words=true", "words=false")
    source = re.sub(r"\|listing(?!\()", '|listing("and")', source)
    source = re.sub(r'map\("(words|ordinal|an)"', 'map("string"', source)
    written, before, calls = [], ["", ""], [""]
    for _, kind, text in Environment(keep_trailing_newline=True).lex(source):
        compared = before[-1] in ("==", "!=", "in") or calls[-1] in (*NAMING, "in")
        is_key = before[-1] == "[" and re.fullmatch(r"(?!else|if)\w+|\]", before[-2])
        printed = kind == "data" or (kind == "string" and not compared and not is_key)
        written.append(marked(text) if printed else text)
        if kind == "operator" and text in "([":
            calls.append(before[-1])
        elif kind == "operator" and text in ")]":
            calls.pop()
        if kind != "whitespace":
            before.append(text)
    return "".join(written)


def marked_toml(source):
    def value(each):
        if isinstance(each, dict):
            return "{" + ", ".join(f'"{key}" = {value(v)}' for key, v in each.items()) + "}"
        if isinstance(each, list):
            return f"[{', '.join(map(value, each))}]"
        each = marked_template(each) if isinstance(each, str) else each
        return json.dumps(each, ensure_ascii=False)

    return "".join(f'"{key}" = {value(each)}\n' for key, each in tomllib.loads(source).items())


def marked_files():
    """Every bundled file of keys, for a project to override. The Markdown stays as it is."""
    files = Files()
    paths = (path for folder in FOLDERS for path in files.list(folder) if path.endswith(".toml"))
    return {path: marked_toml(files.read_text(path)) for path in paths}


def texts_in(data):
    """The pages' text, and all that a viewer or a screen reader says besides."""
    pdf = PdfReader(io.BytesIO(data))
    objects = (pdf.get_object(number) for number in range(1, pdf.trailer["/Size"]))
    keys = "/Alt", "/Title", "/Contents", "/ActualText"
    said = [each.get(key) for each in objects if isinstance(each, dict) for key in keys]
    return [*page_texts(data), *pdf.page_labels, *(each for each in said if isinstance(each, str))]


def unmarked(texts):
    """Each with its surroundings. A lone letter is no word, and nor is an edition's mark."""
    found = {}
    for text in texts:
        text = re.sub(r"\b[A-Z]{3}-[A-Z]{3}\b", "", text)
        for word in WORD.finditer(text):
            if len(word[0]) > 1 and word[0][0] not in "xX":
                found.setdefault(word[0], text[max(word.start() - 25, 0) : word.end() + 25])
    return found
