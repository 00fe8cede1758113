"""State dictionaries: what an object has learned, as plain data that a checkpoint can hold."""

from collections import defaultdict
from typing import Any, ClassVar

import numpy as np

StateDict = dict[str, Any]


class NotResumableError(Exception):
    """An object's state cannot go in a checkpoint. The argument says what it is."""


class Stateful:
    """An object whose training can be saved and resumed, as with PyTorch's `state_dict`.

    A class lists in `remembered` the attributes that change as it learns; its bases' lists count
    too. Each holds plain data or another `Stateful`. For anything else, such as a cache to rebuild,
    the class extends both methods.
    """

    remembered: ClassVar[tuple[str, ...]] = ()

    def state_dict(self) -> StateDict:
        """The remembered attributes, by name. The values are not copied."""
        cls = type(self)
        # A user's class that declares nothing may still have state, which would be lost.
        if not (cls.__module__.startswith("rrl.") or {"remembered", "state_dict"} & {*vars(cls)}):
            raise NotResumableError(cls.__qualname__)
        names = [name for base in cls.__mro__ for name in vars(base).get("remembered", ())]
        return {name: _saved(getattr(self, name)) for name in names}

    def load_state_dict(self, state: StateDict) -> None:
        """Restores a `state_dict` into a new object that was made with the same arguments."""
        for name, value in state.items():
            match getattr(self, name, None):
                case Stateful() as part:
                    part.load_state_dict(value)
                case np.random.Generator() as rng:  # In place, as other objects may share it.
                    rng.bit_generator.state = value.bit_generator.state
                case defaultdict() as mapping:
                    setattr(self, name, defaultdict(mapping.default_factory, value))
                case _:
                    setattr(self, name, value)


def _saved(value: Any) -> Any:
    if isinstance(value, Stateful):
        return value.state_dict()
    return dict(value) if isinstance(value, defaultdict) else value
