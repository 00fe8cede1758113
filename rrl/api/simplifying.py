"""`rrl.simplify`: a smaller model that plays as well, or as well as its size allows."""

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from rrl.api.arguments import ModelLike, check_optional
from rrl.core.decision_lists import is_list
from rrl.core.errors import RrlError
from rrl.core.files import PathLike, Paths
from rrl.core.native import Purpose, check_seed
from rrl.core.settings import Values
from rrl.domains import DomainLike
from rrl.domains.base import TaskKind
from rrl.domains.prolog.problems import with_problems
from rrl.model.loading import load
from rrl.model.model import Model, check_model_path
from rrl.regressors.least_squares import linalg
from rrl.simplifying.shrinking import Shrinker, Version
from rrl.views.simplification import Simplification, SizedScore

MAX_RULES = 2000


def simplify(
    model: ModelLike,
    out: PathLike | None = None,
    *,
    rules: int | None = None,
    tests: int | None = None,
    settings: Values | None = None,
    problems: Paths = (),
    domain: DomainLike | None = None,
    background: Paths = (),
    seed: int = 0,
    callback: Callable[[float, str], None] | None = None,
) -> Simplification:
    """Merges, shortens and drops a model's rules, and refits the rest to how the model plays.

    Parameters
    ----------
    model, settings, domain, background
        As for `load`.
    out
        The model file to write, which cannot be the original's. With None, nothing is written.
    rules
        The most rules to keep. With None, the result is the smallest model that plays as well.
    tests
        The most tests in a rule, a factor counting as one. By default, those of the longest now.
    problems
        Files of first states, or folders of those, to play from.
    seed
        It decides the result.
    callback
        Called with the share of the work that is done, and a remark.

    Returns
    -------
    Simplification
        The smaller model, and the curve of score against size.

    Examples
    --------
    >>> result = simplify("dt10", rules=4, settings={"height": 6})
    >>> result.model.size, [point.rules for point in result.curve]
    ('4 rules', [9, 6, 4])
    """
    rules, tests = (
        check_optional("--rules", rules, int, 1),
        check_optional("--tests", tests, int, 1),
    )
    original = load(model, settings, domain=domain, background=background)
    _check_has_rules(original)
    if out is not None:
        check_model_path(out)
        source = model if isinstance(model, str | os.PathLike) else original.path
        if source and Path(source).exists() and Path(out).exists() and Path(out).samefile(source):
            raise RrlError(f"{out} is the original, which may play better; give another --out")
    if tests and is_list(original.forest):
        raise RrlError("a decision list only loses whole rules, so --tests does not apply")
    if callback:
        callback(0, f"playing the original's {original.size}")
    linalg()
    # One thread always sums in the same order, so that the seed decides the result.
    with threadpool_limits(1):
        played = original.on(with_problems(original.domain, problems))
        shrinker, versions = Shrinker(played, tests, check_seed(seed)), list[Version]()
        sizes = len(shrinker.sizes(rules))
        for version in shrinker.versions(rules):
            versions.append(version)
            if callback:
                share = min(1, len(versions) / sizes)
                callback(share, f"{len(version.forest)} rules score {_sized(version).text}")
    chosen = _choose([each for each in versions if shrinker.obeys(each.forest, rules)])
    trained = dict(original.trained)
    if chosen.forest != original.forest:
        trained.setdefault("simplified_from", len(original.forest))
        trained.pop("published", None)
    result = Model(original.domain, original.theory, chosen.forest, trained, None, original.unit)
    if out is not None:
        result.save(out)
    rescored = cache(partial(shrinker.arena.score, purpose=Purpose.FINAL_SCORE))
    own, reference = (_sized(v._replace(trial=rescored(v.forest))) for v in (chosen, versions[0]))
    return Simplification(result, [*map(_sized, versions)], own, reference)


def _check_has_rules(model: Model) -> None:
    if model.script or model.stored or not model.forest:
        kind = "is a script" if model.script else f"has {model.size}"
        raise RrlError(f"simplify needs a model made of rules alone, but this one {kind}")
    if model.domain.task_kind is TaskKind.PREDICTION:
        raise RrlError("simplify judges rules by playing, but this model predicts labels")
    if len(model.forest) > MAX_RULES:
        raise RrlError(f"simplify takes up to {MAX_RULES:,} rules, and this model has {model.size}")


def _choose(versions: list[Version]) -> Version:
    """The smallest that plays as well as the original; or if none does, the best."""
    as_good = [version for version in versions if version.plays_as_well]
    return as_good[-1] if as_good else max(versions, key=lambda version: version.trial.mean)


def _sized(version: Version) -> SizedScore:
    forest, (mean, stderr, episodes, _), plays_as_well = version
    longest = max((len(rule.parts) for rule in forest), default=0)
    return SizedScore(len(forest), longest, mean, stderr, episodes, plays_as_well)
