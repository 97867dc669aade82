import numpy as np

from engine.maths.geometry.half_plane import within_box


def test_a_segment_keeps_just_its_part_within_the_box():
    starts = np.array([(0, 0), (-9, 0.5), (1, 9), (-4, -4), (3, 0), (0, 4), (1, 0.5)], float)
    ends = np.array([(1, 0.5), (9, 0.5), (1, 0), (4, 4), (3, 0.5), (4, 0), (1, 0.5)], float)
    parts = np.hstack(within_box(starts, ends, np.array([2.0, 1.0])))
    kept = [(0, 0, 1, 0.5), (-2, 0.5, 2, 0.5), (1, 1, 1, 0), (-1, -1, 1, 1), (1, 0.5, 1, 0.5)]
    np.testing.assert_allclose(parts[[0, 1, 2, 3, 6]], kept)
    assert np.isnan(parts[[4, 5], :2]).all()
