"""The unit in which rewards are learned, so that their scale changes nothing.

Learning rates, temperatures and the four decimals of a weight all suit rewards of about 1.
"""

import math
from collections.abc import Iterable

from rrl.domains.base import Domain
from rrl.domains.continuous import Continuous

ORDINARY = (0.1, 100.0)


def unit_for(numbers: Iterable[float], ordinary: tuple[float, float] = ORDINARY) -> float | None:
    """1 if the largest is ordinary, and else the power of ten below it. None if all are zero.

    >>> unit_for([-0.02, 20]), unit_for([3e6, 0]), unit_for([-1e-9]), unit_for([0])
    (1, 1000000.0, 1e-09, None)
    """
    if not (largest := max(map(abs, numbers), default=0)):
        return None
    if ordinary[0] <= largest <= ordinary[1]:
        return 1
    return float(f"1e{math.floor(math.log10(largest) + 1e-9)}")


def reward_unit(domain: Domain) -> float | None:
    """By the rewards of some random play. Simulators have recipes that suit their own."""
    if domain.is_built_in or domain.tables or isinstance(domain, Continuous):
        return 1
    return unit_for(move.step.reward for move in domain.sample)


def tidy(number: float) -> float:
    """Less the error that sums and quotients of decimals gather.

    >>> tidy(0.1 + 0.2), tidy(3e-9 / 1e-9)
    (0.3, 3.0)
    """
    return float(f"{number:.13g}")
