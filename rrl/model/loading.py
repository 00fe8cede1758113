"""Opens a model file or a built-in player, in the domain that it was saved with or another."""

import logging
import re
from dataclasses import asdict
from pathlib import Path

from rrl.core.errors import RrlError
from rrl.core.files import (
    PathLike,
    Paths,
    each_path,
    read_text,
)
from rrl.core.settings import Values
from rrl.domains import DOMAINS, SCRIPTED, DomainLike, make_domain
from rrl.domains.base import Domain
from rrl.domains.capabilities import OpenSettings
from rrl.domains.configuring import known_settings, saved_settings, with_saved_settings
from rrl.domains.dataset import Dataset
from rrl.domains.prolog.world import read_prolog_world
from rrl.domains.restricted import theory_of
from rrl.logic.swipl.prolog import PROLOG_FILES
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.text.readings import mentions, predicates_of_rules
from rrl.logic.world import has_after_facts, offers
from rrl.model.file_format import (
    INPUT,
    Header,
    read_header,
    read_rules,
)
from rrl.model.model import (
    FunctionPlayer,
    Model,
    PolicyFunction,
    ScriptedPlayer,
    warn_if_settings_changed,
)
from rrl.model.policy import NOOP, RANDOM
from rrl.regressors.stored import read_stored

log = logging.getLogger("rrl")


def players() -> dict[str, Path]:
    """The model files that come with rrl, by the names that `load` takes."""
    return {path.stem: path for path in sorted((PROLOG_FILES / "players").glob("*.pl"))}


def load(
    model: Model | PathLike | PolicyFunction,
    settings: Values | None = None,
    *,
    domain: DomainLike | None = None,
    background: Paths = (),
) -> Model:
    """Opens a model file, or gives a built-in player by its name.

    Parameters
    ----------
    model
        A path, a name such as "dellacherie", "random" or "noop", or a `Model` to change. Or a
        function `(state, actions) -> action`, which needs a `domain`, and gets its states.
    settings
        Settings of the domain, which replace those that the model was saved with.
    domain
        The domain to play in. It is needed if that is neither built in nor carried in the file.
    background
        Prolog files whose predicates replace the model's own. Unlike a model, they are trusted.

    Returns
    -------
    Model
        The model, in its domain.

    Examples
    --------
    >>> load("dellacherie", {"height": 10})
    <rrl model of tetris: 6 rules>
    """
    extra = [Source.read(path) for path in each_path(background)]
    if isinstance(model, Model):
        loaded = model.on(make_domain(domain or model.domain, settings), extra)
        _check_can_choose(loaded, "the model", model.domain.name, saved_settings(model.domain))
    elif callable(model):
        if domain is None:
            raise RrlError("a function has no domain of its own; name one with domain=...")
        world, name = make_domain(domain, settings), getattr(model, "__name__", "function")
        trained = {"script": name, "function": model}
        loaded = FunctionPlayer(world, theory_of(world, *extra), (), trained)
    elif model in (RANDOM, NOOP, *SCRIPTED):
        world = make_domain(domain or SCRIPTED.get(str(model), next(iter(DOMAINS))), settings)
        loaded = ScriptedPlayer(world, theory_of(world, *extra), (), {"script": model})
    else:
        loaded = _read(model, settings or {}, domain, extra)
    if settings:
        loaded.required = loaded.required.union(settings)
    return loaded


