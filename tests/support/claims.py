"""The phrases in which each game may print a number, filled in by asking its engine.

The numbers come from playing the engine or from its settings, and never from `facts`, which is
what the templates read. Phrases are as `printed.plain` gives them, with "|" or a line between.
"""

import re
from fractions import Fraction
from itertools import product
from math import ceil

from dicepress.odds.fair_range import fair_range
from support.printed import plain, shows

# True at every setting. Mostly "one" as a pronoun, and what a single ordinary die means.
ALWAYS = "1 of your|1 die|die × 1|each 1|1 try|1 more die|1 roll|77% of the time"


def claims_of(entry, players, advice) -> list[str]:
    game = entry.game()
    own = _BY_GAME[entry.id](game, game.view(game.start()), entry, players, advice)
    most = f"takes up to {max(entry.engine.seats)} players"
    phrases = re.split(r"[|\n]", "|".join([ALWAYS, entry.title, most, *own]))
    return [plain(phrase) for phrase in phrases if phrase.strip()]


def _listed(items, word="and"):
    *others, last = list(map(str, items)) or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def _ways(game, state, rule):
    """In how many ways the next throw applies the rule."""
    steps = (game.step(state, roll) for roll in product(*game.dice(state)))
    return sum(any(event.rule.endswith(f".{rule}") for event in step.events) for step in steps)


def _djibouti(game, view, entry, players, advice):
    cards, each = len(view["cards"]), view["counts"][0]
    rolled = [game.step(game.start(), (face,)).state for face in range(1, 7)]
    (winning,) = [s.roll for s in rolled if game.result(game.step(s, game.sensible(s)).state)]
    yield f"""all {cards} cards|all {cards} show|with {cards} cards, whatever|2-sided card × {cards}
        row, {each} green and {each} red|out {each} green and {each} red|green: {each}|red: {each}
        of the 6 numbers|just 1 wins at once: a ({winning}). that is a chance of 1/6
        leave {advice["best_leave"]} card|leave {advice["best_leave"]} cards
        worst is to leave {advice["worst_leave"]}|exactly 1 number wins
        1 of you is|on 1 side|in 1 turn|in 1 colour|all 1 colour"""
    yield (
        "play with 8 cards|2 of the 8 are spares|2 spare cards|2 coins"
        if cards == 6
        else "play with only 6 cards"
    )


def _in_and_out(game, view, entry, players, advice):
    (a, b), spaces = game.settings["values"], len(view["spaces"])
    splats, doubles, supply = view["splats"][0], view["doubles"][0], game.supply
    rolling = game.start()._replace(phase="roll")
    lands = [
        face for face in range(1, 7) if game.view(game.step(rolling, (face,)).state)["totals"][0]
    ]
    odd, even = (" ".join(f"({face + more})" for face in lands) for more in (0, 1))
    yield f"""holds {spaces} spaces
        all {spaces} spaces|its {spaces} spaces|with {spaces} spots|{a}, {b}, {a}, {b}
        odd roll {odd}|even roll {even}|{supply} counters of each|numbered counter × {4 * supply}
        {splats} splat|{splats} splats|splat × {2 * splats}
        {doubles} double|{doubles} doubles|double × {2 * doubles}
        with 2 of them, {2 * a + b} points become {4 * (2 * a + b)}
        give up your {min(a, b)}s and keep your {max(a, b)}s
        play the other 1|take 1 in place|a die has 6 numbers, and {len(lands)} of
        chance of {Fraction(len(lands), 6)}|{shows("the diagram", [*view["totals"], a, b, a, b])}
        by the {view["due"][0]} at your end|{shows("circle", [a, b, a, b])}|next marker × 2
        circle × 1|ring × 1|1 player takes|in 2 colours|special 1|first 1 number|right 1|1 word"""
    yield f"until only 12 are left, and use {ceil(12 / 2)} counters of each" * (spaces > 12)
    yield from (f"of {held} counters, {ceil(held / 2)} must go" for held in range(supply + 1))
    for name in (f"{seat} {value}" for seat in entry.seats for value in (a, b)):
        yield f"{name}|{shows(name, name.split()[-1:])}"


