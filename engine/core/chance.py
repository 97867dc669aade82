"""Random numbers that depend on the seed and the step alone, never on how a run was sliced.

`np.random` takes a while to import, so the modules of the first tab name it in quotes.
"""

from functools import lru_cache

import numpy as np

from engine.core.arrays import Floats, Ints

EXAMPLE, START, STEPS = 0, 1, 2  # streams; a topic numbers further ones from STEPS + 1
_NUMBERS_A_BLOCK = 8192


def generator(seed: int, stream: int, index: int = 0) -> "np.random.Generator":
    """The generator of one stream, for one block or step."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(stream, index)))


@lru_cache(maxsize=64)
def _block(seed: int, stream: int, index: int, shape: tuple[int, int], gaussian: bool) -> Floats:
    rng = generator(seed, stream, index)
    block = rng.standard_normal(shape) if gaussian else rng.random(shape)
    block.flags.writeable = False
    return block


def _rows(seed: int, stream: int, first: int, count: int, width: int, gaussian: bool) -> Floats:
    rows = max(1, _NUMBERS_A_BLOCK // max(1, width))
    indices = range(first // rows, (first + max(count, 1) - 1) // rows + 1)
    blocks = [_block(seed, stream, index, (rows, width), gaussian) for index in indices]
    joined = blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
    return joined[first % rows :][:count]


def uniform(seed: int, stream: int, first: int, count: int, width: int = 1) -> Floats:
    """Rows first … first + count − 1 of a stream of numbers in [0, 1): (count, width)."""
    return _rows(seed, stream, first, count, width, False)


def normal(seed: int, stream: int, first: int, count: int, width: int = 1) -> Floats:
    """Rows first … first + count − 1 of a stream of unit Gaussians: (count, width)."""
    return _rows(seed, stream, first, count, width, True)


def picks(seed: int, stream: int, first: int, count: int, among: int) -> Ints:
    """One index below `among` for each of those rows: (count,)."""
    return (uniform(seed, stream, first, count)[:, 0] * among).astype(np.intp)
