"""`rrl.list`: the built-in domains, learners, updates and players."""

import builtins
import inspect
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from rrl.core.errors import unknown
from rrl.core.native import instruction_set
from rrl.core.settings import describe
from rrl.domains import DOMAINS, SCRIPTED, make_domain
from rrl.domains.base import Recipe
from rrl.learning.priors import Priors
from rrl.learning.selection import Selection
from rrl.learning.updates import UPDATES, update_class
from rrl.logic.swipl import prolog
from rrl.model.loading import load, players
from rrl.model.policy import NOOP, RANDOM
from rrl.regressors import LEARNERS, regressor_class

Entry = dict[str, Any]
OWN_WORLD = "A world of your own. `rrl check` says how it would be learned."


def list(name: str | None = None) -> dict[str, builtins.list[Entry]]:
    """Describes the built-in domains, learners, updates and players.

    Parameters
    ----------
    name
        Describe only this one. For a world of your own, named as for `make_domain`, its settings.

    Returns
    -------
    dict
        For each of those four kinds, a list of entries with a `name`, `about` and `settings`.

    Examples
    --------
    >>> [setting["name"] for setting in list("tetris")["domains"][0]["settings"]]
    ['width', 'height', 'actions', 'preview', 'shortlist']
    """
    if name and {".", ":"} & {*name}:
        settings = describe(type(make_domain(name).settings))
        return {"domains": [{"name": name, "about": OWN_WORLD, "settings": settings}]}
    kinds = {
        "domains": (DOMAINS, _domain),
        "learners": (LEARNERS, _learner),
        "updates": (UPDATES, _update),
        "players": ([*players(), *SCRIPTED, RANDOM, NOOP], _player),
    }
    found = {
        kind: [{"name": key, **entry(key)} for key in names if not name or name.lower() == key]
        for kind, (names, entry) in kinds.items()
    }
    if name and not any(found.values()):
        raise unknown("name", name, {key: 0 for names, _ in kinds.values() for key in names})
    return {kind: entries for kind, entries in found.items() if entries}


def versions() -> builtins.list[str]:
    return [f"rrl {version('rrl')}", prolog.version(), f"kernel: {instruction_set()}"]


def _summary(cls: type) -> str:
    return (inspect.getdoc(cls) or "").partition("\n")[0]


def _domain(name: str) -> Entry:
    domain = make_domain(name)
    return {
        "about": _summary(type(domain)),
        "settings": describe(type(domain.settings)),
        "recipes": {
            learner: _recipe(learner, recipe) for learner, recipe in domain.recipes.items()
        },
        "files": [
            source.name
            for source in (*domain.background(), *map(domain.bias, domain.recipes))
            if source
        ],
    }


def _recipe(learner: str, recipe: Recipe) -> Entry:
    update = recipe.update or regressor_class(learner).usual_update
    return {**asdict(recipe), "update": update, "minutes": recipe.max_minutes}


def _learner(name: str) -> Entry:
    cls = regressor_class(name)
    return {
        "about": _summary(cls),
        "settings": describe(cls.Options) + describe(Selection.Options) + describe(Priors.Options),
    }


def _update(name: str) -> Entry:
    cls = update_class(name)
    return {"about": _summary(cls), "settings": describe(cls.Options)}


def _player(name: str) -> Entry:
    if name == RANDOM:
        return {"about": "Chooses among the allowed actions uniformly at random.", "settings": []}
    if name == NOOP:
        return {"about": "Always takes the action noop, in a world that has it.", "settings": []}
    if name in SCRIPTED:
        return {"about": f"A scripted policy for {SCRIPTED[name]}.", "settings": []}
    model = load(name)
    origin = model.trained.get("published", "learned by rrl")
    about = f"{model.size} for {model.domain.name}: {origin}."
    return {"about": about, "settings": [], "files": [str(players()[name])]}
