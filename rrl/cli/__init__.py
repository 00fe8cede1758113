"""The `rrl` command: arguments in, results out."""

import atexit
import gc
import logging
import os
import pkgutil
import sys
from importlib import import_module

from rrl.errors import RrlError

BAD_INPUT = 2


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, as a progress bar puts its own stderr in place.
        print(f"rrl: note: {record.getMessage()}", file=sys.stderr)


def main() -> None:
    # numpy would otherwise start threads that spin while there is nothing for them to do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.getLogger("rrl").addHandler(_Notes())
    # Starting up makes many objects and no garbage. Collecting is a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from rrl.cli.options import app

    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")

    try:
        app(prog_name="rrl")
    except RrlError as error:
        print(f"rrl: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
