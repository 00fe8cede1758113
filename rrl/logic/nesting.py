"""Keeps text from Prolog's reader that would overflow the C stack, and so end the process."""

import re
from functools import lru_cache

import numpy as np

from rrl.errors import RrlError

DEEPEST = 1000
"""prolog/source.pl holds the terms that operators make to the same depth."""
_NOT_CODE = re.compile(
    r"""%[^\n]*|/\*.*?(?:\*/|\Z)|\b0'(?:\\x?[0-9a-fA-F]+\\|\\.|''|.)|(?<!\w)\d+'(?=\w)"""
    r"""|(['"`])(?:\\x?[0-9a-fA-F]+\\|\\.|(?!\1).)*+\1?""",
    re.DOTALL,
)


def shallow(name: str, text: str) -> str:
    r"""The text, unless its brackets go too deep.

    >>> shallow("F", "% it's a list\n" + "[')', 0'), " * 1001)
    Traceback (most recent call last):
    rrl.errors.RrlError: F:2: a term is nested more than 1,000 deep
    """
    if sum(map(text.count, "([{")) > DEEPEST:
        _check_depth(name, text)
    return text


@lru_cache(1)  # Loading a model sends its text three times.
def _check_depth(name: str, text: str) -> None:
    code = _NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), text)
    marks = np.frombuffer(re.sub(r"[^()\[\]{}\n]+", "", code).encode(), np.uint8)
    depths = np.cumsum(np.isin(marks, [*b"([{"]).astype(np.int8) - np.isin(marks, [*b")]}"]))
    if depths.max(initial=0) > DEEPEST:
        line = 1 + np.count_nonzero(marks[: np.argmax(depths > DEEPEST)] == ord("\n"))
        raise RrlError(f"{name}:{line}: a term is nested more than {DEEPEST:,} deep")