def _read(
    name: PathLike, settings: Values, domain: DomainLike | None, extra: list[Source]
) -> Model:
    path = players().get(name, name) if isinstance(name, str) else name
    if not Path(path).exists():
        names = ", ".join([*players(), *SCRIPTED, RANDOM, NOOP])
        raise RrlError(f"there is no model file {path}, and the built-in players are {names}")
    source = Source(str(name), read_text(path), trusted=False)
    header = read_header(source)
    saved = _saved_domain(source, header, domain, settings)
    world = make_domain(saved, settings)
    theory = theory_of(world, source, *extra)
    note_overruled(theory)
    stored = None
    if header.arrays:
        stored = read_stored(path, *header.arrays, read_rules(theory, source, INPUT))
    loaded = Model(world, theory, read_rules(theory, source), header.trained, stored, header.unit)
    _check_can_choose(loaded, source.name, header.domain, header.settings)
    warn_if_settings_changed(loaded, saved, world)
    try:
        _ = loaded.function  # Bad arrays are refused now, and not at the first move.
    except RrlError as error:
        raise RrlError(f"{source.name}: {error}") from None
    return loaded


def _saved_domain(
    source: Source, header: Header, named: DomainLike | None, settings: Values
) -> Domain:
    """The domain of a model file, with the settings saved there; `named` is the user's choice.

    Only the user may name code to run: a file can only name a built-in domain, or carry its own.
    """
    if isinstance(named, Domain):
        return named
    saved = header.settings
    if named:
        domain = make_domain(named)
        if not _is_same_world(header.domain, domain.name):
            current = {k: v for k, v in asdict(domain.settings).items() if k not in settings}
            if ignored := [f"{k}={v}" for k, v in saved.items() if current.get(k, v) != v]:
                log.warning(
                    "%s was saved with %s in %s; %s is played with its own settings",
                    *(source.name, ", ".join(ignored), header.domain, domain.name),
                )
            return domain
        saved = {k: v for k, v in saved.items() if k in known_settings(domain)}
    elif header.domain in DOMAINS or re.fullmatch(r"gym:[\w/.-]+", header.domain):
        domain = make_domain(header.domain)
    elif header.carries_world:
        domain = read_prolog_world(header.domain, source._replace(role="carried"))
    elif header.domain == Dataset.name:
        domain = Dataset()
    else:
        raise RrlError(
            f"{source.name}: its domain, {header.domain}, is not built in; name it with --domain"
        )
    if header.version == 1 and not domain.is_built_in:
        # Format 1 has every setting, and not only those that the user gave.
        defaults = known_settings(domain)
        saved = {k: v for k, v in saved.items() if k not in defaults or defaults[k] != v}
    try:
        return with_saved_settings(domain, saved, settings)
    except RrlError as error:
        raise RrlError(f"{source.name}: {error}") from None


def _check_can_choose(model: Model, name: str, saved_in: str, saved: Values) -> None:
    """Refuses a model of another world if none of its rules can tell this world's actions apart.

    It would always take the first. An environment's settings can rename its actions too.
    """
    world, theory, rules = model.domain, model.theory, model.forest
    if not rules or (_is_same_world(saved_in, world.name) and not offers(world, OpenSettings)):
        return
    lacked = set[str]().union(*predicates_of_rules(theory, rules, "explain/wording", "unsupplied"))
    telling = {kind for kind, _ in world.action_kinds}
    if world.tables or has_after_facts(world):
        telling |= {kind for kind, _ in world.fluents}
        telling |= {each.fact for each in world.tables.attributes} if world.tables else set()
    if lacked and all(map(telling.isdisjoint, mentions(theory, rules))):
        settings = ", ".join(f"{setting}={value}" for setting, value in saved.items())
        raise RrlError(
            f"{name} cannot play {world.name}, which has no {min(lacked)}; it was made for "
            f"{saved_in}" + f" with {settings}" * bool(settings)
        )


def _is_same_world(saved: str, named: str) -> bool:
    """Whether two domain names agree but for the module, which is `__main__` in a script."""
    return saved.rpartition(":")[2] == named.rpartition(":")[2]


def note_overruled(theory: Theory) -> None:
    """Warns if the world defines a predicate that the model also does, and so replaces it."""
    if theory.overruled:
        log.warning(
            "the world's own %s replaces the model's; --background replaces the world's",
            ", ".join(theory.overruled),
        )
