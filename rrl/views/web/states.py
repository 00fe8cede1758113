"""A state as the report shows it, with what has changed since the last and which goals are met."""

from itertools import groupby, zip_longest
from typing import Any

from rrl.domains.base import Domain
from rrl.logic.world import State
from rrl.views.drawing import drawing_for

GOAL_PREFIXES = {"goal_": True, "unwanted_": False}
"""The facts that state a goal, and whether the fact that each names must hold."""
FEW_CHANGES = 8
"""If more facts than this change, a picture's changed characters are marked in their place."""

Span = tuple[str, str]
"""Some text, and its mark: "new", "gone" or none."""


def state_look(domain: Domain, state: State, before: State) -> dict[str, Any]:
    """The state as a grid of cells, or as marked text and goals. `before` may be None."""
    if grid := drawing_for(domain).grid(state):
        return {"rows": grid.rows, "colour": grid.colour}
    facts, lines = {*domain.facts(state)}, domain.picture(state).splitlines()
    earlier = lines if before is None else domain.picture(before).splitlines()
    goals = _goals(domain, state)
    old = facts if before is None else {*domain.facts(before)}
    if facts.issuperset(lines):
        now, then = {*lines}, {*earlier}
        spans = [(f"{line}\n", "new" * (line not in then)) for line in lines if line not in goals]
        spans += [(f"{line}\n", "gone") for line in earlier if line not in now]
    elif len(facts ^ old) <= FEW_CHANGES:
        # One changed fact may shift a whole picture, as when a tower grows, so the facts are named.
        spans = [(f"{line}\n", "") for line in lines] + [("\n", "")] * (facts != old)
        spans += [(f"{fact}\n", "new") for fact in sorted(facts - old)]
        spans += [(f"{fact}\n", "gone") for fact in sorted(old - facts)]
    else:
        pairs = zip_longest(lines, earlier[: len(lines)], fillvalue="")
        spans = [span for line, was in pairs for span in _changed_characters(line, was)]
    return {"picture": _joined(spans), "goals": [*goals.values()]}


def _changed_characters(line: str, old: str) -> list[Span]:
    pairs = zip(line, old.ljust(len(line)), strict=False)
    return [*((own, "new" * (own != other)) for own, other in pairs), ("\n", "")]


def _joined(spans: list[Span]) -> list[Span]:
    runs = groupby(spans, key=lambda span: span[1])
    return [("".join(text for text, _ in run), mark) for mark, run in runs]


def _goals(domain: Domain, state: State) -> dict[str, tuple[str, bool]]:
    """For each fact that states a goal about a fluent: the goal's text, and whether it is met."""
    facts, fluents, goals = domain.facts(state), {name for name, _ in domain.fluents}, {}
    holding = {*facts}
    for fact in facts:
        for prefix, is_wanted in GOAL_PREFIXES.items():
            named = fact.removeprefix(prefix)
            if named != fact and named.partition("(")[0] in fluents:
                goals[fact] = "not " * (not is_wanted) + named, (named in holding) == is_wanted
    return goals
