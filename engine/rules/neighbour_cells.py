"""Three ways to decide a whole cell of pixels under k-NN from one search at its centre.

A distance changes no faster than the place that it is measured from. So across a cell of diagonal
D, the difference of two distances stays within D of its value at the centre.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints, Matrix
from engine.rules.neighbour_search import ROUNDING, Search, batches, vote

Keys = NDArray[np.int32]
_SLACK = 16  # in last places: more than single precision can move two squared distances apart


class Cells:
    """Judges cells for N > k points. Each answer comes with whether it is certain."""

    def __init__(self, points: Matrix, labels: Ints, k: int) -> None:
        self.k, self.search = k, Search(points, k + 1)
        self.points, self.labels = points.take(self.search.kept, axis=0), labels[self.search.kept]
        self._axes = self.points.T.copy()
        self.counts = np.bincount(self.labels)
        self.present = np.flatnonzero(self.counts)
        self._sides = cache(self._split)

    def settle(self, centres: Matrix, diagonal: float) -> tuple[Ints, Bools]:
        """Each cell's class, and whether that holds throughout."""
        if len(self.present) == 2 and self.counts[self.present].min() > self.k // 2:
            lead = self._lead(int(self.present[0]), centres)
            return self.present.take(lead <= 0), np.abs(lead) > diagonal
        winner, settled, crowded = self._plurality(centres, diagonal)
        for label in self.present.tolist():
            which = np.flatnonzero(crowded & ~settled & (winner == label))
            if len(which) > 20:
                settled[which] = self._lead(label, centres[which]) > diagonal
        return winner, settled

    def _split(self, label: int) -> list[Search]:
        mine = self.labels == label
        return [Search(self.points[side], self.k // 2 + 1) for side in (mine, ~mine)]

    def _lead(self, label: int, centres: Matrix) -> Floats:
        """How much nearer a class's (k//2 + 1)-th point is than the ⌈k/2⌉-th of all others."""
        most, half = self.k // 2 + 1, (self.k + 1) // 2
        if min(self.counts[label], len(self.labels) - self.counts[label]) < most:
            return np.zeros(len(centres))
        a, b = (search.roughly(centres, most)[0] for search in self._sides(label))
        lead = b[:, half - 1] - a[:, -1]
        if most > half:  # an even k: half of the votes and the nearest point win too
            lead = np.maximum(lead, np.minimum(b[:, -1] - a[:, half - 1], b[:, 0] - a[:, 0]))
        return np.sign(lead) * np.maximum(0, np.abs(lead) - ROUNDING * (a[:, -1] + b[:, -1]))

    def _plurality(self, centres: Matrix, diagonal: float) -> tuple[Ints, Bools, Bools]:
        """Points well inside the k-th distance vote throughout a cell, and those near it may.

        The third answer marks cells where one class leads but the list of neighbours ran out.
        """
        k, cells, classes = self.k, np.arange(len(centres)), len(self.counts)
        asked = min(k + 2 + k // 3, len(self.labels))
        distances, rows = self.search.roughly(centres, asked)
        distances, votes = distances.T.copy(), self.labels.take(rows.T)
        winner, doubt = vote(votes[:k]), diagonal + ROUNDING * distances[-1]
        sure, within = distances < distances[k] - doubt, distances <= distances[k - 1] + doubt
        ran_out = within[-1] & (asked < len(self.labels))  # unseen points may take any seat
        mine, seats = votes == winner, votes * len(cells) + cells
        free = k - sure.sum(axis=0)
        contested = (within & ~sure & ~mine).sum(axis=0) + k * ran_out
        least = (sure & mine).sum(axis=0) + np.maximum(0, free - contested)

        def rivals(voting: Bools) -> Ints:
            tally = np.bincount(seats[voting & ~mine], minlength=classes * len(cells))
            return tally.reshape(classes, -1)

        greatest = np.minimum(rivals(sure) + free, rivals(within) + k * ran_out)
        # A rival that may have the nearer point takes a tie.
        reach = np.where(mine, distances, np.inf).min(axis=0) + doubt
        greatest += (rivals(distances <= reach) > 0) | (distances[-1] <= reach) & ran_out
        return winner, greatest.max(axis=0) <= least, ran_out & (2 * mine.sum(axis=0) > asked)

    def paint(
        self, centres: Matrix, diagonal: float, xs: Matrix, ys: Matrix
    ) -> tuple[Ints, NDArray[np.int16]]:
        """The cells whose possible voters are few, and their pixels: (cells, rows, columns).

        xs and ys are the pixels of each cell, (side, cells). Every pixel is compared with every
        possible voter in single precision, and is −1 where that is too coarse to be sure.
        """
        k, side, bits = self.k, len(xs), (len(self.counts) - 1).bit_length()
        asked = min(3 * k // 2 + 14, len(self.labels))
        distances, rows = self.search.roughly(centres, asked)
        reach = distances[:, k - 1] * (1 + ROUNDING) + diagonal
        voters = (distances <= reach[:, None]).sum(axis=1)
        which = np.flatnonzero((voters < asked) | (asked == len(self.labels)))
        which = which[np.argsort(-voters[which])]
        painted = np.empty((len(which), side, side), np.int16)
        for batch in batches(len(which), side * side * (k + 1)):
            cells = which[batch]
            near, unit = rows[cells, : max(k + 1, voters[cells[0]])].T, 1 / reach[cells]
            # `take` keeps cells along the fastest axis, where indexing would transpose them.
            dx, dy = (
                np.square((own.take(near)[:, None] - at.take(cells, axis=1)) * unit).astype("f4")
                for own, at in zip(self._axes, (xs, ys), strict=True)
            )
            # Positive floats sort as their bits do, so the last bits can carry the class.
            squares = dy[:, :, None] + dx[:, None]
            keys = squares.view(np.int32)
            keys &= -1 << bits
            keys |= self.labels.take(near).astype(np.int32)[:, None, None]
            first = _least(keys.reshape(len(near), -1), k + 1)
            winner = vote(first[:k] & ((1 << bits) - 1))
            winner[(first[1:] - first[:-1]).min(axis=0) <= _SLACK + (2 << bits)] = -1
            painted[batch] = winner.reshape(side, side, -1).transpose(2, 0, 1)
        return which, painted


def _least(keys: Keys, count: int) -> Keys:
    """The least few of each column, in order. The keys are used up."""
    if count > 8:
        rows = keys.T.copy()
        rows.sort()
        return rows[:, :count].T.copy()
    least: list[Keys] = []
    spare = np.empty_like(keys[0])
    for key in keys:  # an insertion sort on all columns at once
        sinking = key
        for kept in least:
            np.maximum(kept, sinking, out=spare)
            np.minimum(kept, sinking, out=kept)
            sinking, spare = spare, sinking
        if len(least) < count:
            least.append(sinking)
    return np.stack(least)
