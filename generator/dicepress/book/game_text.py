"""A game's rules.md and summary.md, and the functions that they may call."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from itertools import islice

from dicepress.book.blocks import Block, Figure, Paragraph
from dicepress.book.charts import chart
from dicepress.book.manuscript import Inserts, read_manuscript
from dicepress.book.pictures import components, model_picture, picture
from dicepress.book.strips import MOST_DICE, Strip, strip
from dicepress.book.words import Words, curled
from dicepress.errors import InputError, unknown
from dicepress.examples.script import read_script
from dicepress.examples.worked import WHOLE_GAME, Example, worked_examples
from dicepress.models.stand_ins import stand_in
from dicepress.odds.figures import Odds, shipped_odds
from dicepress.pieces.components import components_of
from dicepress.pieces.diagrams import named_icon, position
from dicepress.pieces.flat import FLAT_KINDS
from dicepress.pieces.recipes import game_plan, icon_names, seated, shared_plan
from dicepress.pieces.solids import model_of
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import die_icon
from dicepress.press.drawing import Drawing
from dicepress.press.memory import entry_key, remembered
from dicepress.press.text import Span
from dicepress.project.project import GameEntry


def rules_of(
    loader: ArtLoader, entry: GameEntry, seed: int, odds: Odds | None, players: int | None = None
) -> tuple[Block, ...]:
    """Read once for all the editions. It lists the pieces that are printed for `players`."""
    functions = _Functions(loader, entry, f"content/{entry.id}/rules.md", odds, seed, players)
    key = functions.path, entry_key(entry), seed, repr(odds), players
    return remembered(loader, key, lambda: functions.read(functions.inline() | functions.figures()))


def summary_of(loader: ArtLoader, entry: GameEntry) -> tuple[Block, ...]:
    """The player aid; nothing for a game without one."""
    functions = _Functions(loader, entry, f"content/{entry.id}/summary.md")
    if not loader.project.files.exists(functions.path):
        return ()
    key = functions.path, entry_key(entry)
    return remembered(loader, key, lambda: functions.read(functions.inline()))


@dataclass(frozen=True)
class _Functions:
    loader: ArtLoader
    entry: GameEntry
    path: str
    odds: Odds | None = None
    seed: int = 0
    players: int | None = None
    inserts: Inserts = field(default_factory=Inserts)

    def read(self, functions: Mapping[str, Callable[..., str]]) -> tuple[Block, ...]:
        odds = self.odds and asdict(self.odds)
        printed_for = seated(self.entry, self.players)
        context = {**self.entry.context(), **functions, "odds": odds, "printed_for": printed_for}
        return read_manuscript(self.loader, self.path, context, self.inserts, self.entry.id)

    def inline(self) -> dict[str, Callable[..., str]]:
        return {
            "die": self.die,
            "icon": self.icon,
            "stand_in": lambda outcomes: stand_in(self.loader.project, outcomes),
        }

    def figures(self) -> dict[str, Callable[..., str]]:
        return {
            "components": self.components,
            "setup": self.setup,
            "example": self.example,
            "length_chart": self.length_chart,
            "first_move": self.first_move,
            "variant": self.variant,
            "model": self.model,
        }

    def die(self, face: int | str, colour: str = "white") -> str:
        return self.inserts.icon(die_icon(self.loader, face, colour))

    def icon(self, name: str) -> str:
        return self.inserts.icon(named_icon(self.loader, self.entry, str(name)))

    def components(self) -> str:
        listed = components_of(self.loader, self.entry, self.players)
        place = self.loader.project.files.place(f"content/{self.entry.id}/pieces.toml")
        return self.inserts.add(Figure(partial(components, listed, place))) if listed else ""

    def setup(self, caption: str = "") -> str:
        game = self.entry.game()
        drawing = position(self.loader, self.entry, game.view(game.start()))
        if not drawing:
            return ""
        return self.inserts.add(Figure(partial(picture, drawing, self._caption(caption))))

    def model(self, caption: str = "") -> str:
        project = self.loader.project
        recipes = game_plan(project, self.entry, None, shared_plan(project)).recipes
        built = [recipe for recipe in recipes if recipe.kind not in FLAT_KINDS]
        if not built:
            raise InputError(f"{self.entry.title} has no model in its pieces.toml to draw.")
        recipe = min(built, key=lambda recipe: recipe.kind == "cube")
        model = model_of(self.loader, recipe)
        return self.inserts.add(Figure(partial(model_picture, model, self._caption(caption))))

    def example(self, name: str) -> str:
        example = self._examples.get(name)
        if example is None:
            self._refuse_misspelt(str(name))
            return ""
        before = position(self.loader, self.entry, example.before, example.players, before=True)
        after = position(self.loader, self.entry, example.after, example.players)
        rolled = () if self.entry.engine.randomiser else example.dice  # its chances are not dice
        faces = (self._face(*die) for die in rolled)
        counts = [len(event.rolls) for event in example.events if event.rolls]
        shown = 0 < len(rolled) <= MOST_DICE
        throws = tuple(tuple(islice(faces, count)) for count in counts) if shown else ()
        place = self.loader.project.files.place(f"content/{self.entry.id}/examples.toml")
        rows = partial(strip, Strip(example, before, after, throws, place))
        return self.inserts.add(Figure(rows, wide=True))

    def length_chart(self) -> str:
        odds = self.odds
        if not odds or odds.unfinished or not (any(odds.lengths) or odds.distribution):
            return ""
        return self.inserts.add(Figure(partial(chart, odds)))

    def first_move(self) -> str:
        if not self.odds or len(self.odds.win) < 2:
            return ""
        return self._words("first_move", odds=asdict(self.odds), most=max(self.entry.engine.seats))

    def variant(self, changes: str = "", alone: bool = False) -> str:
        changed = self.entry.changed(changes.split(), "")  # the template names its own line
        differs = alone or changed.settings != self.entry.settings
        other = self.odds and differs and shipped_odds(changed, 1 if alone else None)
        if not (self.odds and other and other.win):
            return ""
        sentence = "alone" if alone else "variant"
        return self._words(sentence, usual=asdict(self.odds), odds=asdict(other))

    @cached_property
    def _words(self) -> Words:
        return Words(self.loader.project)

    @cached_property
    def _examples(self) -> dict[str, Example]:
        examples = worked_examples(self.loader.project, self.entry, self.seed)
        return {example.id: example for example in examples}

    def _refuse_misspelt(self, name: str) -> None:
        """An example may be missing because its rule is off, but not because of a slip."""
        engine = self.entry.engine
        if name.startswith("classic-"):
            return
        rules = [rule.id for rule in self.entry.game().rules()]
        known = {WHOLE_GAME, *(rules or read_script(self.loader.project, self.entry).sentences)}
        known |= {rule.id for rule in engine(None, max(engine.seats)).rules()}
        for option in engine.options:
            for choice in option.choices if not isinstance(option.default, tuple) else ():
                game = engine({option.key: choice}, min(engine.seats))
                known |= set() if game.conflict() else {rule.id for rule in game.rules()}
        if name not in known:
            raise unknown("example", name, sorted(known))

    def _face(self, face: int | str, colour: str | None) -> Drawing:
        if isinstance(face, str) and face in icon_names(self.loader.project, self.entry):
            return named_icon(self.loader, self.entry, face)
        return die_icon(self.loader, face, colour or "white")

    def _caption(self, caption: str) -> Paragraph:
        text = curled(str(caption))
        self.loader.fonts.runs(text, "body")  # while the template's line can still be named
        return Paragraph((Span(text),) if text else (), self.path)
