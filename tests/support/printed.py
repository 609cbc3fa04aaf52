"""All that a game prints, as plain lines, and the numbers in them that no claim accounts for."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from functools import cache, partial

from dicepress.book.inserts import Inserts
from dicepress.book.rulings import Citations
from dicepress.book.sentences import say
from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.examples.narrator import Narrator
from dicepress.examples.script import read_script
from dicepress.odds.fair_range import fair_range
from dicepress.odds.figures import Odds
from dicepress.pieces.about import about as looks_of
from dicepress.pieces.diagrams import position
from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from dicepress.pieces.recipes import game_pieces, shared_pieces
from dicepress.play.search import seeded_games
from dicepress.templating.filters import words
from support.art import words_of
from support.projects import default_project

_DIGITS = {words(number): str(number) for number in range(101)}
_SIGNS = str.maketrans("’|", "'¦")
_NUMBER_WORD = re.compile(rf"\b({'|'.join(sorted(_DIGITS, key=len, reverse=True))})\b")
# These give only what the engine played or the solver found, which their own tests check.
_COMPUTED = ("components", "example", "length_chart", "first_move", "variant", "icon")
FIGURES = "components setup example length_chart first_move variant model die icon stand_in"
TIMES = {"minutes": 41, "hours": (13, 17)}  # made up: the chapter must give them as they are


def plain(text: str) -> str:
    """One line in small letters, with no Markdown, and with "six" as "6"."""
    text = re.sub(r"(?m)^\s*(>\s*)?(\d\. |- )?|[*\\]|\(#\w+\)", "", text).translate(_SIGNS)
    return _NUMBER_WORD.sub(lambda word: _DIGITS[word[0]], " ".join(text.lower().split()))


@cache
def _loader():
    return loader_for(default_project())


def prose_of(entry, ruling=lambda key: "", models=()):
    """The chapter's own sentences, so that a different example cannot pass for them."""
    context = entry.context() | dict.fromkeys(FIGURES.split(), lambda *_, **__: "")
    path = f"content/{entry.id}/rules.md"
    marks = {"odds": None, "ours": "", "together": " ", "printed_for": 2}
    marks |= {"models": dict.fromkeys(models, TIMES), "fair_range": lambda drops: (0, drops)}
    marks |= {"ruling": ruling, "say": partial(say, _loader(), Inserts())}
    return entry.templates.render(path, context | marks, "markdown").text


def printed(project, loader, entry, players, advice) -> dict[str, list[str]]:
    """The lines of the chapter, its rulings, the reference card and the pieces, by their file."""
    game, folder = entry.game(), f"content/{entry.id}"
    odds = asdict(Odds(entry.id, 2, "exact", "best", entry.settings, advice=advice, skill=0.77))
    odds["advice_for"] = 2
    context = entry.context() | dict.fromkeys(_COMPUTED, lambda *_, **__: "")
    context |= dict.fromkeys(("setup", "model"), lambda caption, *_, **__: caption)
    context |= {"odds": odds, "ours": "", "together": " ", "new_line": " ", "printed_for": players}
    context["say"] = partial(say, loader, Inserts())
    context["die"] = lambda face, colour="": f"({face})"
    context["stand_in"] = lambda outcomes: f"a die stands in for {outcomes}"
    context["fair_range"] = partial(fair_range, game)
    pieces = game_pieces(project, entry, players, shared_pieces(project))
    context["models"] = {r.kind: TIMES for r in pieces.recipes if r.kind not in FLAT_KINDS}
    citations = Citations(loader, entry)
    context["ruling"] = lambda key: citations.cite(key) and ""
    found = {"game.toml": [entry.tagline, entry.pitch]}
    for name in ("rules.md", "summary.md"):
        found[name] = [entry.templates.render(f"{folder}/{name}", context, "markdown").text]
    found["rulings.toml"] = [f"{each.text} {each.why}" for each in citations.listed]
    found["position.svg"] = _lines(loader, position(loader, entry, game.view(game.start()))())

    listed, counts = [f"{part.title}. {part.note}" for part in pieces.headings], Counter()
    for recipe in pieces.recipes:
        counts[recipe.listing.singular] += recipe.count
        listed += [recipe.name, recipe.listing.stand_in, looks_of(project.templates, recipe)]
        if recipe.kind in FLAT_KINDS:
            piece = flat_piece(loader, recipe)
            for side in filter(None, (piece.front, piece.back)):
                lines = _lines(loader, side, recipe.name)
                found.setdefault(recipe.spec["art"].rpartition("/")[2], []).extend(lines)
        elif recipe.kind == "octahedron":
            listed += [
                f"{n} faces say {word}" for word, n in Counter(recipe.spec["labels"]).items()
            ]
        elif recipe.kind == "tube":
            listed.append(f"a tube with {recipe.spec['exits']} exits")
    found["pieces.toml"] = [*listed, *(f"{name} × {count}" for name, count in counts.items())]
    script = read_script(project, entry)
    narrator, found["examples.toml"] = Narrator(entry, script), []
    for lesson in (*(script.lesson(rule.id) for rule in game.rules()), *script.classics()):
        for snippet in (lesson.title, lesson.note):
            with suppress(InputError):  # it speaks of its own event, so `told` has it
                found["examples.toml"].append(narrator.render(snippet))
    return {where: [plain(line) for line in dict.fromkeys(lines)] for where, lines in found.items()}


def told(project, entry, seed):
    """Each kind of sentence in one game, with the numbers that the engine gave for its event."""
    script, seen = read_script(project, entry), Counter()
    narrator = Narrator(entry, script)
    lessons = [script.lesson(rule.id) for rule in narrator.game.rules()]
    for play in next(seeded_games(narrator.game, seed, False))[1].plays:
        for event in play.events:
            seen[event.rule] += 1
            if seen[event.rule] <= 2:
                about = narrator.event_context(play, event) | {"story": []}
                snippets = [script.sentence(event.rule)]
                snippets += [
                    lesson.note
                    for lesson in lessons
                    if event.rule in lesson.events and narrator.holds(lesson.when, about)
                ]
                yield from ((plain(narrator.render(each, about)), about) for each in snippets)


def numbers_in(value) -> set[int]:
    """Every whole number in some plain data, and how many items, and like items, a list has."""
    if isinstance(value, dict):
        return set().union(*map(numbers_in, value.values()))
    if isinstance(value, list | tuple):
        return {len(value), *map(value.count, value)}.union(*map(numbers_in, value))
    return {value} if type(value) is int else set()


def shows(name, numbers) -> str:
    """The line that stands for all the bare numbers on a drawing, such as those of a track."""
    return f"{name} shows {' '.join(map(str, sorted(numbers)))};"


def _lines(loader, drawing, name="the diagram") -> list[str]:
    lines = words_of(loader, drawing)
    bare = [int(line) for line in lines if line.isdigit()]
    return [*(line for line in lines if not line.isdigit()), shows(name, bare)]


def unclaimed(line: str, claims) -> list[str]:
    """Each number in the line that lies in none of the phrases, with the words round it."""
    covered = set()
    for claim in claims:
        for match in re.finditer(rf"(?<![\w/]){re.escape(claim)}(?![\w/])", line):
            covered.update(range(*match.span()))
    numbers = (match for match in re.finditer(r"\d+", line) if match.start() not in covered)
    return [
        f"{line[max(0, n.start() - 30) : n.start()]}«{n[0]}»{line[n.end() : n.end() + 30]}"
        for n in numbers
    ]
