"""What a reader must know of two folders, so as not to be misled by their differences."""

from collections.abc import Iterator, Sequence

from dicepress.diff.output_folder import Contents, OutputFolder
from dicepress.errors import all_of
from dicepress.kit import manifest

_CURE = "Build both with the same --paper and --ink to find what to reprint."
_SAME_PIECES = "The pieces look the same either way, and changes.pdf follows the new build."
_EFFECTS = {
    "sides": _SAME_PIECES,
    "bleed": _SAME_PIECES,
    "offset": _SAME_PIECES,
    "game": "Only the games in both are compared, and page numbers are not. Shared pieces, such "
    "as the box, depend on which games are built.",
    "only": "Only the files in both are compared.",
    "players": "So pieces, sentences and odds may differ though no rule has changed.",
    "sets": "A piece with a set's number on it differs from one without.",
    "seed": "So the worked examples differ though no rule has changed.",
    "large-print": "So every page to read differs, though its words may not.",
    "no-odds": "So the odds are not compared, and their sentences are in only one book.",
}


def folder_notes(old: OutputFolder, new: OutputFolder) -> Iterator[str]:
    if old.path.samefile(new.path):
        yield (
            f"{old.path} and {new.path} are the same folder, so nothing differs. Give each "
            "build an --out of its own, or copy the folder before you build again."
        )
    folders = {folder.path: folder for folder in (old, new)}.values()
    if others := [folder.path for folder in folders if not folder.contents]:
        yield (
            f"{all_of(others)} {'come' if others[1:] else 'comes'} from a different release of "
            "dicepress, so only the settings are compared. Build both with this release to "
            "find what to reprint."
        )
    for folder in folders:
        if folder.edited:
            yield (
                f"{folder.path / manifest.NAME} has been edited since the build, so what follows "
                "may be wrong. Build the folder again to be sure."
            )
        if changed := folder.changed_files():
            yield (
                f"Missing from {folder.path}, or changed since the build: {_some(changed)}. "
                "The comparison is of what was built."
            )
        if folder.contents and (earlier := [file.path for file in folder.contents.earlier]):
            yield (
                f"Only the last build in {folder.path} is compared, and not the files that "
                f"earlier builds left there: {_some(earlier)}."
            )


def stock_note(was: Contents, now: Contents) -> str:
    """Empty if the two are on the same paper and in the same ink."""
    both = {"paper": (was.paper, now.paper), "ink": (was.print.ink, now.print.ink)}
    differences = [f"{name} ({a}, and now {b})" for name, (a, b) in both.items() if a != b]
    if not differences:
        return ""
    return (
        f"The folders have different {' and different '.join(differences)}, so their pieces "
        f"and pages are not compared. {_CURE}"
    )


def option_notes(was: Contents, now: Contents) -> Iterator[str]:
    if was.build.code != now.build.code:
        yield (
            "The folders come from different releases of dicepress, so some differences may be "
            "the press's own, and not yours."
        )
    before, after = _options(was), _options(now)
    for name, effect in _EFFECTS.items():
        if before[name] != after[name]:
            old, new = _as_typed(name, before[name]), _as_typed(name, after[name])
            if name == "sides" and "fronts" in (before[name], after[name]):
                effect = "So each piece that has a back in only one of them differs."
            yield f"The old folder was built {old}, and the new one {new}. {effect}"


def _options(contents: Contents) -> dict[str, object]:
    build, printing = contents.build, contents.print
    return {
        "sides": printing.sides,
        "bleed": f"{printing.bleed:g}",
        "offset": "{:g},{:g}".format(*printing.offset),
        "game": " --game ".join(build.game),
        "only": " --only ".join(build.only),
        "players": build.players,
        "sets": build.sets,
        "seed": ascii(contents.seed),
        "large-print": build.large_print,
        "no-odds": build.no_odds,
    }


def _as_typed(name: str, value: object) -> str:
    if not value:
        return f"without --{name}"
    return f"with --{name}" if value is True else f"with --{name} {value}"


def _some(names: Sequence[str]) -> str:
    return all_of([*names[:4], f"{len(names) - 4} more"] if names[4:] else names)
