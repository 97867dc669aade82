"""Two made-up samples, a small and a large one, that show what a bad sample is."""

from typing import NamedTuple

import numpy as np

from engine.core.arrays import Bools

TRUE_ERROR = 0.3


class Tested(NamedTuple):
    """One classifier's record on a sample."""

    size: int
    mistakes: int

    @property
    def error(self) -> float:
        return self.mistakes / self.size

    @property
    def wrong(self) -> Bools:
        """Which examples it gets wrong, scattered in the same way each time."""
        return np.random.default_rng(0).permutation(self.size) < self.mistakes

    def is_bad(self, epsilon: float) -> bool:
        return abs(self.error - TRUE_ERROR) > epsilon


SAMPLES = (Tested(10, 1), Tested(100, 28))