def _six_out_of_six(game, view, entry, players, advice):
    def after(stage, face):
        state = game.start()._replace(stages=(stage, 1))
        return game.step(state, (face,) * stage).state

    last = next(stage for stage in range(1, 20) if game.result(after(stage, 1)))
    back = {stage: after(stage, 6).stages[0] for stage in range(1, last + 1)}
    others = [stage for stage in back if stage not in (3, last)]
    for stage, to in back.items():
        sent = f"stay on stage {to}" if to == stage else f"go back to stage {to}"
        yield f"({(stage - 1) % 5 + 1}) {entry.names['dice'][stage - 1]}|on stage {stage}, {sent}"
        yield f"fail stage {stage}, and you {sent}|rule applies. you {sent}" * (stage in (3, last))
        yield f"on stage {stage}: " + ("stay" if to == stage else f"back to stage {to}")
        yield f"fail: back to stage {to}" * (to != stage)
    yield "on any other: back to stage 1" * (back[2] == 1)
    if back[2] == 1:
        yield f"stage {_listed(others, 'or')}, start again from stage 1"
    starts = "stage 1" if back[2] == 1 else "the same stage"
    yield f"""after failing stage {_listed(others, "or")}, your next turn starts on {starts}
        after failing stage {last}, your next turn starts on stage {back[last]}
        on stage {last}, the|part of the way. you go back to stage {back[last]}"""
    (behind,) = advice["comeback"]
    yield f"""{last} stages|clear stage {last}|{last} dice|die × {last}
        {last} out of {last}|{shows("the diagram", back)}|{shows("ladder", back)}|ladder × 1
        marker × {players}|has {players} marker|has {players} markers
        marker on stage 1|starts on stage 1|up 1|the 1 before|worse than 1|1 6 or several|than 1 6
        dreaded (6)|no 6|a 6|every 6|no (6)|any (6)|if you fail stage 3, stay where
        after failing stage 1 or 2|stages {_listed(others[2:])} work
        single 6|stage {_listed(others[2:])} works|winning 1|count as 1|only 1 thing
        stages {_listed(others[2:])} are|stage {_listed(others[2:])} is|as stages 1 and 2
        on stage 1 or 2, you try again|stage {_listed(others, "or")} puts you on stage 1
        stage {_listed(others, "or")} means starting again from stage 1
        says both “4 dice”|which has 5|left with {back[last]} die|left with {back[last]} dice
        fall in 6 ways, and 5 are|2 dice can fall in 6 × 6 ways, and 5 × 5 are
        stage 2 with a chance of 25/36|by stage {last} it is down to {(5 / 6) ** last:.0%}
        try in {round((6 / 5) ** sum(back))} climbs|about to roll on stage 1
        waits on stage {behind["stage"]}, you still win {behind["chance"]:.0%}"""


def _tween(game, view, entry, players, advice):
    finish, holds = view["finish"], game.count(game.start(), "tween.hold", rolls=3)["ways"]
    table = advice["blow_table"]
    yield f"stake of {table['stake']}|" + " ¦ ".join(f"they have {n}" for n in table["theirs"])
    for row in table["rows"]:
        yield " ¦ ".join(
            [
                str(row["mine"]),
                *({0: "never", 1: "only 1"}.get(n, f"1 to {n}") for n in row["highest"]),
            ]
        )
    yield "suggests a finishing line at 30. race to 50 points instead" * (finish < 50)
    rows = 3 + (game.blow_target((2, 4, 5, 1)) == 1)  # the failed escape needs one, if it counts
    yield f"roll marker × {rows}|keep 1 marker|1 for each player|1 for the hold"
    yield "1 for the escape" * (rows > 3)
    yield "the first 2 in|first 2 rolls" * game.bouts
    last_row = (finish - 1) // 10 * 10  # a long track is cut down to two rows and its last
    yield shows("the diagram", [n for n in range(finish + 1) if n <= 20 or n > last_row])
    yield f"""finish at {finish}|start, 0, at|rows of 10
        reach {finish} points|to {finish} points|at {finish} points|pass {finish} points
        first to {finish} wins|{shows("track", range(finish + 1))}|track × 1|score marker × 2
        start on 0|+10|down adds 10|1 of you is|your 2|their 2|2 of your|2 of yours|holder's 2
        3 rolls|bouts of 3|next 3|markers on 0|1 of yours|1 more roll|which of the 2|lower 1
        a 1 counts as 7 in a blow against a 6
        beat a (6) they need a (1), which counts as 7|a 1 beats a 6|it is only a 1|(1) beats (6)
        a 1 against a 6|higher than a 6, so against a 6 a 1 counts as 7|which counts as 7
        6 × 6 × 6 = 216 ways, and {holds} of them|chance of {Fraction(holds, 216)}
        2, 4, 6, and a 1 escapes|2, 4, 5 is a hold|5, 4, 2 is a hold|5, 4, 2 make|2, 4, 4 do not"""


def _towerdice(game, view, entry, players, advice):
    towers, limit = len(view["towers"][0]), (view["rebuilds_left"] or [0])[0]
    built = game.start()._replace(towers=((4,) * towers,) * 2)
    hits = _ways(game, built._replace(phase="attack"), "hit")
    rebuilds = _ways(game, built._replace(phase="rebuild"), "rebuild")
    yield from (f"{shows(f'value {face}', [face])}|value {face}" for face in range(1, 7))
    behind = advice["rebuild_when_behind_by"]
    yield f"""all {towers} of|all {towers} to win|rolls {towers} times|opponent's {towers} towers
        value token × {6 * 2 * towers}|mat × 2|siege for 2|rebuild token × {2 * limit}
        {limit} rebuild|{limit} rebuilds|at most {limit} a game|1 of these|1 attack|this 1|give 1 up
        tower of 6 falls only to a (1), which counts as 7|only (1) topples a 6
        toppling a 6|tower of 6 falls only to a 1, which counts as 7|no 7 for|counts as 7 and
        a 1 is only a 1|even against a 6|a 1 does not count as 7|where a 6 could not
        tower of 4 falls to {hits} of the die's 6 numbers: a chance of {Fraction(hits, 6)}
        2 dice can fall in 36 ways, and yours is higher in {rebuilds}
        works with a chance of {Fraction(rebuilds, 36)}
        least {behind} tower|least {behind} towers"""


