"""Reads a supervised problem in the format of ACE, the system that implements TILDE.

NAME.kb has the examples, NAME.s the settings and the bias, and NAME.bg any background.
"""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rrl.core.errors import RrlError
from rrl.core.files import PathLike, Paths, each_path
from rrl.domains.dataset import Dataset
from rrl.domains.empty import Empty
from rrl.logic.swipl import prolog
from rrl.logic.swipl.nesting import checked_nesting
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import NO_ACTION, Examples, Floats, States

MAX_CLASSES = 100

log = logging.getLogger("rrl")


class LabelledExamples(NamedTuple):
    """A data set. `targets` has a row for each state: one-hot for classes, or else one number."""

    domain: Dataset
    theory: Theory
    states: States
    targets: Floats
    classes: list[str]
    smallest_leaf: int | None


def read_problem(
    path: PathLike, settings_file: PathLike | None, predict: str | None, background: Paths
) -> LabelledExamples:
    facts = Source.read(path)
    settings = Source.read(settings_file or _beside(path, ".s"))
    beside = [file for file in [_beside(path, ".bg")] if file.exists()]
    predict = predict and checked_nesting("--predict", predict)
    sources = [*map(Source.read, [*beside, *each_path(background)]), settings]
    found = Theory(Empty(), sources).call(
        "domains/ace", "read_problem", facts.message(), settings.name, predict
    )
    examples, kinds, linked, shared, target, key_type, declared, smallest, task, notes = found
    if not examples:
        raise RrlError(f"{path} holds no example")
    for note in notes:
        log.warning("%s", note)
    names, fact_lists = zip(*examples, strict=True)
    # A class that no example has is still a fact that could hold.
    absent = [f"{name}/0" for name in declared if f"{name}/0" not in kinds and key_type is None]
    kinds = f"[{', '.join(filter(None, [kinds[1:-1], *absent]))}]"
    scope = f"scope(example(_)).  type(example({key_type}))." if key_type else "scope(example)."
    sources += [Source(facts.name, f"{shared}\n{scope}")]
    unlabelled = Dataset(Dataset.Settings(kinds, "[]", int(bool(key_type)), linked))
    states = unlabelled.batch([*map(tuple, fact_lists)])
    theory = Theory(unlabelled, sources)
    with theory.batch(Examples(states, np.full(len(states), NO_ACTION, np.int32))) as batch:
        labels: list[list[Any]] = theory.call("domains/labels", "targets", target, batch)
    for example, own in zip(names, labels, strict=True):
        if len(own) > 1:
            raise RrlError(f"{path}: the example {example} has two labels, {own[0]} and {own[1]}")
    values = [own[0] if own else None for own in labels]
    masked = prolog.call("domains/labels", "without_labels", target, fact_lists)
    states = unlabelled.batch([*map(tuple, masked)])
    known = [index for index, value in enumerate(values) if value is not None]
    if not known:
        raise RrlError(f"{path}: no example has a value for what is to be predicted")
    if len(known) < len(values):
        if unused := [name for name in declared if name not in map(str, values)]:
            raise RrlError(
                f"{settings.name}: no example has the class {unused[0]}; is it misspelt?"
            )
        first = names[values.index(None)]
        log.warning(
            "%d examples have no target and are left out, first %s", len(values) - len(known), first
        )
    states, values = states[known], [values[index] for index in known]
    if declared and task != "regression" and (others := {*map(str, values)} - {*declared}):
        log.warning("%s: classes/1 does not list the label %s", settings.name, min(others))
    numeric = not any(isinstance(value, str) for value in values)
    if task == "regression" and not numeric:
        raise RrlError(f"{path}: regression needs numbers, but a target is {max(values, key=str)}")
    if task == "regression" or (numeric and not task and not {*map(str, values)} <= {*declared}):
        domain, classes, targets = unlabelled, [], np.array(values, float)[:, None]
    else:
        classes = sorted(set(map(str, values)))
        if len(classes) > MAX_CLASSES:
            raise RrlError(f"{path}: {len(classes)} classes is over the limit of {MAX_CLASSES}")
        domain = Dataset(replace(unlabelled.settings, classes=f"[{', '.join(classes)}]"))
        targets = np.array([[str(value) == name for name in classes] for value in values], float)
        theory = Theory(domain, sources)
    # Where all examples see the same facts, the first has every constant.
    sample = states if linked == "[]" else states[:1]
    with theory.batch(Examples(sample, np.full(len(sample), NO_ACTION, np.int32))) as batch:
        theory.call("domains/ace_modes", "expand_modes", batch)
    theory.call("domains/labels", "hide_labels", target)
    return LabelledExamples(domain, theory, states, targets, classes, smallest)


def _beside(path: PathLike, suffix: str) -> Path:
    """The file of the same name with this suffix, which may be written in capitals."""
    capitals = Path(path).with_suffix(suffix.upper())
    return capitals if capitals.exists() else Path(path).with_suffix(suffix)
