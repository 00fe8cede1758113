"""The registry of update rules, which turn experience into targets for a learner."""

from pkgutil import resolve_name

from rrl.core.errors import unknown
from rrl.learning.updates.base import Update

UPDATES = {
    "q": "rrl.learning.updates.temporal:QLearning",
    "td": "rrl.learning.updates.temporal:TemporalDifference",
    "mc": "rrl.learning.updates.temporal:MonteCarlo",
    "g": "rrl.learning.updates.temporal:GLearning",
    "fitted": "rrl.learning.updates.fitted:FittedQ",
    "model": "rrl.learning.updates.planning:Planning",
    "search": "rrl.learning.updates.search:ListSearch",
    "pg": "rrl.learning.updates.gradient.update:PolicyGradient",
    "risk": "rrl.learning.updates.risk:Risk",
    "rehearsal": "rrl.control.rehearsal:Rehearsal",
    "practice": "rrl.control.practice:Practice",
    "cem": "rrl.learning.updates.cross_entropy:CrossEntropy",
    "lpi": "rrl.learning.updates.policy_iteration:LambdaPolicyIteration",
    "lspi": "rrl.learning.updates.policy_iteration:Lspi",
}


def update_class(name: str) -> type[Update]:
    if name not in UPDATES:
        raise unknown("update", name, UPDATES)
    found: type[Update] = resolve_name(UPDATES[name])
    return found
