"""Generated point clouds, and the four data sets that ship with the program."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from typing import TypeAlias

import numpy as np

from engine.core.arrays import Matrix
from engine.core.points import Data, make_data

SQUARE = ((-1.0, 1.0), (-1.0, 1.0))
Rng: TypeAlias = "np.random.Generator"


def _classes(groups: Sequence[Matrix], rng: Rng) -> Data:
    """One class a group, in random order, to three decimals."""
    labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    order = rng.permutation(len(labels))
    names = None if len(groups) == 2 else "ABCDEFGHIJ"[: len(groups)]
    return make_data(np.concatenate(groups)[order].round(3), labels[order], classes=names)


def blobs(rng: Rng, centres: Sequence[Sequence[float]], each: int, spread: float) -> Data:
    """A round Gaussian class about each centre."""
    return _classes([rng.normal(centre, spread, (each, 2)) for centre in centres], rng)


def xor(rng: Rng, each: int = 15, spread: float = 0.14) -> Data:
    """Four blobs; those on a diagonal share a class."""
    corners = blobs(rng, [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)], each, spread)
    return make_data(corners.values, corners.labels % 2, bounds=SQUARE)


def _polar(radius: Matrix, angle: Matrix) -> Matrix:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def rings(rng: Rng, each: int = 100, spread: float = 0.07) -> Data:
    """One class in a ring round the other."""
    angles = rng.uniform(0, 2 * np.pi, (2, each))
    radii = rng.normal([[0.3], [0.75]], spread, (2, each))
    return replace(_classes(list(map(_polar, radii, angles)), rng), bounds=SQUARE)


def spirals(rng: Rng, each: int = 100, spread: float = 0.04, turns: float = 1.5) -> Data:
    """Two arms that wind round each other."""
    along = np.sqrt(rng.uniform(0.02, 1, (2, each)))
    angles = 2 * np.pi * turns * along + np.array([[0], [np.pi]])
    arms = [arm + rng.normal(0, spread, arm.shape) for arm in map(_polar, 0.9 * along, angles)]
    return replace(_classes(arms, rng), bounds=SQUARE)


def shipped(name: str, columns: Sequence[str], label: str | None = None) -> Data:
    """Columns of penguins, iris, sunspots or nile. `resources/data/CREDITS.md` names the makers."""
    lines = (files("resources") / "data" / f"{name}.csv").read_text("utf-8").splitlines()
    header, *rows = (line.split(",") for line in lines)
    cells = np.array(rows)
    values = cells[:, [header.index(column) for column in columns]].astype(float)
    if label is None:
        return make_data(values, columns=columns)
    classes, labels = np.unique(cells[:, header.index(label)], return_inverse=True)
    return make_data(values, labels, columns=columns, classes=classes.tolist())
