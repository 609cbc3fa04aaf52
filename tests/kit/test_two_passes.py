"""`--sides manual` at the printer: piles of the built PDFs' pages, handled as those pages say."""

import json
import re
import shutil

import pytest

from support.builds import manifest, run
from support.many_games import BACK, CARD, cards, many_games
from support.pdfs import page_texts
from support.printers import PRINTERS, Loading, Printer, do_the_trial, two_passes, typed
from support.projects import write_files

FLAGS = {False: [], True: ["--reverse-backs"]}
RANGE = r"(\d+(?:-\d+)?(?:, \d+(?:-\d+)?)*)"
SIZES = {"tall": (180, 240), "wide": (180, 220)}  # each takes a whole sheet
PIECES = {
    1: cards("tall", 1) + cards("wide", 1, "") + cards("poker", 10),  # an empty back in the middle
    2: cards("tall", 2, BACK + 'stock = "paper"\n') + cards("wide", 1),
    3: cards("wide", 1, ""),
}


def project_in(folder):
    files = {f"templates/art/{name}.svg": CARD.format(*size) for name, size in SIZES.items()}
    return [*many_games(folder, 3, PIECES.get, files | {"content/pieces.toml": ""}), "--no-odds"]


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    """The output folder without the flag, and with it."""
    outs = {}
    for reverse, flags in FLAGS.items():
        folder = tmp_path_factory.mktemp("kit")
        result = run("build", *project_in(folder), "--sides", "manual", *flags)
        assert (result.exit_code, "Warning" in result.stderr) == (0, False), result.stderr
        outs[reverse] = folder / "output"
    return outs


def texts(out, name):
    return page_texts((out / name).read_bytes())


def cards_on(page, side):
    return sorted(re.findall(rf"{side} of (.*?)\.", page or ""))


def lands_right(sheets):
    def is_own(front, back):
        if "Printer test" in front:
            return f"Back of sheet {re.search('Sheet (.) of', front)[1]}" in back
        two_sided = cards_on(front, "Face") if "Reload" in front else []
        return cards_on(back, "Rear") == two_sided and bool(back) == bool(two_sided)

    return all(back is not None and up and is_own(front, back) for front, back, up in sheets)


