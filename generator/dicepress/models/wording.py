"""The words of a model's instructions, from content/models/, filled in from its geometry."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from dicepress.models.model import Model
from dicepress.models.stand_ins import COMMON, stand_in
from dicepress.shapes.seams import Assembly
from dicepress.storage.toml_file import Table, read_words
from dicepress.templating.templates import Templates


class Passage(NamedTuple):
    title: str
    text: str
    place: str


@dataclass(frozen=True, slots=True)
class Wording:
    opening: Passage
    materials: Passage  # one item on each line
    steps: Mapping[str, Passage]  # in the order of building
    notes: tuple[Passage, ...]
    key: Passage  # explains the drawings, at the foot of each page
    alt: Callable[[str, Mapping[str, object]], str]  # a key of [alt], and what it may use

    def described(self, key: str, labels: Sequence[str], number: int = 0, title: str = "") -> str:
        """A picture in words, for a screen reader."""
        return self.alt(key, {"labels": labels, "number": number, "title": title})


def read_wording(templates: Templates, model: Model) -> Wording:
    common = read_words(templates.files, COMMON)
    own = read_words(templates.files, f"content/models/{model.kind}.toml")
    own.only("opening", "materials", "steps", "notes")
    context = {
        **model.facts,
        "name": model.name,
        "pieces": sum(piece.stock == "card" for piece in model.pieces),
        "tabs": _tabs(model.assembly),
        "step": {key: number for number, key in enumerate(model.steps, start=1)},
        "stand_in": stand_in(templates, model.outcomes) if model.outcomes else "",
    }

    def rendered(source: str, place: str, **more: object) -> str:
        """The rendered template, one paragraph to a line. Empty lines separate paragraphs."""
        paragraphs = templates.render_string(source, context | more, place).split("\n\n")
        spaced = (re.findall(r"[\S\xa0]+", text) for text in paragraphs)  # a no-break space stays
        return "\n".join(" ".join(words) for words in spaced if words)

    def passage(table: Table) -> Passage:
        table.only("title", "text")
        title, text = (rendered(table.text(key), table.place(key)) for key in ("title", "text"))
        return Passage(title, text, table.place("text"))

    how, alt = common.table("how"), common.table("alt")
    context["how"] = {key: rendered(how.text(key), how.place(key)) for key in how}
    steps = own.table("steps").only(*model.steps)
    return Wording(
        passage(own.table("opening")),
        passage(own.table("materials")),
        {key: passage(steps.table(key)) for key in model.steps},
        tuple(
            map(passage, [common.table("warning"), *own.tables("notes"), common.table("untried")])
        ),
        passage(common.table("key")),
        lambda key, more: rendered(alt.text(key), alt.place(key), **more),
    )


def _tabs(assembly: Assembly) -> dict[str, str]:
    """Such as "tabs 5 to 8", for each joint."""
    phrases = {}
    for joint, seams in groupby(assembly.seams, lambda seam: seam.tab.joint):
        first, *rest = (seam.number for seam in seams)
        link = "and" if len(rest) == 1 else "to"
        phrases[joint] = f"tabs {first} {link} {rest[-1]}" if rest else f"tab {first}"
    return phrases
