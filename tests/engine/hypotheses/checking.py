"""Witnesses, proofs and figures, checked from their fields by arithmetic of the tests' own."""

from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np

from engine.core.points import make_data
from engine.hypotheses.sets import BUILT_IN, SetParams
from engine.topics.shattering.arrangement import Arrangement
from tests.engine.hypotheses import brute_force
from tests.engine.hypotheses.brute_force import cross, dot, in_box, in_hull, squared_distance
from tests.engine.hypotheses.point_sets import decimals

_HAIR = np.array([0.61e-13, 0.79e-13])
ORDERS = {"interval-unions": (1, 3), "polynomials": (1, 2, 4), "polygons": (4, 5, 8)}
IN_THE_PLANE = [
    {"hypotheses": name, "order": order} for name in BUILT_IN for order in ORDERS.get(name, (3,))
]
EVERY_SET = [(chosen, 2) for chosen in IN_THE_PLANE] + [
    ({"hypotheses": name}, columns) for name in brute_force.ANY_DIMENSION for columns in (1, 3, 5)
]


def title(value):
    return "-".join(map(str, value.values())) if isinstance(value, dict) else None


def set_of(chosen, columns=2):
    chosen = {"hypotheses": chosen} if isinstance(chosen, str) else chosen
    return SetParams().changed(chosen).chosen(columns)


def arranged(chosen, values, **more):
    values = np.array(values, dtype=float)
    columns = [f"x{i}" for i in range(values.shape[1])]
    return Arrangement(set_of(chosen, len(columns)), make_data(values, columns=columns, **more))


def masks_of(arrangement):
    """Of the +1 points, where the arrangement's own numbers are of the −1 points."""
    return set((arrangement.only("possible") ^ arrangement.labellings - 1).tolist())


def kind(witness):
    return type(witness).__name__


def depth(witness, point, text=None):
    """Positive inside, negative outside, and zero on the edge."""
    w = witness
    match kind(w):
        case "Nothing":
            return -1
        case "Opposite":
            return -depth(w.of, point, text)
        case "Flat":
            return depth(w.of, point[: w.columns], text)
        case "Pair":
            return (min if w.both else max)(depth(w.first, point, text), depth(w.second, point))
        case "HalfSpace":
            return dot(w.normal, point) - w.offset
        case "Box":
            return min(min(x - a, b - x) for x, a, b in zip(point, w.low, w.high, strict=True))
        case "Square":
            return w.half - max(abs(point[0] - w.x), abs(point[1] - w.y))
        case "Ball":
            away = [x - c for x, c in zip(point, w.centre, strict=True)]
            return w.squared_radius - dot(away, away)
        case "Ring":
            *inner, outer = sorted(w.squares)
            return min([outer - dot(point, point), *(dot(point, point) - each for each in inner)])
        case "Cuts":
            return -np.prod([Fraction(cut - point[w.axis]) for cut in w.cuts])
        case "Blob":
            if in_hull(point, w.corners):
                return w.radius
            ends = product(w.corners, repeat=2)
            return w.radius**2 - min(squared_distance(point, *each) for each in ends)
        case "Polygon":
            sides = zip(w.normals, w.offsets, strict=True)
            return min(Fraction(offset, w.scale) - dot(normal, point) for normal, offset in sides)
        case "Conic":
            x, y = (Fraction(a - b, w.size) for a, b in zip(point, w.origin, strict=True))
            return dot(w.weights, (1, x, y, x * x, x * y, y * y))
        case "Typed":
            row = brute_force.typed_features(text, [x * w.unit for x in point])
            return dot(row, (*w.values, 1))
    raise TypeError(w)


def closes(normals):
    """They turn left, by under half a turn each time, and go once round."""
    steps = list(pairwise([*normals, normals[0]]))
    rounds = sum(a[1] < 0 <= b[1] for a, b in steps)
    return rounds == 1 and all(cross((0, 0), a, b) > 0 for a, b in steps)


def is_one_of(w, name, order, columns):
    if kind(w) == "Flat":
        return is_one_of(w.of, name, order, columns)
    if columns == 1 and name in brute_force.ANY_DIMENSION:
        name, order = ("polynomials", 1) if name == "planes" else ("intervals", 1)
    match kind(w):
        case "Nothing":
            return name not in ("lines", "lines-through-origin", "planes", "conics", "stumps")
        case "Opposite":
            return name in ("stumps", "polynomials") and is_one_of(w.of, name, order, columns)
        case "HalfSpace":
            through = name == "lines-through-origin" and w.offset == 0
            return any(w.normal) and (through or name in ("lines", "planes"))
        case "Cuts":
            most = {"intervals": 1, "two-intervals": 2, "interval-unions": order}.get(name, -1)
            counts = {"rays": [1], "stumps": [1], "polynomials": range(order + 1)}
            allowed = counts.get(name, range(0, 2 * most + 1, 2))
            return len(w.cuts) in allowed and (w.axis == 0 or name == "stumps")
        case "Polygon":
            most = {"triangles": 3, "polygons": order, "rotated-rectangles": 4}.get(name, 0)
            square = len(w.normals) == 4 and not any(dot(*two) for two in pairwise(w.normals))
            fits = len(w.normals) <= most and (square or name != "rotated-rectangles")
            return fits and w.scale > 0 and closes(w.normals)
        case "Ring":
            return len(w.squares) <= {"centred-discs": 1, "rings": 2}.get(name, 0)
        case "Ball":
            return name in ("discs", "balls") and w.squared_radius >= 0
        case "Box":
            return name in ("rectangles", "boxes")
        case "Square":
            return name == "squares" and w.half >= 0
    return (kind(w), name) in (("Blob", "convex-sets"), ("Conic", "conics"), ("Typed", "formula"))