def halves(pages):
    return pages[: len(pages) // 2], pages[len(pages) // 2 :]


@pytest.fixture(scope="module")
def answers(kits):
    trial = texts(kits[False], "components/calibration.pdf")
    return {printer: do_the_trial(printer, trial) for printer in PRINTERS}


@pytest.mark.parametrize(("face_up", "needs_flag"), [(True, False), (False, True)])
def test_the_steps_on_a_sheet_work_with_one_order_and_not_the_other(kits, face_up, needs_flag):
    printer = Printer(False, face_up, False, False)
    for reverse, out in kits.items():
        fronts, backs = halves(texts(out, "components/race-1-pieces.pdf"))
        loading = Loading.told_by(" ".join(fronts))
        assert lands_right(two_passes(printer, loading, fronts, backs)) == (reverse == needs_flag)


def test_the_trial_gives_the_same_answer_when_it_was_built_with_the_flag(kits, answers):
    trial = texts(kits[True], "components/calibration.pdf")
    assert len(trial) == 4
    assert {printer: do_the_trial(printer, trial) for printer in PRINTERS} == answers
    assert len(set(answers.values())) == 8


def test_the_kits_own_trial_works_for_a_family_with_only_a_print_dialogue(kits):
    kit = texts(kits[False], "kit.pdf")
    test, whole = (
        [
            [kit[n - 1] for n in typed(each)]
            for each in re.search(rf"{name} fronts {RANGE}, backs {RANGE}", kit[0]).groups()
        ]
        for name in ("Printer test:", "On card:")
    )
    for printer in PRINTERS:
        loading, reverse = do_the_trial(printer, test[0] + test[1])
        backs = whole[1][:: -1 if reverse else 1]
        assert lands_right(two_passes(printer, loading, whole[0], backs)), printer


@pytest.mark.parametrize(
    "name", ["components.pdf", "components/race-1-pieces.pdf", "components/race-2-pieces.pdf"]
)
def test_with_the_trials_answer_every_back_lands_on_its_front(kits, answers, name):
    pages = {reverse: texts(out, name) for reverse, out in kits.items()}
    for printer, (loading, reverse) in answers.items():
        assert lands_right(two_passes(printer, loading, *halves(pages[reverse]))), printer


def test_each_pile_in_the_guide_can_be_printed_alone(kits, answers):
    pages = {reverse: texts(out, "kit.pdf") for reverse, out in kits.items()}
    for printer, (loading, reverse) in answers.items():
        kit = pages[reverse]
        assert Loading.told_by(kit[0]) == Loading.told_by(" ".join(kit[1:]))
        piles = re.findall(rf"fronts {RANGE},? backs {RANGE}", kit[0])
        assert len(piles) == 6  # Race 1, Race 2 twice, the printer test, and the whole kit twice
        for pile in piles:
            fronts, backs = ([kit[n - 1] for n in typed(each)] for each in pile)
            assert len({"Plain paper" in front for front in fronts}) == 1
            assert lands_right(two_passes(printer, loading, fronts, backs)), (printer, pile)
        assert "" in [kit[n - 1] for n in typed(piles[0][1])]
        own = {card for n in typed(piles[0][0]) for card in cards_on(kit[n - 1], "Face")}
        assert len(own) == 12
        assert re.search(r"Race 3 2 players \d+ \d+ About", kit[0])  # no backs, so only one pass


def test_in_duplex_two_sided_paper_is_listed_apart_from_the_rules(tmp_path):
    assert run("build", *project_in(tmp_path), "--sides", "duplex").exit_code == 0
    kit = texts(tmp_path / "output", "kit.pdf")
    pages = [
        kit[n - 1] for n in typed(re.search(rf"Race 2 2 players \d+ both sides {RANGE}", kit[0])[1])
    ]
    assert [cards_on(page, "Face") for page in pages[::2]] == [
        cards_on(page, "Rear") for page in pages[1::2]
    ] == [["Race 2 tall 0"], ["Race 2 tall 1"]]  # fmt: skip


@pytest.mark.parametrize("reverse", FLAGS)
def test_check_passes_and_catches_the_other_order(kits, tmp_path, reverse):
    out = shutil.copytree(kits[reverse], tmp_path / "output")
    listed = manifest(out)
    listed["files"] = [file for file in listed["files"] if "race-" in file["path"]]
    for claimed, code in ((reverse, 0), (not reverse, 1)):
        listed["print"]["reverse_backs"] = claimed
        (out / "manifest.json").write_text(json.dumps(listed), "utf-8")
        result = run("check", "--out", out)
        assert (result.exit_code, "not print behind its front" in result.output) == (
            code,
            code == 1,
        )


def test_a_deck_has_its_backs_in_either_order_and_points_to_the_trial(tmp_path):
    deck = write_files(tmp_path, {"d.csv": "name,back,qty\nEmber,Spell,19\n"}) / "d.csv"
    for reverse, flags in FLAGS.items():
        assert run("cards", deck, "--sides", "manual", *flags).exit_code == 0
        fronts, backs = halves(texts(tmp_path, "d.pdf"))
        assert "build --only calibration --sides manual" in fronts[0]
        order = "".join(re.search(r"Back of sheet (\d)", back)[1] for back in backs)
        assert order == ("321" if reverse else "123")


def test_an_exported_back_keeps_the_number_of_its_front(tmp_path):
    deck = write_files(tmp_path, {"d.csv": "name,back,qty\nEmber,Spell,10\n"}) / "d.csv"
    backs = []
    for flags in FLAGS.values():
        run("export", "svg", "--cards", deck, "--out", tmp_path, "--sides", "manual", *flags)
        backs.append((tmp_path / "svg/d/sheet-1-back.svg").read_bytes())
    assert backs[0] == backs[1]


@pytest.mark.parametrize(
    "command", ["build --only calibration", "cards d.csv", "export dxf --only djibouti-cards"]
)
def test_the_option_alone_gets_a_warning_every_time(tmp_path, monkeypatch, command):
    monkeypatch.chdir(write_files(tmp_path, {"d.csv": "name\nEmber\n"}))
    for _ in ("made", "cached"):
        warned = run(*command.split(), "--reverse-backs").stderr
        assert warned.count("Warning: --reverse-backs works only with --sides manual") == 1
    write_files(tmp_path, {"content/kit.toml": "[print]\nreverse_backs = true\n"})
    assert "Warning: content/kit.toml:2: reverse_backs works" in run(*command.split()).stderr
    assert "Warning" not in run(*command.split(), "--sides", "manual").stderr


@pytest.mark.parametrize("reverse", FLAGS)
def test_the_booklet_says_how_to_feed_it_twice(kits, reverse):
    cover = texts(kits[reverse], "rulebook-booklet.pdf")[0]
    assert "other end first" in cover
    assert ("even pages in reverse order" in cover) == reverse
