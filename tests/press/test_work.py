import math

import pytest

from dicepress.press.drawing import Drawing
from dicepress.press.imposition import impose
from dicepress.press.piece import Piece
from dicepress.press.work import RATES, cutouts_of, rounded_up, work_of, work_on
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import disc, rectangle


def work_for(loader, count, wanted, back=False, **printing):
    """Of cards that are 50 mm square."""
    art = Drawing(50, 50, ())
    cards = [
        Piece(str(n), "Card", rectangle(50, 50), art, art if back else None, grid=True)
        for n in range(count)
    ]
    sheets = impose(cards, "Cards", loader, PrintOptions(**printing))
    return work_on((cutouts_of(sheet.placements) for sheet in sheets), set(map(str, range(wanted))))


def test_a_shared_cut_counts_once_and_a_spare_not_at_all(loader):
    assert work_for(loader, 4, 4, bleed=3).straight == 0.8
    assert work_for(loader, 4, 4).straight < 0.8
    assert work_for(loader, 4, 1)[:3] == (1, 0.2, 0)


def test_a_sheet_that_folds_is_one_fold_and_one_joint_and_must_dry(loader):
    folded, duplex = (work_for(loader, 2, 2, True, sides=sides) for sides in ("fold", "duplex"))
    assert (folded.folds, folded.joints, duplex.folds, duplex.joints) == (1, 1, 0, 0)
    assert folded.minutes >= duplex.minutes + RATES.drying


def test_curves_and_short_edges_are_fiddly():
    holes = (disc(20, (50, 25)),)
    notched = ((0, 0), (100, 0), (100, 50), (10, 50), (10, 40), (0, 40))
    work = work_of(Piece("a", "A", notched, Drawing(100, 50, ()), holes=holes))
    assert work.straight == pytest.approx(0.28)
    assert work.fiddly == pytest.approx(0.02 + 0.02 * math.pi, abs=0.001)


def test_times_are_rounded_up():
    assert [*map(rounded_up, (5.1, 60, 60.5, 226, 241))] == [10, 60, 75, 240, 300]
