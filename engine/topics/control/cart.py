"""A cart on a rail, and a controller that learns its mass and friction (Slotine and Li's rule).

The plant is m y″ + c y′ = b u. The controller asks for the acceleration a = d″ + 2k e′ + k² e and
pushes with u = w₁ a + w₂ y′. With s = e′ + k e, the rule w′ = η s (a, y′) makes

    m s² / 2 + ‖w − (m, c) / b‖² / 2η

fall at the rate m k s², so long as η has the sign of b, which is ±1. The proof knows nothing
of a motor that lags, and with one a high rate rings.
"""

from typing import NamedTuple

from engine.core.arrays import Vector
from engine.topics.control import rule

SECONDS = 0.02  # in a step
RAIL = 2.0  # its ends, in metres from the middle
_TICKS = 4  # in a step, so that fast ringing is the rule's own and not the integration's
_TICK = SECONDS / _TICKS
_REFERENCE_POLE = 5.0  # how fast the reference follows the set point


class Plant(NamedTuple):
    mass: float
    friction: float
    gain: float
    lag: float  # the motor's, in seconds


class Reference(NamedTuple):
    """The set point, smoothed into a motion that a cart can make."""

    position: float = 0.0
    speed: float = 0.0
    acceleration: float = 0.0


class Loop(NamedTuple):
    """A cart and its controller."""

    w1: float
    w2: float
    position: float = 0.0
    speed: float = 0.0
    asked: float = 0.0  # a, in the last step
    sensed: float = 0.0  # the speed that it went with
    force: float = 0.0  # u
    thrust: float = 0.0  # what the motor has made of it so far


def _smoothed(reference: Reference, set_point: float) -> Reference:
    d, speed, acceleration = reference
    d, speed = d + _TICK * (speed + _TICK * acceleration), speed + _TICK * acceleration
    r = _REFERENCE_POLE  # a triple pole at −r
    jerk = r**3 * (set_point - d) - 3 * r**2 * speed - 3 * r * acceleration
    return Reference(d, speed, acceleration + _TICK * jerk)


def _driven(loop: Loop, plant: Plant, reference: Reference, rate: float) -> Loop:
    """One tick of the cart and of `rule.learn`, in plain floats: NumPy is slower on two weights."""
    w1, w2, y, speed, *_ = loop
    error, error_rate = reference.position - y, reference.speed - speed
    asked = rule.acceleration(reference.acceleration, error, error_rate)
    change = _TICK * rate * rule.combined_error(error, error_rate)  # η s
    w1, w2 = w1 + change * asked, w2 + change * speed
    sensed, force = speed, w1 * asked + w2 * speed
    thrust = force + (loop.thrust - force) * plant.lag / (plant.lag + _TICK)
    speed += _TICK * (plant.gain * thrust - plant.friction * speed) / plant.mass
    y += _TICK * speed
    if abs(y) >= RAIL:  # it hits the buffer
        y, speed = RAIL if y > 0 else -RAIL, 0.0
    return Loop(w1, w2, y, speed, asked, sensed, force, thrust)


def step(
    learner: Loop, fixed: Loop, reference: Reference, plant: Plant, set_point: float, rate: float
) -> tuple[Loop, Loop, Reference]:
    """Both carts follow the reference for one step. The learner's stays where it crashes."""
    for _ in range(_TICKS):
        if not crashed(learner):
            learner = _driven(learner, plant, reference, rate)
        fixed, reference = _driven(fixed, plant, reference, 0.0), _smoothed(reference, set_point)
    return learner, fixed, reference


def crashed(loop: Loop) -> bool:
    return abs(loop.position) >= RAIL


def swings(signal: Vector, least: float) -> int:
    """How often a signal crosses from above `least` to below its negative, or back."""
    signs = signal[abs(signal) > least] > 0
    return int((signs[1:] != signs[:-1]).sum())
