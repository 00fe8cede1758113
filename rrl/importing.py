"""Importing the Python that a user names. Nothing that a model file says may come here."""

import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from rrl.errors import RrlError


def import_also_from(folder: Path) -> None:
    if (searched := str(folder.resolve())) not in sys.path:
        sys.path.append(searched)


def users_modules(definitions: Iterable[object]) -> list[str]:
    """The modules of these classes and functions, other than rrl and installed packages."""
    names = dict.fromkeys(getattr(own, "__module__", None) or "" for own in definitions)
    installed = (*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib"))
    return [
        name
        for name in names
        if name in sys.modules and name.partition(".")[0] not in ("rrl", "builtins")
        if not (getattr(sys.modules[name], "__file__", None) or "").startswith(installed)
    ]


def users_object(what: str, name: str) -> Any:
    """`name` is module:Name. The module may be in the current folder, or be a path to a .py."""
    module, _, attribute = name.rpartition(":")
    folder = Path(module).parent if module.endswith(".py") else Path()
    module = Path(module).stem if module.endswith(".py") else module
    import_also_from(folder)
    try:
        found = resolve_name(f"{module}:{attribute}")
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise RrlError(f"cannot load the {what} {name}: {error}") from None
    if missing := sorted(getattr(found, "__abstractmethods__", ())):
        raise RrlError(f"{name} lacks the methods {', '.join(missing)}")
    return found
