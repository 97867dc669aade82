"""What is drawn for a witness, and what becomes of it in the hand."""

import numpy as np
import pytest

from tests.engine.hypotheses.checking import (
    EVERY_SET,
    IN_THE_PLANE,
    arranged,
    assert_figures_hold_the_positive_points,
    assert_moved_witnesses_stay_in_the_set,
    title,
)
from tests.engine.hypotheses.point_sets import awkward, grid

NEARLY_A_ROW = [(-0.9, 0.1), (-0.3, 0.13), (0.2, 0.09), (0.8, 0.12), (0.1, 0.8)]


@pytest.mark.parametrize("chosen", IN_THE_PLANE, ids=title)
def test_the_drawn_regions_hold_the_positive_points_and_no_others(chosen):
    assert_figures_hold_the_positive_points(arranged(chosen, NEARLY_A_ROW, bounds=[(-1, 1)] * 2))
    for kind in ("grid", "row", "circle", "origin"):
        assert_figures_hold_the_positive_points(arranged(chosen, awkward(4)[kind]))


@pytest.mark.parametrize("chosen", IN_THE_PLANE, ids=title)
@pytest.mark.parametrize(
    ("scale", "offset"),
    [((1000, 0.1), (1.7e12, 0)), ((1e10, 1e-5), (0, 0)), ((0.001, 30), (1.7e9, 0)), (1, 1.7e12)],
)
def test_the_drawn_regions_are_right_for_far_and_uneven_columns(chosen, scale, offset):
    values = np.array([(0, 1), (9, 2), (4, 8), (6, -3), (2, 5)]) * scale + offset
    arrangement = arranged(chosen, values)
    if arrangement.crowded:
        assert arrangement.hypotheses.about_origin
    elif scale == (1e10, 1e-5) and chosen["hypotheses"] in ("squares", "rotated-rectangles"):
        # Their margin is the same on all sides, and so cannot be seen along the wide column.
        assert max(arrangement.window.stretch) > 1e14
    else:
        assert_figures_hold_the_positive_points(arrangement)


@pytest.mark.parametrize(("chosen", "columns"), EVERY_SET, ids=title)
def test_a_witness_stays_in_its_set_wherever_a_handle_is_taken(chosen, columns):
    rng, kinds = np.random.default_rng(0), awkward(5, columns)
    for kind in ("random", "grid", "nearly a row", "uneven", "far"):
        assert_moved_witnesses_stay_in_the_set(chosen, kinds[kind], rng, labellings=2)


@pytest.mark.parametrize("order", [3, 4, 5, 6, 8])
def test_every_corner_of_a_polygon_can_be_moved(order):
    arrangement = arranged({"hypotheses": "polygons", "order": order}, NEARLY_A_ROW)
    window, step = arrangement.window, arrangement.window.size // 1000
    ways = [(x * step, y * step) for x in range(-3, 4) for y in range(-3, 4) if x or y]
    for labelling in arrangement.only("possible").tolist():
        witness = arrangement.verdict(labelling).witness
        for handle, (x, y) in enumerate(witness.handles(window)):
            moves = (witness.moved(handle, (x + dx, y + dy), window) for dx, dy in ways)
            assert any(moved != witness for moved in moves), (labelling, handle)


def test_a_disc_with_a_thin_margin_is_drawn_round_its_points():
    assert_figures_hold_the_positive_points(arranged("discs", awkward(7, seed=1)["random"]))


@pytest.mark.parametrize("values", [[(1, 2)], grid(2) * 1e6 + 1e9])
def test_a_conic_with_no_curve_in_sight_has_handles_in_whole_numbers(values):
    arrangement = arranged("conics", values)
    for labelling in (0, arrangement.labellings - 1):
        handles = arrangement.verdict(labelling).witness.handles(arrangement.window)
        assert all(type(x) is int for handle in handles for x in handle)


@pytest.mark.parametrize(("chosen", "columns"), EVERY_SET, ids=title)
def test_a_labelling_gets_the_same_answer_alone_as_among_others(chosen, columns):
    values = awkward(5, columns)["random"]
    alone, together = arranged(chosen, values), arranged(chosen, values).verdicts(list(range(32)))
    assert [each.answer for each in together] == [alone.verdict(n).answer for n in range(32)]
