"""Projects for tests, whose settings do not depend on content/rules.toml."""

from collections.abc import Mapping
from pathlib import Path

from dicepress.project.project import Project, open_project
from dicepress.project.registry import built_in


def default_sets() -> list[str]:
    """A GAME.KEY=VALUE for every setting, at its engine's own default."""
    return [
        f"{game}.{option.key}="
        + ",".join(map(str, option.default if type(option.default) is tuple else [option.default]))
        for game, engine in built_in().items()
        for option in engine.options
    ]


def default_project(*sets: str) -> Project:
    """The bundled kit with the engines' own defaults, and then `sets`."""
    return open_project(None, [*default_sets(), *sets])


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def project_with(folder: Path, files: Mapping[str, str | bytes], *sets: str) -> Project:
    """A project that overrides some files. Unless rules.toml is one, settings are the defaults."""
    return open_project(write_files(folder, {"content/rules.toml": "format = 1\n", **files}), sets)
