"""One game at the keyboard: tells what happens, asks at each choice, and looks back at the end."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from dicepress.examples.narrator import Narrator, by_turn
from dicepress.examples.replay import moves_option
from dicepress.examples.transcript import CAPPED
from dicepress.interactive.adviser import Adviser, in_words
from dicepress.interactive.answers import meaning
from dicepress.interactive.match import Match
from dicepress.interactive.review import Choice, review
from dicepress.interactive.seating import introduction
from dicepress.interactive.wording import Wording
from dicepress.play.playthrough import Play
from dicepress.protocol import Result

_SOLVED = "This game is now solved, so the computer uses best play."
_NOT_SOLVED = "This game cannot be solved, so the computer is the {} player."
_HELP = """\
Type a move’s number, or the name in its brackets. Or type:
  hint  to see each move’s {worth}, or what the {player} player would do
  undo  to go back to the last choice that a person made
  quit  to stop, and get the command that replays the game so far"""


class Dialogue:
    """People take the first `humans` seats. Rolls and forced moves use no line of input."""

    def __init__(
        self,
        narrator: Narrator,
        seed: int,
        humans: int,
        typed: Iterator[str],
        write: Callable[[str], None],
    ) -> None:
        self._narrator, self._humans, self._typed, self._write = narrator, humans, typed, write
        self._seats, self._wording = narrator.entry.seats, Wording(narrator)
        self._match, self._adviser = Match(narrator.game, seed), Adviser(narrator.game)
        self._choices: list[Choice] = []
        self._told = 0  # how many plays are on the screen
        self._style_unsaid = False

    def run(self) -> None:
        match = self._match
        self._style_unsaid = self._adviser.solved_if_known() is None
        opening = introduction(
            self._narrator.entry, match.game.players, self._humans, self._adviser
        )
        self._say(*opening, f"The dice come from --seed {match.seed}.", "")
        match.roll_on()
        while not match.over and self._choose(match.options()):
            match.roll_on()
        if match.over:
            self._tell()
            self._say(*self._wording.position(match.state))
        self._say(*self._ending())
        if self._choices and not match.game.randomiser:
            self._say("", *review(self._narrator, self._adviser, self._choices))

    def replay_options(self) -> list[str]:
        """Those that make `transcript` play this game, as far as it has gone."""
        match = self._match
        # A game that passes the cap can have more moves than a command line holds.
        every = not match.over or bool(self._choices and match.result)
        moves = moves_option(self._narrator, match.plays, every)
        return ["--seed", str(match.seed), *moves, *([] if match.over else ["--stop"])]

    def _choose(self, options: Sequence[Play]) -> bool:
        """Make a move, or take one back. False if the people have left."""
        if len(options) == 1:
            self._match.plays.append(options[0])
        elif self._match.seat >= self._humans:
            self._match.plays.append(self._computers(options))
        else:
            return self._ask(options)
        return True

    def _computers(self, options: Sequence[Play]) -> Play:
        if self._style_unsaid:
            self._style_unsaid = False
            unsolved = _NOT_SOLVED.format(self._adviser.player)
            self._say(_SOLVED if self._adviser.solved else unsolved, "")
        favourites = self._adviser.favourites(options)
        # Always taking the first of equal moves could loop for ever. An undo keeps the pick.
        luck = Random(f"{self._match.seed}:{len(self._match.plays)}").random()
        return favourites[int(luck * len(favourites))]

    def _ask(self, options: Sequence[Play]) -> bool:
        match, who = self._match, self._seats[self._match.seat]
        self._tell()
        self._say(*self._wording.position(match.state), *self._menu(options))
        while True:
            self._write(f"{who}, choose 1 to {len(options)} (or hint, undo, help, quit): ")
            typed = next(self._typed, "quit")
            self._say("")
            answer = meaning(typed, [str(option.move) for option in options])
            if isinstance(answer, int):
                self._choices.append(Choice(len(match.plays), options[answer], options))
                match.plays.append(options[answer])
                return True
            if answer == "quit":
                return False
            if answer == "undo" and self._choices:
                self._undo()
                return True
            if answer == "undo":
                self._say("There is no choice to undo yet.")
            elif answer == "hint":
                self._say(*self._hint(options))
            elif answer == "help":
                worth = "chance of winning" if self._adviser.aim == "win" else "mean score"
                self._say(
                    _HELP.format(worth=worth, player=self._adviser.player), "", *self._menu(options)
                )
            else:
                self._say("That is not one of the choices. Type a number from the list.")

    def _undo(self) -> None:
        last = self._choices.pop()
        self._match.take_back(last.at)
        self._told = last.at
        self._say(f"Back to {self._seats[last.chosen.seat]}’s choice in turn {last.chosen.turn}.")

    def _menu(self, options: Sequence[Play]) -> list[str]:
        note = self._wording.choosing(options[0])
        return [*([note] if note else []), *_numbered([self._wording.named(o) for o in options])]

    def _hint(self, options: Sequence[Play]) -> list[str]:
        favourites, named = self._adviser.favourites(options), self._wording.named
        worths = "chances" if self._adviser.aim == "win" else "mean scores"
        if not self._adviser.solved:
            return [
                f"This game is not solved, so the {worths} are not known. "
                f"The {self._adviser.player} player picks:",
                f"  {options.index(favourites[0]) + 1}. {named(favourites[0])}",
            ]
        chances = in_words([self._adviser.prospects(option) for option in options])
        width = max(map(len, chances))
        rows = [
            f"{chance:>{width}} {'(best)' if option in favourites else '':6} {named(option)}"
            for option, chance in zip(options, chances, strict=True)
        ]
        whose = "The table’s" if self._adviser.cooperative else "The"
        lines = [f"{whose} {worths}, with best play from then on:", *_numbered(rows)]
        if chances.count(chances[options.index(favourites[0])]) > len(favourites):
            lines.append(f"Of moves with equal {worths}, the best ends the game soonest.")
        return lines

    def _tell(self) -> None:
        """Whatever has happened since the last choice of a person."""
        plays, self._told = self._match.plays[self._told :], len(self._match.plays)
        turns = by_turn([event for each in plays for event in self._narrator.narrate(each)])
        for turn, lines in turns:
            label = f"Turn {turn}: " if turn else ""
            self._say(label + ("\n" + " " * len(label)).join(lines))
        if turns:
            self._say("")

    def _ending(self) -> list[str]:
        match, result = self._match, self._match.result
        if not match.over:
            return [f"The game is unfinished: play stopped in turn {match.turn}."]
        if result is None:
            return [f"The game is unfinished: {CAPPED}."]
        if match.game.randomiser:
            return []
        scores = self._narrator.final_scores(result)
        lines = [f"The game is over{self._verdict(result)}.", *filter(None, [scores])]
        if self._humans and not self._choices:
            lines.append("You had no choice to make, so no choice cost anything.")
        return lines

    def _verdict(self, result: Result) -> str:
        won = result.winner is not None
        if not won and self._adviser.aim != "win":
            return ""  # its scores tell how it went
        if self._adviser.cooperative and self._match.game.players > 1:
            return ": everyone wins" if won else ": everyone loses"
        if result.winner is not None:
            return f": {self._seats[result.winner]} wins"
        return f": {self._seats[0]} loses" if self._adviser.cooperative else ": nobody wins"

    def _say(self, *lines: str) -> None:
        self._write("".join(f"{line}\n" for line in lines))


def _numbered(rows: Sequence[str]) -> list[str]:
    width = len(str(len(rows)))
    return [f"  {number:>{width}}. {row}" for number, row in enumerate(rows, 1)]