def _numero(game, view, entry, players, advice):
    goal, start = view["goal"], game.start()
    yield shows("the diagram", range(goal > 6, goal + 1))  # in a narrow space, the marker covers 0
    dice = next(n for n in range(1, 20) if game.result(start._replace(cleared=(n, 0))))
    run = min(2, goal - 1)
    steals = _ways(game, start._replace(run=(1, 2)[:run], points=run, repeat=1), "steal")
    yield from (f"({at % 6 + 1}) {colour}" for at, colour in enumerate(entry.names["dice"]))
    yield "needs only 4 points" * (goal > 4)
    yield f"""points from 0 to {goal}
        {dice} coloured dice|die × {dice}|score {goal} points|have {goal} points
        at {goal} points|score {goal} on|{shows("mat", range(goal + 1))}|mat × 1
        player marker × 2|run marker × 6|points marker × 1|all 6 numbers
        marker on 0|back to 0|has 0|scores 1 point|1 more point|plus 1|1 marker serves
        {entry.names["dice"][-1]} 1
        run of 2, 5 and 3, the inventor lists 1, 2 or 4|but 2 is in|they are 1, 4 or 6
        2, 5, 3, and another 5|a 4 or a 6 would steal too, but not a 2
        holds {run} number|holds {run} numbers|other {steals} will steal
        {steals} ways out of 6, a chance of {Fraction(steals, 6)}
        win {advice["lead"][0]["chance"]:.0%} of"""


def _icarus(game, view, entry, players, advice):
    low, high, scores = view["lowest"], view["highest"], view["lives"][0]
    lives, start, faces = len(scores), scores[0], game.dice(game.start())[1]
    for word in set(faces):
        ways = faces.count(word)
        yield f"{ways} faces say {word}|{word} is on {ways} of them"
        yield f"roll {word} with a chance of {Fraction(ways, len(faces))}"
    yield from (shows(f"tracks, {seat}", [*range(low, high + 1)] * lives) for seat in entry.seats)
    yield f"""from {low} by the sea to {high} under
        {lives} lives|{lives} markers|marker on {start}|start at {start}|from {low} to {high}
        above {high}|below {low}|over {high}|under {low}|{shows("the diagram", scores * 2)}
        has {len(faces)} faces|near {(low + high) // 2}|mats for {players}|mat × {players}
        marker × {lives * players}|best with 2 to 4|“dump 4 on|“steal 2 from
        1 life of|1 life fewer|1 of yours|1 of an|from 1 point up|level 2 lives
        playing 1|pull 1|push 1
        than 1|into 1 or|whenever 1 is|low 1|high 1|lower 1|last 1|between the 2 lives"""


def _branch_of_fate(game, view, entry, players, advice):
    exits, counters = len(view["spheres"]), len(view["waiting"])

    least, most = fair_range(game, 120)
    yield "exits, 2 or more, end in"
    dropped = counters if counters >= 6 else 12
    yield shows("the diagram", [*range(1, exits + 1), *view["waiting"]]) * (counters <= 12)
    yield from (f"catcher {number}" for number in range(1, exits + 1))
    yield from (f"counter {n}|{shows(f'counter {n}', [n])}" for n in view["waiting"])
    if exits == 2:
        yield """1, 2 or 3 the catchers keep|4, 5 or 6 they swap|4, 5 or 6 the catchers swap
            2 cups|2 clear cups|2 models|2 spheres|about 41 minutes|tower × 1"""
    yield "with 3 exits" * (exits == 3)
    yield f"""{exits} numbered exits|{exits} exits|{exits} catchers|more than {exits}|over {exits}
        stands in for {exits}|the {counters} numbered|all {counters} counters|{counters} to drop
        {shows("the diagram", range(1, exits + 1))}|numbered counter × {counters}|tree × 1
        13 to 17 hours|about 10 minutes|drop 120 counters|from {least} to {most}|19 times in 20
        drop {dropped} counters|do 5 rounds|round ¦ 1 ¦ 2 ¦ 3 ¦ 4 ¦ 5 ¦|to {1 / exits:.0%}
        dropped {f"¦ {dropped} " * 5}¦ {5 * dropped} ¦|for all {5 * dropped}
        each 1|fuller 1|unfair 1|if 1 sticks|the same 1
        counts as 1|renumbering roll is a 1|1 entrance|1 handful|last 1 in
        until 1 is left|1 at a time|first to 3 wins|children under 3|than 12 at once|10 mm
        1 counter has|chance of {Fraction(1, exits)}
        2 counters can fall in {exits} × {exits} = {exits**2} ways, and {exits} of those"""


_BY_GAME = {
    "djibouti": _djibouti,
    "in-and-out": _in_and_out,
    "six-out-of-six": _six_out_of_six,
    "tween": _tween,
    "towerdice": _towerdice,
    "numero": _numero,
    "icarus": _icarus,
    "branch-of-fate": _branch_of_fate,
}
