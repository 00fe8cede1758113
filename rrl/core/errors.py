"""The exception that users are meant to see, and helpers for its messages."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class RrlError(Exception):
    """Raised for bad input or a missing prerequisite. The message names the cause and the place.

    The command line prints the message with no traceback. Any other exception from rrl is a bug,
    or comes from the user's own Python.

    Examples
    --------
    >>> import rrl
    >>> try:
    ...     rrl.Source.read("missing.pl")
    ... except rrl.RrlError as error:
    ...     print(error)
    cannot read missing.pl: No such file or directory
    """


class UnsuitedError(RrlError):
    """A method cannot learn in a world, as it finds only on trying. `cause` says why."""

    def __init__(self, message: str, cause: str = "") -> None:
        super().__init__(message)
        self.cause = cause


def printable(text: str) -> str:
    r"""The text with its terminal control codes escaped, as Prolog would quote them.

    >>> print(printable("\x1b[31mred"))
    \x1B\[31mred
    """
    return _CONTROL_CODE.sub(lambda found: f"\\x{ord(found[0]):X}\\", text)


def unknown(what: str, name: str, known: Iterable[str], place: str = "") -> RrlError:
    """The error for a name that is not among the known ones, with a suggestion if one is close.

    >>> print(unknown("setting", "hieght", ["width", "height"]))
    unknown setting 'hieght'; did you mean height? (known: width, height)
    """
    names = list(known)
    close = get_close_matches(name.lower(), names, n=1)
    hint = f"; did you mean {close[0]}?" if close else ""
    start = f"{place}: " if place else ""
    return RrlError(f"{start}unknown {what} {name!r}{hint} (known: {', '.join(names) or 'none'})")
