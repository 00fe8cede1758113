"""A model's trees for Graphviz."""

import re
import textwrap
from collections.abc import Sequence
from itertools import count

import graphviz

from rrl.core.errors import RrlError
from rrl.views.rules.outline import OutlineBranch

LABEL_WIDTH = 44
GAIN, LOSS, NEITHER = "#dcefdc", "#f8dedc", "#f1f1f1"


def trees_graph(roots: Sequence[OutlineBranch]) -> graphviz.Digraph:
    """The trees with a box for each side of a split. A dashed arrow leads to a failed test."""
    graph = graphviz.Digraph(
        "model",
        graph_attr={"rankdir": "LR", "nodesep": "0.12", "ranksep": "0.35"},
        node_attr={"shape": "box", "style": "rounded,filled", "fontname": "Helvetica"},
    )
    names = map(str, count())

    def add(branch: OutlineBranch) -> str:
        name = next(names)
        colour = NEITHER if not branch.units else GAIN if branch.units > 0 else LOSS
        graph.node(name, _label(branch), fillcolor=colour, fontsize="11")
        for child in branch.below:
            style = "dashed" if child.side in ("else", "unless") else "solid"
            graph.edge(name, add(child), style=style)
        return name

    for root in roots:
        if root.is_list:
            _add_list(graph, root)
        else:
            add(root)
    return graph


def _add_list(graph: graphviz.Digraph, root: OutlineBranch) -> None:
    """A column of boxes, each leading to the one that is tried if it proposes nothing."""
    graph.attr(rankdir="TB", ranksep="0.2")
    for place, branch in enumerate([root, *root.below]):
        label = _escaped(textwrap.wrap(branch.label, 2 * LABEL_WIDTH))
        graph.node(f"rule {place}", label, fillcolor=GAIN if place else NEITHER, fontsize="11")
        if place:
            graph.edge(f"rule {place - 1}", f"rule {place}", style="dashed")


def trees_svg(roots: Sequence[OutlineBranch]) -> str:
    try:
        svg: str = trees_graph(roots).pipe(format="svg", encoding="utf-8")
    except graphviz.ExecutableNotFound:
        raise RrlError(
            "SVG needs Graphviz's dot: `apt install graphviz` or `brew install graphviz`. "
            "--format dot and --format html need nothing"
        ) from None
    return svg


def _label(branch: OutlineBranch) -> str:
    # Graphviz may put the two sides of a split far apart, so each repeats the test.
    text = f"unless {branch.test}" if branch.side == "else" else branch.label
    lines = [""]
    for goal in re.split(r"(?<=\),) ", text):
        if lines[-1] and len(lines[-1]) + len(goal) > LABEL_WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {goal}".lstrip()
    lines.insert(0 if branch.side == "times" else len(lines), branch.amount)
    return _escaped(lines)


def _escaped(lines: Sequence[str]) -> str:
    # Graphviz reads backslash escapes and HTML entities even in a plain label.
    plain = [graphviz.escape(line.replace("&", "&amp;")) for line in lines if line]
    label: str = graphviz.nohtml("\\n".join(plain))
    return label
