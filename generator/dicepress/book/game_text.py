"""A game's rules.md and summary.md, and the functions that they may call."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from dicepress.book.blocks import (
    Block,
    Chart,
    Components,
    Figure,
    ModelPicture,
    PageBreak,
    Paragraph,
    Picture,
    Ruling,
    Strip,
)
from dicepress.book.charts import ScoreChart
from dicepress.book.components import piece_functions
from dicepress.book.inserts import Inserts
from dicepress.book.manuscript import read_manuscript
from dicepress.book.odds_text import OddsText, with_changes
from dicepress.book.quotes import curled
from dicepress.book.rulings import Citations
from dicepress.book.seating import must_name_table
from dicepress.book.strips import MOST_DICE
from dicepress.errors import InputError, unknown
from dicepress.examples.narrator import Narrator
from dicepress.examples.script import read_script
from dicepress.examples.worked import WHOLE_GAME, Example
from dicepress.models.stand_ins import stand_in
from dicepress.odds.fair_range import fair_range
from dicepress.odds.figures import Odds
from dicepress.pieces.diagrams import named_icon, position
from dicepress.pieces.flat import FLAT_KINDS
from dicepress.pieces.recipes import Recipe, seated
from dicepress.pieces.solids import model_of
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import die_icon
from dicepress.press.drawing import Drawing
from dicepress.press.text import Span
from dicepress.project.no_engine import needs_engine
from dicepress.project.project import GameEntry

T = TypeVar("T")

FIGURES = (
    "setup",
    "example",
    "length_chart",
    "score_chart",
    "first_move",
    "variant",
    "model",
)


@dataclass(frozen=True, slots=True)
class Computed:
    """What was worked out for a game before its chapter is set."""

    examples: Sequence[Example] = ()
    odds: Odds | None = None  # for the table that the book is for
    usual: Odds | None = None  # for the game's usual table, if that is another
    odds_to_come: bool = False


class Chapter(NamedTuple):
    blocks: tuple[Block, ...]
    rulings: tuple[Ruling, ...]  # those that it marks, in order


def rules_of(plan: Plan, loader: ArtLoader, entry: GameEntry, computed: Computed) -> Chapter:
    path = f"content/{entry.id}/rules.md"

    def read(text: OddsText | None) -> Chapter:
        own = _Functions(plan, loader, entry, path, computed.examples, text)
        blocks = own.read(plan.players, FIGURES)
        return Chapter(text.with_notes(blocks) if text else blocks, own.citations.listed)

    return _with_odds(plan, entry, computed, read)


def without_pictures(
    plan: Plan, loader: ArtLoader, entry: GameEntry, computed: Computed, path: str, **more: object
) -> tuple[Block, ...]:
    """A chapter, or a file written like one, with no picture of the kit's pieces."""

    def read(text: OddsText | None) -> tuple[Block, ...]:
        own = _WordsOnly(plan, loader, entry, path, computed.examples, text)
        return own.read(plan.players, FIGURES, **more)

    return _with_odds(plan, entry, computed, read)


def _with_odds(
    plan: Plan, entry: GameEntry, computed: Computed, read: Callable[[OddsText | None], T]
) -> T:
    odds, usual = computed.odds, computed.usual
    try:
        return read(OddsText(plan, entry, odds, usual or odds) if odds else None)
    except InputError:
        if not (odds and usual):
            raise
    # A chapter that was written for two may ask for a figure that this table lacks.
    return read(OddsText(plan, entry, odds, usual, as_usual=True))


def summary_of(plan: Plan, loader: ArtLoader, entry: GameEntry) -> tuple[Block, ...]:
    path = f"content/{entry.id}/summary.md"
    blocks = loader.once(path, lambda: _Functions(plan, loader, entry, path).read())
    return tuple(block for block in blocks if not isinstance(block, PageBreak))


