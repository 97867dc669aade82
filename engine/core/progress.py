"""How long work says how far it has come."""

from collections.abc import Callable

Report = Callable[[float], None]  # told the share done; it may raise, to cancel
