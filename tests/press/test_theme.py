import pytest

from dicepress.errors import InputError
from dicepress.press.theme import read_theme
from dicepress.storage.files import Files
from support.projects import write_files


def theme_of(folder, text):
    return read_theme(Files(write_files(folder, {"templates/theme.toml": text})))


def test_a_projects_theme_overrides_key_by_key(tmp_path):
    text = "[colours]\nred = '#F00'\n[games]\npig = 'red'\n[fonts]\nbody = 'my.ttf'"
    theme, bundled = theme_of(tmp_path, text), read_theme(Files())
    assert theme.colours == {**bundled.colours, "red": "#ff0000"}
    assert theme.games == {**bundled.games, "pig": "#ff0000"}
    assert theme.fonts == {**bundled.fonts, "body": "my.ttf"}
    assert (theme.sizes, theme.fallbacks) == (bundled.sizes, bundled.fallbacks)
    assert theme.place("fonts", "body") == f"{tmp_path.as_posix()}/templates/theme.toml:6"
    assert theme.place("fonts", "label") == bundled.place("fonts", "label")


def test_a_theme_can_add_any_families(tmp_path):
    roles = ["title", "title-bold", "flavour", "body2", "label-light", "display-black", "Old Map"]
    theme = theme_of(tmp_path, "[fonts]\n" + "\n".join(f"'{role}' = 'a.otf'" for role in roles))
    assert list(theme.fonts) == [*read_theme(Files()).fonts, *roles]


def test_our_display_bold_is_not_paired_with_a_projects_own_display_font(tmp_path):
    bundled = read_theme(Files()).fonts
    own = theme_of(tmp_path, "[fonts]\ndisplay = 'a.ttf'").fonts
    assert bundled.keys() - own.keys() == {"display-bold", "display-bold-italic"}
    assert theme_of(tmp_path, f"[fonts]\ndisplay = '{bundled['display']}'").fonts == bundled


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[colors]", 'Did you mean "colours"'),
        ("[fonts]\nbodi = 'a.ttf'", 'Did you mean "body"'),
        ("[fonts]\nbody_bold = 'a.ttf'", 'Did you mean "body-bold"'),
        ("[fonts]\nlabel-italic-bold = 'a.ttf'", 'Did you mean "label-bold-italic"'),
        ("[fonts]\n'a:b' = 'a.ttf'", "cannot be called"),
        ("[fonts]\ntitle = { weight = 700 }", "file"),
        ("[sizes]\nbody = 0", "above 0"),
        ("[colours]\nred = '#12345'", "Give a colour like"),
    ],
)
def test_a_fault_gets_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"theme\.toml:2: .*{message}"):
        theme_of(tmp_path, text)


def test_a_colour_for_a_misspelt_game_gets_a_warning(tmp_path, caplog):
    write_files(tmp_path, {"content/numeros/game.toml": ""})
    theme_of(tmp_path, "[games]\ntwen = 'red'\ntween = 'red'\npig = 'red'\nnumeros = 'red'")
    (warning,) = caplog.messages
    assert warning.endswith('theme.toml:2: there is no game called "twen". Did you mean "tween"?')
