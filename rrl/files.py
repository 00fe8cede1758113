"""Reading users' files, and replacing one without ever leaving it half written."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rrl.errors import RrlError

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
MOST_BYTES = 64 * 2**20


def each_path(paths: Paths) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def check_size(name: PathLike, text: str, most: int) -> None:
    if len(text) > most:
        raise RrlError(f"{name} is over the limit of {most >> 20} MB")


def read_text(path: PathLike, most: int = MOST_BYTES) -> str:
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            text = file.read(most + 1)
    except OSError as error:
        raise RrlError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise RrlError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    check_size(path, text, most)
    if "\0" in text:
        raise RrlError(f"{path} is not UTF-8 text; save it as UTF-8")
    return text


def parse_json(text: str) -> Any:
    """Raises ValueError for any text that it cannot read."""
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deep") from None


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turns a failure to write `path` into a message."""
    try:
        yield
    except OSError as error:
        raise RrlError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def _draft_for(path: Path) -> Iterator[Path]:
    with writing(path):
        if path.exists() and not path.is_file():
            raise RrlError(f"cannot write {path}: it is not a regular file")
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
        draft.touch()
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: PathLike) -> None:
    """Fails now, if writing would fail after hours of work."""
    with _draft_for(Path(path)):
        pass


def check_replaceable(path: PathLike, mark: bytes, what: str) -> None:
    """Fails unless the file is new, empty, or has the mark of the kind that will replace it."""
    check_writable(path)
    with writing(path):
        if Path(path).exists() and (old := Path(path).read_bytes()) and mark not in old:
            raise RrlError(f"{path} is not {what}, so it is not overwritten; choose another name")


def write_atomically(path: PathLike, text: str | bytes) -> None:
    target = Path(path).resolve()
    with _draft_for(target) as draft:
        with draft.open("wb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
