"""A build's words, made fit for the bundled fonts, since its project's own are not at hand."""

import logging
from functools import cache

from dicepress.errors import InputError
from dicepress.press.fonts import Fonts

log = logging.getLogger(__name__)

LONGEST = 1500  # characters


class Printable:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts, self._shown = fonts, cache(self._character)
        self._lacking: list[str] = []

    def __call__(self, text: str, most: int = LONGEST) -> str:
        return "".join(map(self._shown, text[:most])) + "…" * (len(text) > most)

    def warn(self) -> None:
        if self._lacking:
            log.warning(
                'The bundled fonts lack %s, so the words in changes.pdf have "?" instead. '
                "The pieces themselves keep their own fonts.",
                ", ".join(f"U+{ord(each):04X}" for each in self._lacking[:8]),
            )

    def _character(self, character: str) -> str:
        try:
            for role in self._fonts.roles:
                if not role.startswith("code"):  # which is loaded only if it is printed
                    self._fonts.runs(character, role)
        except InputError:
            self._lacking.append(character)
            return "?"
        return " " if character in "\n\t" else character
