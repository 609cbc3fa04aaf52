"""What every game's own sheet must hold, read from its PDF."""

import math
import re

import pypdfium2
import pypdfium2.raw as pdfium

from support.pdfs import text_of
from support.printed import prose_of

# For each rule that an engine can list, the words that state it. {KEY} is a setting's value.
STATED = {
    "djibouti": {
        "turn": "turn over exactly that many cards",
        "either-colour": "you pick them, of either colour",
        "judged-last": "judge the row only when the turn is complete",
        "win": "you win when all the cards show your colour",
        "wrong-colour": "all your opponent's colour, they win",
    },
    "in-and-out": {
        "lands": "an odd roll lands the counter inside",
        "misses": "an even roll misses",
        "alternate": "yours go {values[0]}, {values[1]}, {values[0]}, {values[1]}",
        "supply": "if the number due has run out, play the other",
        "special": "in place of your number, which is then still due",
        "one-try": "it gets one try",
        "splat": "remove half of the numbered counters",
        "remove": "they pick which go back",
        "empty-splat": "even if they have none to lose",
        "splat-first": "after any Splat has done its work",
        "double": "that lands doubles your points",
        "doubles-stack": "once for each of your Doubles",
        "first-double-only": "but only once, however many",
        "win": "the higher total wins",
        "draw": "equal totals are a draw",
    },
    "six-out-of-six": {
        "climb": "move your marker up one",
        "keep-rolling": "keep going until you fail",
        "retry": "on stage 1 or 2, you try again",
        "retry-higher": "stages 4 and 5 work the same way",
        "restart": "start again from stage 1",
        "third-dice": "stage {third_stage_fallback}. This is the Third Dice Rule",
        "several-sixes": "several sixes are no worse than one",
        "sixth-dice": "stage {last_stage_fallback}. The end",
        "win": "the first player to clear stage 6",
        "alone": "if you play alone, count your turns",
    },
    "tween": {
        "hold": "if theirs lies between your two",
        "no-hold": "matching one of yours is not enough",
        "running": "any three rolls in a row can make a hold",
        "bouts": "in bouts of three rolls",
        "escape": "must roll higher than your number",
        "one-is-seven": "which counts as 7",
        "escape-target": "of your two rolls",
        "pinned": "if they fail, they are pinned",
        "score": "take the stake as points",
        "blow": "you score double the stake",
        "blow-misses": "your opponent scores the double instead",
        "blow-target": "to beat the number already rolled. That means",
        "fresh-start": "the player who was held",
        "win": "at {finish} points, wins",
    },
    "towerdice": {
        "build": "each roll is that tower's value",
        "hit": "if you roll higher than its value, the tower falls",
        "miss": "a tie is a miss",
        "one-is-seven": "counts as 7 against it",
        "one-try": "and then your turn is over",
        "attack-again": "earns another attack at once",
        "rebuild": "if your roll is higher, the tower stands again",
        "rebuild-fails": "if not, it stays down",
        "one-is-one": "here a 1 is only a 1",
        "rebuild-limit": "in the whole game",
        "win": "you win as soon as all four",
    },
    "numero": {
        "point": "not yet in your run, scores one point",
        "repeat": "a repeat scores nothing",
        "steal": "they steal all your points",
        "steal-scores": "and scores a point too",
        "steal-fails": "the steal fails. Keep your points",
        "next-die": "move your marker on to the next die",
        "keep-turn": "take that die at once",
        "die-kept": "is never lost",
        "full-run": "if your run now holds all six numbers",
        "win": "points on the green die wins",
    },
    "icarus": {
        "win": "Win: add it to one of your lives",
        "lose": "Lose: take it from one of your lives",
        "dump": "move it from one of your lives to any opponent's",
        "steal": "take it from one life of any opponent",
        "compulsory": "even if it costs your last life",
        "decline": "you may turn down a",
        "no-declining": "if you can. Playing one",
        "whole-number": "the whole number moves, never split",
        "sacrifice": "may cost you a life",
        "last-life": "not allowed if it would cost your last",
        "shift": "you may move points from it to a lower one",
        "shift-limit": "up to half the gap",
        "sun": "a life above {highest}",
        "sea": "below {lowest} is lost",
        "out": "a player with no life left is out",
        "survivor": "the last player with a life wins",
        "standstill": "nobody wins",
    },
}
# Words that only the game's own board, and its own list of what stands in, have.
OWN = {
    "djibouti": ("starts heads", "coins are the cards"),
    "in-and-out": ("Red Next {values[0]} {values[1]}", "a pencil and an eraser"),
    "six-out-of-six": ("each player has a lane", "a coin each"),
    "tween": ("Finish {finish}", "is heads and"),
    "towerdice": ("North East West South Red", "in a free window"),
    "numero": ("{points_per_die} Next die", "coins are the markers"),
    "icarus": ("over {highest} The sea: under {lowest}", "coins each"),
}


def letters(text: str) -> str:
    """Only the letters and digits, which no layout or Markdown changes."""
    return re.sub(r"[\W_]", "", text.lower())


def smallest_type(pdf: bytes) -> float:
    """In points, as printed."""
    sizes, matrix = [], pdfium.FS_MATRIX()
    for page in pypdfium2.PdfDocument(pdf):
        text = page.get_textpage()
        for n in range(text.count_chars()):
            if not chr(pdfium.FPDFText_GetUnicode(text, n)).isspace():
                pdfium.FPDFText_GetMatrix(text, n, matrix)
                sizes.append(pdfium.FPDFText_GetFontSize(text, n) * math.hypot(matrix.c, matrix.d))
    return min(sizes)


def sheet_faults(pdf: bytes, entry) -> list[str]:
    """What a built-in game's sheet lacks, at the entry's settings."""
    said = letters(text_of(pdf))
    rules = re.search(r"(?s)## Goal\n.*## The end\n.*?(?=\n## )", prose_of(entry))[0]
    lines = [re.sub(r"^\s*\d\. ", "", line) for line in rules.splitlines()]
    faults = [f"the chapter's line {line!r}" for line in lines if letters(line) not in said]
    stated = [STATED[entry.id][rule.id.partition(".")[2]] for rule in entry.game().rules()]
    phrases = (phrase.format(**entry.settings) for phrase in (*stated, *OWN[entry.id]))
    faults += [f"the words {phrase!r}" for phrase in phrases if letters(phrase) not in said]
    if text_of(pdf).count("Example: ") != 1:
        faults.append("one example")
    if smallest_type(pdf) < 8.99:
        faults.append(f"type of 9 pt: it has {smallest_type(pdf):.1f}")
    return faults