def belongs(witness, chosen, columns):
    if chosen.get("both_signs"):
        plain = chosen | {"both_signs": False}
        opposite = kind(witness) == "Opposite" and belongs(witness.of, plain, columns)
        return opposite or belongs(witness, plain, columns)
    first = (chosen["hypotheses"], chosen.get("order", 3), columns)
    second = (chosen.get("second"), chosen.get("second_order", 3), columns)
    if not (way := chosen.get("combine")):
        return is_one_of(witness, *first)
    if way == "union":
        return is_one_of(witness, *first) or is_one_of(witness, *second)
    parts = is_one_of(witness.first, *first) and is_one_of(witness.second, *second)
    return parts and witness.both == (way == "and")


def segments_cross(one, other):
    (a, c), (b, d) = one, other
    return cross(a, c, b) * cross(a, c, d) < 0 and cross(b, d, a) * cross(b, d, c) < 0


def weights_cancel(proof, chosen, unit):
    """Σ weight × label × features is 0, or no more than 0 where a weight has to be positive."""
    name, points = chosen["hypotheses"], proof.positive + proof.negative
    if name == "formula":
        rows = [
            brute_force.typed_features(chosen["formula"], [x * unit for x in p]) for p in points
        ]
    else:
        rows = [brute_force.features(name, 0, p) for p in points]
    signs = [1] * len(proof.positive) + [-1] * len(proof.negative)
    signed = [weight * sign for weight, sign in zip(proof.weights, signs, strict=True)]
    *sums, last = (dot(signed, column) for column in zip(*rows, strict=True))
    cancels = not any(sums) and (last <= 0 if name in ("balls", "formula") else last == 0)
    return cancels and min(proof.weights) > 0


