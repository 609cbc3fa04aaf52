"""A game's worked examples: one for each rule, the classics, and one whole game."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from dicepress.examples.excerpts import (
    Excerpt,
    Kind,
    classic_excerpt,
    scripted_excerpt,
    seeded_excerpts,
)
from dicepress.examples.narrator import Narration, Narrator, by_turn, prose
from dicepress.examples.replay import replay_command
from dicepress.examples.script import Lesson, Script, read_script
from dicepress.play.checks import guarded
from dicepress.project.project import GameEntry, Project
from dicepress.protocol import Rule

log = logging.getLogger(__name__)

WHOLE_GAME = "whole-game"


@dataclass(frozen=True, slots=True)
class Example:
    id: str  # a rule's id, "classic-1" and so on, or "whole-game"
    kind: Kind
    title: str
    lines: Sequence[str]  # plain text: one for each roll or move; in a whole game, about one a turn
    note: str  # what it teaches, or ""
    ruling: bool
    before: Mapping[str, Any]  # the game's view
    after: Mapping[str, Any]
    before_text: str
    after_text: str
    events: Sequence[Narration]
    dice: Sequence[tuple[int | str, str | None]]  # each face rolled, and its die's colour
    players: int
    turn: int  # where it begins, in the game that `command` replays
    command: str


def worked_examples(project: Project, entry: GameEntry, seed: int) -> Sequence[Example]:
    """In the order of the rules, then the classics, then the whole game. Warns of any missing."""

    def warn(warning: str) -> None:
        log.warning("%s: %s", entry.title, warning)

    script = read_script(project, entry)
    narrator_for = cache(partial(Narrator, entry, script))
    usual = narrator_for(None)
    with guarded(usual.game):
        listed = usual.game.rules()
    rules = [rule for rule in listed or _rules_with_sentences(script) if rule.shows != "never"]
    lessons = [script.lesson(rule.id) for rule in rules]
    classics = script.classics()

    sought = [lesson for lesson in lessons if not lesson.rolls.source]
    excerpts, whole = seeded_excerpts(usual, [s for s in sought if not s.players], seed, whole=True)
    for players in sorted({lesson.players for lesson in sought if lesson.players}):
        theirs = [lesson for lesson in sought if lesson.players == players]
        excerpts |= seeded_excerpts(narrator_for(players), theirs, seed, whole=False)[0]

    examples = []
    for rule, lesson in zip(rules, lessons, strict=True):
        narrator = narrator_for(lesson.players)
        excerpt = (
            scripted_excerpt(narrator, lesson) if lesson.rolls.source else excerpts.get(rule.id)
        )
        if excerpt:
            examples.append(_example(narrator, excerpt, lesson, rule.ruling))
        elif listed:
            warn(f"no example of {rule.id} turned up at these settings.")
    for lesson in classics:
        narrator = narrator_for(lesson.players)
        if excerpt := classic_excerpt(narrator, lesson):
            examples.append(_example(narrator, excerpt, lesson))
        else:
            title = _title(narrator, lesson)
            warn(f'the classic example "{title}" no longer holds, so it is dropped.')
    if whole:
        examples.append(_example(usual, whole))
    else:
        warn("no game finished at these settings, so none is shown whole.")
    return examples


def _rules_with_sentences(script: Script) -> list[Rule]:
    return [Rule(rule) for rule in script.sentences if rule not in script.quiet]


def _title(narrator: Narrator, lesson: Lesson, about: Mapping[str, Any] | None = None) -> str:
    """Only a classic can be without one."""
    if not lesson.title.source and lesson.id.startswith("classic-"):
        return narrator.words("classic")
    return narrator.render(lesson.title, about)


def _example(
    narrator: Narrator, excerpt: Excerpt, lesson: Lesson | None = None, ruling: bool = False
) -> Example:
    first, last = excerpt.plays[0], excerpt.plays[-1]
    narrated = [narrator.narrate(play) for play in excerpt.plays]
    events = [event for each in narrated for event in each]
    if not lesson and (scores := narrator.final_scores(narrator.game.result(last.after))):
        events[-1] = replace(events[-1], text=f"{prose(events[-1:])} {scores}".strip(), quiet=False)
    about = narrator.event_context(*excerpt.focus) if excerpt.focus else {}
    turns = [line for _, lines in by_turn(events) for line in lines]
    start = narrator.tidied(first.before)
    whole = narrator.words("whole_drop" if narrator.game.randomiser else "whole_game")
    return Example(
        id=lesson.id if lesson else WHOLE_GAME,
        kind=excerpt.kind,
        title=_title(narrator, lesson, about) if lesson else whole,
        lines=[line for line in map(prose, narrated) if line] if lesson else turns,
        note=narrator.render(lesson.note, about) if lesson else "",
        ruling=ruling,
        before=narrator.view(start),
        after=narrator.view(last.after),
        before_text=narrator.position(start),
        after_text=narrator.position(last.after),
        events=events,
        dice=[die for play in excerpt.plays for die in narrator.dice(play)],
        players=narrator.game.players,
        turn=events[0].turn,
        command=replay_command(narrator, *excerpt.source),
    )
