r"""Tables for a paper. They need \usepackage{booktabs}, and a model's also longtable."""

from collections.abc import Sequence

from rrl.analysis.effects import Effect
from rrl.logic.text.readings import Reading
from rrl.views.wording import percentage

_ESCAPES = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
        **{"×": r"$\times$", "±": r"$\pm$", "\n": " ", "\r": " "},
        # At the start of a row, these would be taken for an argument of the line break before it.
        **{"[": "{[}", "*": "{*}"},
    }
)


def escaped(text: str) -> str:
    r"""Text that LaTeX prints as it is.

    >>> print(escaped(r"50% of a_b \input{x}"))
    50\% of a\_b \textbackslash{}input\{x\}
    """
    return text.translate(_ESCAPES)


def table(rows: Sequence[Sequence[str]], columns: str, environment: str = "tabular") -> str:
    """A table whose first row is its heading. `columns` is LaTeX's specification of them."""
    heading, *body = (" & ".join(map(escaped, row)) + r" \\" for row in rows)
    repeat = [r"\endhead"] * (environment == "longtable")
    lines = [r"\toprule", heading, r"\midrule", *repeat, *body, r"\bottomrule"]
    return "\n".join([rf"\begin{{{environment}}}{{{columns}}}", *lines, rf"\end{{{environment}}}"])


def comments(lines: Sequence[str]) -> str:
    return "".join(f"% {line}\n" for text in lines for line in text.splitlines())


def rules_table(readings: Sequence[Reading], effects: Sequence[Effect]) -> str:
    """Each rule's sentence and effect, in a table that may run over several pages."""
    rows = [
        [str(each.rule.id), each.sentence, percentage(effect.changes), percentage(effect.fires)]
        for each, effect in zip(readings, effects, strict=True)
    ]
    heading = ["Rule", "Meaning", "Changes", "Fires"]
    return comments([r"\usepackage{booktabs,longtable}"]) + table(
        [heading, *rows], r"rp{0.6\linewidth}rr", "longtable"
    )
