"""Playing the engines by hand, and every way to set them up."""

from collections.abc import Iterator
from typing import Any

from hypothesis import strategies as st

from dicepress import Game, Setting, Step
from dicepress.project.registry import built_in

ENGINES = built_in()


def run(game: Game, *actions: Any, state: Any = None) -> Step:
    """The last step, with the events of them all. A number is one die; every move must be legal."""
    step = Step(game.start() if state is None else state)
    events = []
    for action in actions:
        if isinstance(action, str):
            assert not game.dice(step.state) and action in game.moves(step.state)
        else:
            action = (action,) if isinstance(action, int) else action
            assert len(action) == len(game.dice(step.state))
        step = game.step(step.state, action)
        events += step.events
    return step._replace(events=events)


def story(step: Step) -> list[str]:
    return [event.rule.partition(".")[2] for event in step.events]


def single_changes(engine: type[Game]) -> Iterator[dict[str, Any]]:
    """The defaults, and then each setting at each choice, or at the extremes of a long range."""
    yield {}
    for option in engine.options:
        choices = list(option.choices)
        if isinstance(option.default, tuple):
            size = len(option.default)
            values = [tuple((choices[::way] * size)[:size]) for way in (1, -1)]
        else:
            fitting = [c for c in choices if not engine({option.key: c}).conflict()]
            values = fitting if len(fitting) <= 4 else [fitting[0], fitting[1], fitting[-1]]
        yield from ({option.key: value} for value in values if value != option.default)


def any_game(engine: type[Game]) -> st.SearchStrategy[Game]:
    settings = st.fixed_dictionaries({option.key: _values(option) for option in engine.options})
    return st.builds(engine, settings, st.sampled_from(engine.seats)).filter(
        lambda game: game.conflict() is None
    )


def _values(option: Setting) -> st.SearchStrategy[Any]:
    one = st.sampled_from(option.choices)
    if isinstance(option.default, tuple):
        size = len(option.default)
        return st.lists(one, min_size=size, max_size=size, unique=option.distinct).map(tuple)
    return st.just(option.default) | one
