"""Chooses the rolls and moves that each worked example shows."""

import logging
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import tee
from typing import Literal, NamedTuple

from dicepress.errors import InputError
from dicepress.examples.narrator import Narrator
from dicepress.examples.replay import moves_option
from dicepress.examples.script import Lesson, short_name
from dicepress.play.dice import FedDice
from dicepress.play.playthrough import FedMoves, Play, Playthrough, play
from dicepress.play.search import Fit, Moment, Wish, find, seeded_games
from dicepress.protocol import Event

log = logging.getLogger(__name__)

Kind = Literal["seeded", "scripted", "classic", "whole"]

_DEFAULT_LEAD = 3  # plays shown before an event, from the same turn
_PLAYS_PER_RULE = 8  # how much longer a whole game may be for each further rule that it shows
_PLAYS_TO_CHOOSE_FROM = 3_000
_GAMES_TO_CHOOSE_FROM = 40


class Excerpt(NamedTuple):
    kind: Kind
    plays: Sequence[Play]
    source: Sequence[str]  # the command-line options that replay it
    focus: tuple[Play, Event] | None = None  # the event that it illustrates


def seeded_excerpts(
    narrator: Narrator, lessons: Sequence[Lesson], seed: int, whole: bool
) -> tuple[dict[str, Excerpt], Excerpt | None]:
    """An excerpt for each lesson that shows in play, and, if asked, one whole game.

    A rule that sensible play never shows is sought in random play, and counts as "scripted".
    """
    games, again = tee(_games(narrator, seed, at_random=False))
    wishes = {each.id: Wish(each.events, partial(_fit, narrator, each)) for each in lessons}
    sensible = find(games, wishes)
    unseen = {name: wish for name, wish in wishes.items() if name not in sensible}
    at_random = find(_games(narrator, seed, at_random=True), unseen)
    excerpts = {}
    for lesson in lessons:
        if moment := sensible.get(lesson.id) or at_random.get(lesson.id):
            span = _span(narrator, lesson, moment.plays, moment.at)
            source = ["--seed", str(moment.seed)]
            if lesson.id in at_random:
                source += moves_option(narrator, moment.plays[: span.stop])
            kind: Kind = "scripted" if lesson.id in at_random else "seeded"
            excerpts[lesson.id] = _excerpt_around(narrator, lesson, moment, kind, source)
    return excerpts, _short_game(again) if whole else None


def scripted_excerpt(narrator: Narrator, lesson: Lesson) -> Excerpt | None:
    """The lesson's own rolls and moves, if they still show its rule."""
    played, source = _follow_script(narrator, lesson)
    wish = Wish(lesson.events, partial(_fit, narrator, lesson))
    moment = find(iter([(0, played)]), {lesson.id: wish}).get(lesson.id)
    return moment and _excerpt_around(narrator, lesson, moment, "scripted", source)


def classic_excerpt(narrator: Narrator, lesson: Lesson) -> Excerpt | None:
    """All of the lesson's rolls, if its events still happen in their order."""
    played, source = _follow_script(narrator, lesson)
    happened = iter([event.rule for each in played.plays for event in each.events])
    rolled = [at for at, each in enumerate(played.plays) if each.rolls or each.ends_turn]
    if not rolled or not all(rule in happened for rule in lesson.events):
        return None
    # A move that only opens the next turn is the sensible player's, not part of the classic.
    return Excerpt("classic", played.plays[: rolled[-1] + 1], source)


def _follow_script(narrator: Narrator, lesson: Lesson) -> tuple[Playthrough, list[str]]:
    """Play the lesson's rolls and moves. The result is empty if the settings make one illegal."""
    rolls = narrator.render(lesson.rolls).replace(",", " ").split()
    moves = narrator.render(lesson.moves).replace(",", " ").split()
    dice = FedDice(rolls, lesson.rolls.place)
    try:
        game = narrator.self_playing
        played = play(game, dice, FedMoves(game, moves, lesson.moves.place))
    except InputError as error:
        if error.place not in (lesson.rolls.place, lesson.moves.place):
            raise
        log.warning("%s", error)
        played = Playthrough([], None)
    return played, ["--rolls", ",".join(rolls), *moves_option(narrator, played.plays)]


def _games(narrator: Narrator, seed: int, at_random: bool) -> Iterator[tuple[int, Playthrough]]:
    """Seeded games. Raises for an event with no sentence, even if no example would show it."""
    for number, played in seeded_games(narrator.self_playing, seed, at_random):
        rules = {event.rule for each in played.plays for event in each.events}
        for rule in sorted(rules - narrator.script.sentences.keys()):
            narrator.script.sentence(rule)
        yield number, played


def _fit(narrator: Narrator, lesson: Lesson, plays: Sequence[Play], at: int, event: Event) -> Fit:
    if not (lesson.when.source or lesson.prefer.source):
        return Fit.IDEAL
    story = [
        short_name(happened.rule)
        for each in plays[_span(narrator, lesson, plays, at)]
        for happened in each.events
        if happened.rule not in narrator.script.quiet
    ]
    about = narrator.event_context(plays[at], event) | {"story": story}
    if not narrator.holds(lesson.when, about):
        return Fit.NO
    return Fit.IDEAL if narrator.holds(lesson.prefer, about) else Fit.WILL_DO


def _excerpt_around(
    narrator: Narrator, lesson: Lesson, moment: Moment, kind: Kind, source: Sequence[str]
) -> Excerpt:
    plays = moment.plays[_span(narrator, lesson, moment.plays, moment.at)]
    return Excerpt(kind, plays, source, (moment.plays[moment.at], moment.event))


def _span(narrator: Narrator, lesson: Lesson, plays: Sequence[Play], at: int) -> slice:
    """The play at `at`, with its lead-in and follow-up. Quiet plays are not counted in either."""

    def reach(direction: int, wanted: int, one_turn: bool) -> int:
        end = look = at
        while wanted and 0 <= (look := look + direction) < len(plays):
            if one_turn and plays[look].turn != plays[at].turn:
                break
            if not narrator.is_quiet(plays[look]):
                end, wanted = look, wanted - 1
        return end

    lead = _DEFAULT_LEAD if lesson.lead is None else lesson.lead
    return slice(reach(-1, lead, lesson.lead is None), reach(1, lesson.follow, False) + 1)


def _short_game(games: Iterator[tuple[int, Playthrough]]) -> Excerpt | None:
    """Of the first few finished games, the one that shows the most rules for its length."""
    finished, plays = [], 0
    for seed, played in games:
        if played.result is not None and played.plays:
            finished.append((seed, played.plays))
        plays += len(played.plays)
        if len(finished) == _GAMES_TO_CHOOSE_FROM or (finished and plays > _PLAYS_TO_CHOOSE_FROM):
            break

    def penalty(game: tuple[int, Sequence[Play]]) -> float:
        rules = {event.rule for each in game[1] for event in each.events}
        return max(len(game[1]) / _PLAYS_PER_RULE, 1) - len(rules)

    if not finished:
        return None
    seed, chosen = min(finished, key=penalty)
    return Excerpt("whole", chosen, ("--seed", str(seed)))
