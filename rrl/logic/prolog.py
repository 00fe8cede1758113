"""The only module that touches pyswip. It sends a goal as text and gets JSON back.

pyswip finds, loads and starts SWI-Prolog. Its `Query` and its term classes leak or lose
information, so calls go through its plain bindings of the C interface.
"""

import ctypes
import json
import locale
import os
import re
import signal
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from rrl.errors import RrlError
from rrl.logic.watchdog import Watchdog
from rrl.native import ffi, lib

PROLOG_FILES = Path(str(files("rrl.prolog")))
OLDEST_VERSION = 90000
STACK_BYTES = 512 * 2**20
_UTF8_STRING = 0x6 | 0x100000  # PL_STRING | REP_UTF8
_GET_UTF8_STRING = 0x2 | 0x100000  # CVT_STRING | REP_UTF8

# Prolog has one database a process, and a theory's facts are part of it.
lock = threading.RLock()
_own = threading.local()
_loaded: set[str] = set()
_postponed: deque[tuple[Any, ...]] = deque()


class Term(str):
    """Prolog text to be sent as it is. Any other `str` is sent as a Prolog string."""

    __slots__ = ()


def compound(name: str, *arguments: Any) -> Term:
    """
    >>> print(compound("source", "it's", [1, None], Term("model")))
    source("it's",[1,null],model)
    """
    return Term(f"{name}({','.join(map(_encode, arguments))})")


def atom(name: str) -> str:
    """
    >>> print(atom("on"), atom("Big Ben"), atom("it's"))
    on 'Big Ben' 'it\\'s'
    """
    if re.fullmatch(r"[a-z][a-zA-Z0-9_]*", name):
        return name
    escaped = json.dumps(name, ensure_ascii=False)[1:-1].replace('\\"', '"').replace("'", "\\'")
    return f"'{escaped}'"


def constant(value: str | float) -> str:
    """
    >>> print(constant("8x8"), constant(True), constant(0.5))
    '8x8' true 0.5
    """
    return atom(value) if isinstance(value, str) else json.dumps(value)


def literal(name: str, arguments: Sequence[str]) -> str:
    """The arguments are Prolog text."""
    return f"{atom(name)}({', '.join(arguments)})" if arguments else atom(name)


def _encode(value: Any) -> str:
    if isinstance(value, Term):
        return value
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_encode, value))}]"
    # Prolog reads JSON's strings, numbers and constants as they are.
    return json.dumps(value, ensure_ascii=False)


def call(file: str, predicate: str, *arguments: Any) -> Any:
    """Calls a predicate of `prolog/FILE.pl` with one more argument, and returns that."""
    with lock:
        while _postponed:
            _call(*_postponed.popleft())
        return _call(file, predicate, *arguments)


def call_later(file: str, predicate: str, *arguments: Any) -> None:
    """For finalisers, which may run in the middle of another call."""
    _postponed.append((file, predicate, *arguments))


def restore_ctrl_c() -> None:
    """Gives Ctrl-C back to Python, after a goal that let Prolog handle it."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))


def version() -> str:
    core = _core()
    number = core.PL_VERSION
    return f"SWI-Prolog {number // 10000}.{number // 100 % 100}.{number % 100} ({core._path})"


def _call(file: str, predicate: str, *arguments: Any) -> Any:
    if file not in _loaded:
        _load(file)
    goal = f"rrl_{file}:{compound(predicate, *arguments)}"
    reply = _solve("rrl_server:reply", goal, answered=True)
    try:
        status, answer = json.loads(reply)
    except json.JSONDecodeError:
        raise RrlError("a test gave a number that is not an integer or a finite float") from None
    if status == "refused":
        raise RrlError(answer)
    if status == "interrupted":
        raise KeyboardInterrupt
    if status == "fault":
        raise RuntimeError(f"rrl's Prolog failed in {file}.pl, {predicate}: {answer[:500]}")
    return answer


def _load(file: str) -> None:
    path = _encode(str(PROLOG_FILES / f"{file}.pl"))
    _solve("rrl_start:run", f"load_files({path}, [if(not_loaded), imports([]), encoding(utf8)])")
    _loaded.add(file)


class _Engine:
    """Prolog's stacks for one Python thread. They are freed when it ends."""

    def __init__(self, core: Any) -> None:
        self._core, self._number = core, core.PL_thread_attach_engine(None)

    def __del__(self) -> None:
        if self._core.PL_thread_self() == self._number:
            self._core._lib.PL_thread_destroy_engine()


def _solve(predicate: str, text: str, answered: bool = False) -> str:
    core = _core()
    if core.PL_thread_self() < 0:
        _own.engine = _Engine(core)
    frame, buffers = core.PL_open_foreign_frame(), ctypes.c_size_t()
    # Outside a foreign predicate, nothing else frees the buffers that text passes through.
    core.PL_mark_string_buffers(ctypes.byref(buffers))
    try:
        terms = core.PL_new_term_refs(2)
        core.PL_put_chars(terms, _UTF8_STRING, -1, text.encode(errors="replace"))
        module, name = predicate.split(":")
        handle = core.PL_predicate(name, 1 + answered, module)
        flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
        query = core.PL_open_query(None, flags, handle, terms)
        try:
            _watchdog().begin(core.PL_thread_self())
            solved = core.PL_next_solution(query) & 0xFF
        finally:
            _watchdog().end()
            core.PL_cut_query(query)
        if not solved:
            raise RrlError(f"SWI-Prolog could not run rrl's own code, with {version()}")
        reply = ctypes.c_char_p()
        if answered:
            core.PL_get_chars(terms + 1, ctypes.byref(reply), _GET_UTF8_STRING)
        return (reply.value or b"").decode()
    finally:
        core.PL_release_string_buffers_from_mark(buffers.value)
        core.PL_discard_foreign_frame(frame)


@cache
def _watchdog() -> Watchdog:
    return Watchdog(_core()._lib.PL_thread_raise, lambda: "theory" in _loaded)


@cache
def _core() -> Any:
    # Prolog names files by the locale, and cannot start in a folder that the locale cannot spell.
    if locale.getencoding().upper() != "UTF-8":
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
            os.environ["LC_ALL"] = "C.UTF-8" if "LC_ALL" in os.environ else ""
    try:
        from pyswip import Prolog, core
    except Exception as error:
        raise RrlError(
            "SWI-Prolog was not found. Install it with `apt install swi-prolog-nox` or "
            f"`brew install swi-prolog`, and put swipl on the PATH ({type(error).__name__})"
        ) from None
    if core.PL_VERSION < OLDEST_VERSION:
        raise RrlError(f"rrl needs SWI-Prolog 9 or later, but found an older one at {core._path}")
    names = ("PL_register_foreign_in_module", "PL_get_integer", "PL_unify_integer")
    addresses = (ctypes.cast(getattr(core._lib, name), ctypes.c_void_p).value for name in names)
    lib.rrl_bridge_install(*(ffi.cast("void *", address) for address in addresses))
    Prolog.assertz("rrl_start:(run(Text) :- term_string(Goal, Text), call(Goal))")
    list(
        Prolog.query(
            f"set_prolog_flag(optimise, true), set_prolog_flag(stack_limit, {STACK_BYTES})"
        )
    )
    return core
