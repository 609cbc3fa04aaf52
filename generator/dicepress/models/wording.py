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
from dicepress.templating.words import Words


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
    finished: str  # what the finished model looks like
    pictures: Mapping[str, str]  # what each step's drawing shows

    def model_alt(self, labels: Sequence[str] = ()) -> str:
        return self.alt("model", {"picture": self.finished, "labels": labels})

    def step_alt(self, key: str, number: int, labels: Sequence[str]) -> str:
        about = {"picture": self.pictures[key], "title": self.steps[key].title}
        return self.alt("step", {**about, "labels": labels, "number": number})


def finished_in_words(templates: Templates, model: Model) -> str:
    """It knows nothing of the steps, so that the book need not draw them."""
    opening = _own_words(templates, model).table("opening")
    source, context = opening.text("picture", ""), {**model.facts, "name": model.name}
    return " ".join(templates.render_string(source, context, opening.place("picture")).split())


def _own_words(templates: Templates, model: Model) -> Table:
    own = read_words(templates.files, f"content/models/{model.kind}.toml")
    return own.only("opening", "materials", "steps", "notes", "key")


def read_wording(templates: Templates, model: Model) -> Wording:
    common = read_words(templates.files, COMMON)
    own = _own_words(templates, model)
    context = {
        **model.facts,
        "name": model.name,
        "pieces": sum(piece.stock == "card" for piece in model.pieces),
        "tabs": _tabs(Words(templates, "models"), model.assembly),
        "step": {key: number for number, key in enumerate(model.steps, start=1)},
        "stand_in": stand_in(templates, model.outcomes) if model.outcomes else "",
    }

    def rendered(source: str, place: str, **more: object) -> str:
        """The rendered template, one paragraph to a line. Empty lines separate paragraphs."""
        paragraphs = templates.render_string(source, context | more, place).split("\n\n")
        spaced = (re.findall(r"[\S\xa0]+", text) for text in paragraphs)  # a no-break space stays
        return "\n".join(" ".join(words) for words in spaced if words)

    def passage(table: Table, *more: str) -> Passage:
        table.only("title", "text", *more)
        title, text = (rendered(table.text(key), table.place(key)) for key in ("title", "text"))
        return Passage(title, text, table.place("text"))

    how, alt = common.table("how"), common.table("alt")
    context["how"] = {key: rendered(how.text(key), how.place(key)) for key in how}
    listed = own.table("steps").only(*model.steps, *model.skipped)
    steps = {key: listed.table(key) for key in model.steps}
    return Wording(
        passage(own.table("opening"), "picture"),
        passage(own.table("materials")),
        {key: passage(step, "picture") for key, step in steps.items()},
        tuple(
            map(passage, [common.table("warning"), *own.tables("notes"), common.table("untried")])
        ),
        passage((own if "key" in own else common).table("key")),
        lambda key, more: rendered(alt.text(key), alt.place(key), **more),
        finished_in_words(templates, model),
        {key: rendered(s.text("picture", ""), s.place("picture")) for key, s in steps.items()},
    )


def _tabs(words: Words, assembly: Assembly) -> dict[str, str]:
    """Such as "tabs 5 to 8" or "tab 1", for each joint."""
    phrases = {}
    for joint, seams in groupby(assembly.seams, lambda seam: seam.tab.joint):
        labels = [seam.label for seam in seams]
        key = {1: "one_tab", 2: "two_tabs"}.get(len(labels), "tabs")
        phrases[joint] = words(key, first=labels[0], last=labels[-1])
    return phrases
