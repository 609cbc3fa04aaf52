"""One card model of each kind, and its building steps, each made only once."""

from functools import cache

from dicepress.models.box import box
from dicepress.models.cube import cube
from dicepress.models.instructions import instruction_sheets
from dicepress.models.octahedron import octahedron
from dicepress.models.ring import ring
from dicepress.models.tower import tower
from dicepress.models.tube import tube
from dicepress.print_options import PrintOptions
from dicepress.shapes.tuck_box import box_size
from support.sheets import loader_in, tagged_pdf

MODELS = {
    "d6": lambda s: cube(s, "d6", "Red die", "red"),
    "d8": lambda s: octahedron(s, "d8", "Word die", ["Win"] * 3 + ["Lose"] * 5),
    "box": lambda s: box(s, "box", "Box", box_size((63.5, 88.9), 40), "Games"),
    "small ring": lambda s: ring(s, "ring", "Ring", 78),
    "large ring": lambda s: ring(s, "ring", "Ring", 178),
    "tower": lambda s: tower(s, "tower", "Branch of Fate tower", "Branch of Fate"),
    **{f"tree {n}": lambda s, n=n: tube(s, "tree", "Branch of Fate", n) for n in range(2, 7)},
}


@cache
def model_of(kind):
    return MODELS[kind](loader_in())


@cache
def steps_of(kind, paper):
    sheets = instruction_sheets(loader_in(), model_of(kind), PrintOptions(paper=paper), "Kit")
    return tagged_pdf(sheets, loader_in())
