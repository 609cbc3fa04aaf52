import numpy as np
import pytest
import shapely

from dicepress.shapes.plane import rectangle
from dicepress.shapes.projection import Silhouette, camera, hull, painting_order
from dicepress.shapes.tube import Tube, tube_assembly
from support.solids import normal


def test_a_camera_sees_up_as_up_and_is_not_a_mirror():
    view = camera(bearing=-90, elevation=0)  # from -y
    assert view.point((3, 9, 0)) == pytest.approx((3, 0))
    assert view.point((0, 9, 4)) == pytest.approx((0, 4))
    assert camera(-90, 30).point((0, 10, 0)) == pytest.approx((0, 5))


@pytest.mark.parametrize("exits", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("angles", [(17, 17), (100, 35), (-52, -14)])
def test_the_last_face_painted_at_any_point_is_the_nearest(exits, angles):
    view = camera(*angles)
    placed = [
        (frame, frame.points(panel.points))
        for net in tube_assembly(Tube(exits)).nets
        for panel, frame in zip(net.panels, net.frames(), strict=True)
    ]
    shapes = [
        Silhouette(tuple(map(view.point, face)), (view.depths(frame),)) for frame, face in placed
    ]
    xs, ys = np.random.default_rng(1).uniform((-170, -50), (170, 430), (8000, 2)).T
    rays = np.outer(xs, view.right) + np.outer(ys, view.up)
    painted, nearest = np.full(len(xs), -np.inf), np.full(len(xs), -np.inf)
    for index in painting_order(shapes):
        face = np.array(placed[index][1])
        hit = shapely.contains_xy(shapely.Polygon(shapes[index].outline), xs, ys)
        depth = (face[0] - rays) @ normal(face) / (normal(face) @ view.towards)
        painted[hit] = depth[hit]
        nearest[hit] = np.maximum(nearest, depth)[hit]
    assert np.isfinite(nearest).sum() > 1000
    assert np.array_equal(painted, nearest)


def test_shapes_that_hide_each_other_in_a_ring_lose_only_the_smallest_overlap():
    woven = [
        Silhouette(rectangle(10, 2), ((1, 0, -5),)),  # over the right, under the left
        Silhouette(rectangle(2, 10, (8, 0)), ((0, 1, -5),)),
        Silhouette(rectangle(10, 1, (0, 9)), ((-1, 0, 5),)),
        Silhouette(rectangle(1, 10), ((0, -1, 5),)),  # its 1 mm² with the top one is smallest
    ]
    assert painting_order(woven) == [2, 1, 0, 3]


def test_a_hull_leaves_out_inner_points():
    assert hull([(1, 1), *rectangle(4, 3), (2, 0)]) == rectangle(4, 3)
