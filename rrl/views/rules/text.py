"""A model as text: its trees, its rules, or the parts of its stored function."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rrl.analysis.effects import Effect
from rrl.logic.text.readings import Reading
from rrl.logic.text.wording import LINE_WIDTH
from rrl.model.model import Model
from rrl.regressors.function import Part
from rrl.views.rules.outline import OutlineBranch
from rrl.views.wording import percentage

NO_RULES = "% This model has no rules."
MAX_ACTION_KINDS = 20


def wrapped(start: str, text: str, indent: str) -> str:
    """The text filled to the line width, after `start` on its first line and `indent` on others."""
    return textwrap.fill(text, LINE_WIDTH, initial_indent=start, subsequent_indent=indent)


def rule_text(reading: Reading, effect: Effect | None = None) -> str:
    """A rule's clause under its English sentence, as Prolog that can be pasted into a model."""
    comment = wrapped("% ", reading.sentence, "% ")
    if effect and effect.changes is not None:
        comment += (
            f"\n% It changes {percentage(effect.changes)} of decisions, "
            f"and fires on {percentage(effect.fires)} of actions."
        )
    return "\n".join(filter(None, [comment, reading.clause, reading.strategy]))


def rules_text(readings: Sequence[Reading], effects: Sequence[Effect]) -> str:
    return "\n\n".join(map(rule_text, readings, effects)) or NO_RULES


def sentences_text(readings: Sequence[Reading], effects: Sequence[Effect]) -> str:
    lines = []
    for (rule, _, sentence, _), effect in zip(readings, effects, strict=True):
        start = f"{rule.id:>4} {percentage(effect.changes):>7} {percentage(effect.fires):>6}  "
        lines.append(wrapped(start, sentence, " " * 21))
    return "\n".join(["rule changes  fires", *lines]) if lines else NO_RULES


def actions_text(shares: Mapping[str, float]) -> str:
    """A paragraph on how often each kind of action is taken, as no rule may name some of them."""
    if not 1 < len(shares) <= MAX_ACTION_KINDS:
        return ""
    listed = ", ".join(f"{kind} {percentage(share)}" for kind, share in shares.items())
    return "\n\n" + wrapped("", f"The actions that it takes: {listed}.", "")


def trees_text(roots: Sequence[OutlineBranch]) -> str:
    """The trees as indented text. A line's number is added if its test and its ancestors' hold."""
    blocks = []
    for root in roots:
        if root.is_list:
            width = max(len(rule.side) for rule in root.below) + 1
            rules = [wrapped(f"{rule.side:{width}}", rule.test, " " * width) for rule in root.below]
            blocks.append("\n".join([root.label, "", *rules]))
            continue
        rows = [(root.amount, root.label), *_rows(root, "")]
        width = max(len(amount) for amount, _ in rows)
        blocks.append("\n".join(f"{amount:>{width}}  {line}" for amount, line in rows))
    return "\n\n".join(blocks) or NO_RULES


def _chained(branch: OutlineBranch) -> list[OutlineBranch]:
    """An `else` that holds nothing but one more split becomes `else if`, which needs no indent."""
    sides = [child.side for child in branch.below]
    if branch.side != "else" or branch.amount or sides not in (["if"], ["if", "else"]):
        return [branch]
    first, *rest = branch.below
    return [replace(first, side="else if"), *(link for last in rest for link in _chained(last))]


def _rows(parent: OutlineBranch, rails: str) -> Iterator[tuple[str, str]]:
    below = [link for branch in parent.below for link in _chained(branch)]
    for branch in below:
        corner, rail = ("└─ ", "   ") if branch is below[-1] else ("├─ ", "│  ")
        yield branch.amount, rails + corner + branch.label
        yield from _rows(branch, rails + rail)


class PartRow(NamedTuple):
    noun: str
    id: int
    part: Part


def part_rows(model: Model) -> list[PartRow]:
    """The numbered parts of a model besides its rules, the largest absolute weight first."""
    if not (function := model.besides_rules):
        return []
    rows = [PartRow(function.noun, *numbered) for numbered in enumerate(function.parts(), start=1)]
    return sorted(rows, key=lambda row: -abs(row.part.weight))


def parts_text(rows: Sequence[PartRow], top: int | None = None) -> str:
    has_weights = any(row.part.weight for row in rows)
    lines = []
    for noun, number, part in rows[:top]:
        start = f"{part.weight:>+10.4f}  " * has_weights
        lines.append(wrapped(start, f"{noun.capitalize()} {number}: {part.text}", " " * 12))
    if more := len(rows) - len(lines):
        lines.append(f"... and {more:,} more; --top N shows them")
    return "\n".join(lines)