@dataclass(frozen=True)
class _Functions:
    """The functions in a game's Markdown. They draw nothing until the template has finished."""

    plan: Plan
    loader: ArtLoader
    entry: GameEntry
    path: str
    examples: Sequence[Example] = ()
    text: OddsText | None = None
    inserts: Inserts = field(default_factory=Inserts)
    called: set[str] = field(default_factory=set)

    def read(
        self, players: int | None = None, figures: Sequence[str] = (), **more: object
    ) -> tuple[Block, ...]:
        pieces = self._of_pieces()
        if not figures:
            del pieces["components"]
        context = {
            **more,
            **self.entry.context(),
            **pieces,
            **{name: getattr(self, name) for name in figures},
            "die": partial(self.inserts.die, self.loader),
            "stand_in": partial(stand_in, self.loader.templates),
            "fair_range": self.fair_range,
            "ruling": lambda key: self.inserts.mark(self.citations.cite(str(key))),
            **({"models": self._models()} if figures else {}),
            "odds": self.text.data if self.text else None,
            "printed_for": seated(self.entry, players),
        }
        if not self.entry.has_engine:
            refused = {*figures, "fair_range"} - {"model"}
            context |= {name: partial(self._refuse, name) for name in refused}
        plan, loader = self.plan, self.loader
        return read_manuscript(plan, loader, self.path, context, self.inserts, self.entry.id)

    def _of_pieces(self) -> dict[str, Callable[..., object]]:
        place = self._place("pieces.toml")
        return piece_functions(self.plan, self.loader, self.entry.id, self.inserts, place)

    def setup(self, caption: str = "", spare: int = 0) -> str:
        game, words = self.entry.game(), self._caption(caption)
        draw = position(self.loader, self.entry, game.view(game.start()))
        rank = _rank(spare)
        if not draw:
            return ""
        return self.inserts.figure(
            lambda: Figure(Picture(draw(), words, self._start_in_words()), rank)
        )

    def model(self, caption: str = "", kind: str = "") -> str:
        if not self._solids:
            raise InputError(f"{self.entry.title} has no model in its pieces.toml to draw.")
        if kind and str(kind) not in self._solids:
            raise unknown(f"{self.entry.title} model", str(kind), self._solids)
        recipe = self._solids[kind or min(self._solids, key=lambda each: each == "cube")]
        words = self._caption(caption)
        return self.inserts.figure(
            lambda: Figure(ModelPicture(model_of(self.loader, recipe), words))
        )

    def fair_range(self, drops: int) -> tuple[int, int]:
        return fair_range(self.entry.game(), drops)

    def example(self, name: str, spare: int = 0) -> str:
        for example in self.examples:
            if example.id == name:
                return self.inserts.figure(partial(self._strip, example, _rank(spare)))
        if not str(name).startswith("classic-") and name not in self._possible_examples:
            raise unknown("example", str(name), sorted(self._possible_examples))
        return ""

    def length_chart(self) -> str:
        odds = self.text.odds if self.text else None
        if not odds or odds.unfinished or not (any(odds.lengths) or odds.distribution):
            return ""
        named = must_name_table(self.plan, odds)

        def drawn() -> Figure:
            """The scores too, unless they have their own place. They replace a fixed length."""
            if odds.score and "score_chart" not in self.called:
                return Figure(ScoreChart(odds, named, with_lengths=max(odds.lengths) < 1))
            return Figure(Chart(odds, named))

        return self.inserts.figure(drawn)

    def score_chart(self) -> str:
        self.called.add("score_chart")
        odds = self.text.odds if self.text else None
        if not odds or odds.unfinished or not odds.score:
            return ""
        named = must_name_table(self.plan, odds)
        return self.inserts.figure(lambda: Figure(ScoreChart(odds, named)))

    def first_move(self) -> str:
        return self.text.first_move() if self.text else ""

    def variant(self, changes: str = "", alone: bool = False) -> str:
        changed = with_changes(self.entry, changes)
        return self.text.variant(changed, alone) if self.text else ""

    @cached_property
    def citations(self) -> Citations:
        return Citations(self.loader, self.entry)

    @cached_property
    def _solids(self) -> dict[str, Recipe]:
        """The game's first model of each kind."""
        solids: dict[str, Recipe] = {}
        for recipe in self.plan.most_pieces[self.entry.id].recipes:
            if recipe.kind not in FLAT_KINDS:
                solids.setdefault(recipe.kind, recipe)
        return solids

    def _models(self) -> dict[str, Mapping[str, object]]:
        """The measurements of each. Dice and boxes have none that a chapter needs."""
        own = (each for kind, each in self._solids.items() if kind not in ("cube", "box"))
        return {recipe.kind: model_of(self.loader, recipe).facts for recipe in own}

    @cached_property
    def _possible_examples(self) -> set[str]:
        """An example may be missing because its rule is off, but not because of a typing error."""
        engine = self.entry.engine
        rules = [rule.id for rule in self.entry.game().rules()]
        known = {WHOLE_GAME, *(rules or read_script(self.plan.project, self.entry).sentences)}
        known |= {rule.id for rule in engine(None, max(engine.seats)).rules()}
        for option in engine.options:
            for choice in option.choices if not isinstance(option.default, tuple) else ():
                game = engine({option.key: choice}, min(engine.seats))
                known |= set() if game.conflict() else {rule.id for rule in game.rules()}
        return known

    def _strip(self, example: Example, spare: int) -> Figure:
        rolled = () if self.entry.engine.randomiser else example.dice  # its chances are not dice
        faces = (self._face(*die) for die in rolled)
        counts = [len(event.rolls) for event in example.events if event.rolls]
        few = 0 < len(rolled) <= MOST_DICE
        throws = tuple(tuple(islice(faces, count)) for count in counts) if few else ()
        shown = Strip(example, *self._positions(example), throws, self._place("examples.toml"))
        return Figure(shown, spare)

    def _positions(self, example: Example) -> tuple[Drawing | None, Drawing | None]:
        moves = [(event.seat, event.move) for event in example.events if event.move]
        drawn = partial(position, self.loader, self.entry, players=example.players, moves=moves)
        before = drawn(example.before, before=True, other=example.after)
        after = drawn(example.after, other=example.before)
        return (before() if before else None), (after() if after else None)

    def _start_in_words(self) -> str:
        narrator = Narrator(self.entry, read_script(self.plan.project, self.entry))
        start = narrator.position(narrator.game.start())
        return self.plan.words("setup_alt", title=self.entry.title, position=start)

    def _face(self, face: int | str, colour: str | None) -> Drawing:
        if isinstance(face, str) and face in self.plan.pieces[self.entry.id].icons:
            return named_icon(self.loader, self.entry, face)
        return die_icon(self.loader, face, colour or "white")

    def _refuse(self, name: str, *args: object, **named: object) -> None:
        raise needs_engine(self.entry.id, f"{name}()")

    def _place(self, name: str) -> str:
        return self.loader.files.place(f"content/{self.entry.id}/{name}")

    def _caption(self, caption: str) -> Paragraph:
        text = curled(str(caption))
        self.loader.fonts.runs(text, "body")  # while the template's line can still be named
        return Paragraph((Span(text),) if text else (), self.path)


class _WordsOnly(_Functions):
    """A picture that the chapter cannot do without leaves its caption."""

    def _of_pieces(self) -> dict[str, Callable[..., object]]:
        unlisted = partial(self.inserts.figure, lambda: Figure(Components((), self.path)))
        return super()._of_pieces() | {"components": unlisted}

    def setup(self, caption: str = "", spare: int = 0) -> str:
        return "" if spare else str(caption)

    def model(self, caption: str = "", kind: str = "") -> str:
        return ""

    def length_chart(self) -> str:
        return ""

    score_chart = length_chart

    def _positions(self, example: Example) -> tuple[Drawing | None, Drawing | None]:
        return None, None


def _rank(spare: object) -> int:
    if not isinstance(spare, int) or spare < 0:
        raise InputError(f"spare must be true or a rank such as 2, not {str(spare)[:40]}.")
    return int(spare)
