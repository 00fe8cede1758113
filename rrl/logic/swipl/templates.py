"""Prolog clauses that are made by filling in the files of prolog/concepts."""

import re
from functools import cache

from rrl.logic.swipl.prolog import PROLOG_FILES


def instantiate(template: str, **blanks: str) -> str:
    r"""The clauses of prolog/concepts/TEMPLATE.pl, with Prolog text in place of each `blank_`.

    The template "FILE:PART" is the part of that file that follows the line "%% PART".

    >>> print(instantiate("goal_without_fact", head="open_lit", goal="goal_lit", fact="lit"))
    open_lit :- goal_lit, \+ lit.
    """
    return re.sub(r"\b([a-z]+)_\b", lambda blank: blanks[blank[1]], _clauses(template))


@cache
def _clauses(template: str) -> str:
    file, _, part = template.partition(":")
    text = (PROLOG_FILES / "concepts" / f"{file}.pl").read_text(encoding="utf-8")
    if part:
        text = text.split(f"\n%% {part}\n")[1].partition("\n%% ")[0]
    return re.sub(r"(?m)^%.*\n", "", text).strip()
