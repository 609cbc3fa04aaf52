import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress import InputError
from dicepress.project.registry import built_in
from dicepress.project.settings import as_typed
from dicepress.tuning.candidates import MOST_CANDIDATES, search_for
from dicepress.tuning.values import typed_values


@pytest.mark.parametrize(
    ("game", "typed", "expected"),
    [
        ("numero", "points_per_die=2..4", [2, 3, 4]),
        ("numero", "numero.points_per_die = 4 .. 2", [2, 3, 4]),
        ("numero", "points_per_die=2–3, 8 12,3", [2, 3, 8, 12]),
        ("numero", "points_per_die=2…3", [2, 3]),
        ("numero", "'after_failed_steal=*'", ["fresh-run", "same-run"]),
        ("numero", "after_failed_steal=“Same-Run”", ["same-run"]),
        ("djibouti", "cards=7..12", [8, 10, 12]),
        ("tween", "finish=10..35:10", [10, 20, 30]),
        ("towerdice", "rebuilds=unlimited,0..1", ["unlimited", 0, 1]),
        ("icarus", "may_decline=yes,false", [True, False]),
        ("in-and-out", "values=3,2/4,1", [(3, 2), (4, 1)]),
        ("in-and-out", "values=[3, 2], [4, 1]", [(3, 2), (4, 1)]),
        ("in-and-out", "values=3,2..4", [(3, 2), (3, 4)]),
    ],
)
def test_values_as_people_type_them(project, game, typed, expected):
    (values,) = typed_values(project.entry(game), [typed]).values()
    assert (values.count, list(values.each)) == (len(expected), expected)


def test_a_key_given_twice_takes_both_lots(project):
    values = typed_values(project.entry("djibouti"), ["cards=6,8", "cards=8,12"])
    assert list(values["cards"].each) == [6, 8, 12]


@pytest.mark.parametrize(
    ("game", "typed", "message"),
    [
        ("djibouti", "cards", "needs a setting and its values"),
        ("djibouti", "cards=,", "needs a setting and its values"),
        ("djibouti", "card=6", 'Did you mean "cards"'),
        ("djibouti", "tween.finish=20", '"tween" is not this game'),
        ("djibouti", "cards=6,7", 'cannot be "7". It takes 6, 8, 10 or 12'),
        ("djibouti", "cards=4..8", "cannot be 4..8"),
        ("djibouti", "cards=7..7", "cannot be 7..7"),
        ("djibouti", "cards=6..12:0", "cannot be 6..12:0"),
        ("tween", "finish=10..999999999999", "It takes 10 to 100"),
        ("tween", "holds=1..2", "cannot be 1..2"),
        ("in-and-out", "values=3,3", "2 different values"),
        ("in-and-out", "values=3,2,4,1", "Put a / between"),
        ("icarus", "lowest=30..32", r"conflict in every candidate \(3 in all\)"),
        ("icarus", "faces=*", f"has 65,536 candidates.*the most is {MOST_CANDIDATES}"),
        ("icarus", "start=* lowest=*", r"has 1,521 candidates \(39 of start × 39 of lowest\)"),
    ],
)
def test_a_wrong_search_is_refused_before_any_work(project, game, typed, message, work):
    with pytest.raises(InputError, match=f"^--try: .*{message}"):
        search_for(project.entry(game), typed.split(), None)
    assert not work


@given(st.sampled_from(["finish", "holds"]), st.text("0123456789.,:*-/[] …=bouts", max_size=9))
def test_whatever_is_typed_is_refused_or_gives_values_that_the_setting_takes(project, key, text):
    entry = project.entry("tween")
    try:
        values = typed_values(entry, [f"{key}={text}"])[key].each
    except InputError as error:
        assert error.place == "--try"
    else:
        (option,) = (each for each in entry.engine.options if each.key == key)
        assert values and set(values) <= set(option.choices)


@pytest.mark.parametrize("game", [id_ for id_, e in built_in().items() if not e.randomiser])
def test_with_nothing_named_every_setting_is_varied_alone_as_set_would_take_it(project, game):
    entry = project.entry(game)
    search = search_for(entry, [], None)
    changes = [search.changes(each.settings) for each in search.games]
    assert changes[0] == {} and {len(each) for each in changes[1:]} == {1}
    assert {key for each in changes for key in each} == set(entry.settings)
    assert len(changes) < 40
    for each, candidate in zip(changes, search.games, strict=True):
        typed = [f"{key}={as_typed(value)}" for key, value in each.items()]
        assert entry.changed(typed, "test").settings == candidate.settings
