"""The typer application, the options that commands share, and how they reach Python's functions."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from rrl.cli.application import Application
from rrl.cli.application import print_json as print_json
from rrl.cli.application import print_result as print_result
from rrl.core.errors import RrlError
from rrl.core.settings import once_each

app = Application(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

PAIR_FLAGS = {"settings": "--set", "test_settings": "--test", "options": "--opt"}
"""The parameters whose options are repeated NAME=VALUE pairs, and their flags."""


def option(help: str, metavar: str | None = None, *flags: str) -> Any:
    return typer.Option(*flags, help=help, metavar=metavar)


def switch(flag: str, help: str) -> Any:
    return typer.Option(flag, help=help)


def argument(help: str, metavar: str) -> Any:
    return typer.Argument(help=help, metavar=metavar)


class PathOrText(str):
    """A file's name, unless the domain reads the text itself as a state, such as a position ID."""

    __slots__ = ()

    def __fspath__(self) -> str:
        return str(self)


Domain = Annotated[
    str,
    argument(
        "A name from `rrl list`, a .pl, .pddl or .rddl file, module:Class or gym:ID.", "DOMAIN"
    ),
]
Model = Annotated[str, argument("A model file, or a built-in player from `rrl list`.", "MODEL")]
ModelDomain = Annotated[
    str | None,
    option("The domain to play, if it is neither built in nor in the model.", "DOMAIN", "--domain"),
]
Settings = Annotated[
    list[str] | None,
    option("Change a setting of the domain; `rrl list DOMAIN` lists them.", "NAME=VALUE", "--set"),
]
State = Annotated[
    PathOrText | None,
    typer.Option(
        metavar="FILE",
        parser=PathOrText,
        help="The state to start from: a picture, Prolog facts, or a PDDL or RDDL file.",
    ),
]
Problems = Annotated[
    list[Path] | None, option("Problems or RDDL instances: files, or folders of them.", "PATH...")
]
Lookahead = Annotated[
    int | None, option("At each step of a plan, roll out the N best actions.  [default: 0]", "N")
]
Seconds = Annotated[float | None, option("The time limit for each problem.  [default: 120]")]
PolicyOnly = Annotated[
    bool, switch("--policy-only", "Do not search for a plan where the policy fails.")
]
Background = Annotated[
    list[Path] | None, option("Background knowledge: Prolog to add or replace predicates.", "FILE")
]
Bias = Annotated[
    Path | None,
    option("The language bias, which declares the tests of trees; or `concepts`.", "FILE"),
]
Out = Annotated[Path | None, option("Where to save the model.  [default: a new file]", "M.pl")]
Mln = Annotated[
    Path | None, option("Act on this Markov logic network's predicted next states.", "F.mln")
]
Worlds = Annotated[
    int | None, option("With --mln, the most worlds to value per action.  [default: 256]", "N")
]
Engine = Annotated[
    str,
    option(
        "Use C wherever it can (kernel), or Prolog alone. Values are the same.", "kernel|prolog"
    ),
]
Jobs = Annotated[int, option("The number of processes, which does not change the result.", "N")]
Cluster = Annotated[str | None, option("Use the workers of this Dask scheduler.", "ADDRESS")]
Seed = Annotated[int, option("The seed of every random choice.")]
UnusedSeed = Annotated[int, option("Has no effect: nothing here is random.")]
Json = Annotated[bool, switch("--json", "Print the result as JSON.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from rrl.api.catalogue import versions

        print("\n".join(versions()))
        raise typer.Exit


@app.callback()
def _rrl(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Print the versions in use."),
    ] = False,
) -> None:
    """Relational reinforcement learning whose result is a Prolog program."""


def pairs(flag: str, texts: list[str] | None) -> dict[str, str]:
    """The NAME=VALUE texts that were given with a flag, as a dict.

    >>> pairs("--set", ["height=10", "width = 6"])
    {'height': '10', 'width': '6'}
    """
    parts = [text.partition("=") for text in texts or []]
    for name, equals, _ in parts:
        if not equals:
            raise RrlError(f"{flag} takes NAME=VALUE, not {name!r}")
    return once_each(flag, [(name, value) for name, _, value in parts])


def api_arguments(parameters: Mapping[str, Any], *unwanted: str) -> dict[str, Any]:
    """A command's parameters as the keywords of its Python function, which has the same names.

    It leaves out `json`, the `unwanted` names, and every option that was not given.

    >>> api_arguments({"settings": ["height=6"], "bias": None, "top": 3, "json": True}, "top")
    {'settings': {'height': '6'}}
    """
    return {
        name: pairs(PAIR_FLAGS[name], value) if name in PAIR_FLAGS else value
        for name, value in parameters.items()
        if value is not None and name not in ("json", *unwanted)
    }