def says_the_truth(proof, chosen, columns):
    """What its kind claims of its points. That the points cannot be so labelled is tested apart."""
    name, plus, minus = chosen["hypotheses"], proof.positive, proof.negative
    match proof.kind:
        case "same" if name in ("rings", "centred-discs"):
            return dot(plus[0], plus[0]) == dot(minus[0], minus[0])
        case "same":
            return plus == minus or (plus[0][0] == minus[0][0] and name in brute_force.ON_A_LINE)
        case "within":
            lone, others = (minus, plus) if len(minus) == 1 else (plus, minus)
            return len(lone) == 1 and len(others) <= 3 and in_hull(lone[0], others)
        case "boxed":
            return len(minus) == 1 and in_box(minus[0], plus)
        case "order":
            keys = [p[0] if name in brute_force.ON_A_LINE else -dot(p, p) for p in proof.chain]
            alternate = all((p in plus) != (q in plus) for p, q in pairwise(proof.chain))
            return alternate and keys == sorted(set(keys)) and {*proof.chain} == {*plus, *minus}
        case "own sides":  # a segment meets a hull if it crosses a chord, or holds a corner
            sides = chosen.get("order", 3) if name == "polygons" else 3
            return len(minus) == sides + 1 and all(
                any(segments_cross(chord, ends) for chord in combinations(plus, 2))
                or any(in_hull(corner, ends) for corner in plus)
                for ends in combinations(minus, 2)
            )
        case "mirrored":
            return in_hull((0, 0), [*plus, *((-x, -y) for x, y in minus)])
        case "crossing":
            return segments_cross(plus, minus)
        case "chords":  # a disc round a and c takes b or d if XA·XC ≥ XB·XD
            powers = []
            for (p, q), others in ((plus, minus), (minus, plus)):
                t = Fraction(cross(*others, p), cross(*others, p) - cross(*others, q))
                powers.append(t * (1 - t) * ((p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2))
            return segments_cross(plus, minus) and powers[0] >= powers[1]
        case "dependence":  # a typed set's weights have a test of their own
            return name == "formula" or weights_cancel(proof, chosen, 1)
    return proof.kind in ("exhausted", "two orders")


def fails(chosen, signed):
    """Whether the set cannot label these points so, with no other point present."""
    signed = sorted(signed)
    mask = sum(plus << i for i, (_, plus) in enumerate(signed))
    points = [point for point, _ in signed]
    if points and chosen.keys() <= {"hypotheses", "order"}:
        name = chosen["hypotheses"]
        points = tuple(brute_force.whole(brute_force.seen(name, points)))
        return not brute_force.makes(name, chosen.get("order", 3), points, mask)
    return mask not in brute_force.labellings(chosen, points)


def assert_points_are_the_decimals(arrangement, exact):
    """Each column is multiplied by a positive number, and by the same one for a rigid shape."""
    factors = []
    for axis in range(min(arrangement.dimension, len(exact[0])) if exact else 0):
        pairs = [(p[axis], q[axis]) for p, q in zip(exact, arrangement.points, strict=True)]
        assert all(counted == 0 for value, counted in pairs if value == 0)
        factors.append({counted / value for value, counted in pairs if value})
    for each in factors if arrangement.hypotheses.stretchable else [set().union(*factors)]:
        assert len(each) <= 1
        assert all(factor > 0 for factor in each)


def is_drawable(figure):
    return all(np.isfinite(part).all() for part in (*figure.regions, *figure.outlines, *figure[3:]))


def assert_every_verdict_is_borne_out(chosen, values, exact=None):
    arrangement, exact = arranged(chosen, values), exact or decimals(values)
    columns, checked = np.shape(values)[1], set()
    assert_points_are_the_decimals(arrangement, exact)
    truth = brute_force.labellings(chosen, exact)
    assert masks_of(arrangement) == truth, values
    assert arrangement.count == len(truth) == arrangement.hypotheses.dichotomies(np.array(values))
    real = dict(zip(arrangement.points, exact, strict=True))
    for labelling in range(arrangement.labellings):
        verdict, where = arrangement.verdict(labelling), (values, labelling)
        signed = list(zip(arrangement.points, (~verdict.negative).tolist(), strict=True))
        figure, proof, witness = verdict.figure, verdict.proof, verdict.witness
        assert (witness is not None) == (labelling ^ arrangement.labellings - 1 in truth), where
        assert is_drawable(figure), where
        if proof is None:
            assert belongs(witness, chosen, columns), where
            depths = [(depth(witness, p, chosen.get("formula")), plus) for p, plus in signed]
            assert all(each > 0 if plus else each < 0 for each, plus in depths), where
            continue
        named = [(p, True) for p in proof.positive] + [(q, False) for q in proof.negative]
        assert set(named) <= set(signed), where
        if (key := (proof.kind, *named, proof.weights)) not in checked:
            checked.add(key)
            named = [(real[point], plus) for point, plus in named]
            assert says_the_truth(proof, chosen, columns), where
            assert fails(chosen, named), where
            if proof.kind == "exhausted":
                fewer = combinations(named, len(named) - 1)
                assert not any(fails(chosen, each) for each in fewer), where


def encloses(polygon, point):
    """By the even-odd rule, along a ray in no special direction."""
    turned = (np.asarray(polygon) - point) @ np.array([(0.8123, -0.5832), (0.5832, 0.8123)])
    (x, y), (u, v) = turned.T, np.roll(turned, -1, axis=0).T
    return bool((((y > 0) != (v > 0)) & ((x * v - u * y > 0) == (v > y))).sum() % 2)


def painted(figure, places):
    """None on an edge. A place may lie on a bridge to a hole, so each side of it is looked at."""

    def inside(at):
        return any(encloses(each, at) for each in figure.regions) != figure.inverted

    sides = [(inside(at - _HAIR), inside(at + _HAIR)) for at in places]
    return [one if one == other else None for one, other in sides]


def assert_figures_hold_the_positive_points(arrangement):
    places = arrangement.place(arrangement.values)
    for labelling in arrangement.only("possible").tolist():
        verdict = arrangement.verdict(labelling)
        negative, figure = verdict.negative, verdict.figure
        regions = tuple(arrangement.place(arrangement.real(each)) for each in figure.regions)
        held = painted(figure._replace(regions=regions), places)
        assert held == (~negative).tolist(), (arrangement.values, labelling)


def assert_moved_witnesses_stay_in_the_set(chosen, values, rng, labellings=4, moves=6):
    arrangement, columns = arranged(chosen, values), np.shape(values)[1]
    window, text = arrangement.window, chosen.get("formula")
    for labelling in rng.permutation(arrangement.only("possible"))[:labellings].tolist():
        witness = arrangement.verdict(labelling).witness
        for _ in range(moves):
            if not (handles := witness.handles(window)):
                break
            anywhere = window.point_at(rng.uniform(-2, 2, len(window.centre)))
            # A hand may also stop on a point, on another handle or at the origin.
            special = [*arrangement.points, *handles, (0,) * len(anywhere)]
            to = anywhere if rng.random() < 0.7 else special[rng.integers(len(special))]
            witness = witness.moved(int(rng.integers(len(handles))), tuple(map(int, to)), window)
            assert belongs(witness, chosen, columns), (values, labelling, witness)
            for point in arrangement.points:
                ours, theirs = depth(witness, point, text), witness.level(point)
                assert (ours > 0, ours < 0) == (theirs > 0, theirs < 0), (values, witness)
            assert is_drawable(arrangement.figure_of(witness))
