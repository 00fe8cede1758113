"""What several functions do alike with their arguments."""

from typing import TYPE_CHECKING, Any, Union

from rrl.domains import DomainLike
from rrl.domains import read_state as read_state
from rrl.domains.base import Domain
from rrl.errors import RrlError
from rrl.files import PathLike, Paths
from rrl.learning.model import Model, load
from rrl.logic.world import State
from rrl.native import Purpose, stream
from rrl.settings import Values, check_number

if TYPE_CHECKING:
    from rrl.mln import Network

ModelLike = Model | PathLike
NetworkLike = Union["Network", PathLike]
MOST_WORLDS = 2**16


def state_or_start(domain: Domain, state: State, seed: int) -> State:
    return domain.start(stream(seed, Purpose.EVALUATION)) if state is None else state


def situate(
    model: ModelLike,
    settings: Values | None,
    state: Any,
    background: Paths,
    domain: DomainLike | None,
) -> tuple[Model, State]:
    """The model, in a domain that has the settings and fits the state."""
    loaded = load(model, settings, domain=domain, background=background)
    world, state = loaded.situated(state)
    return loaded.on(world), state


def with_network(model: Model, mln: NetworkLike | None, worlds: int | None) -> Model:
    """The model acting on the network's predictions, if there is a network."""
    if mln is None:
        if worlds is not None:
            raise RrlError("--worlds is about a network's predictions, so it needs --mln")
        return model
    # Imported here, so that only those who use Markov logic wait for its parser.
    from rrl.learning.prediction.foresight import PredictingModel
    from rrl.learning.prediction.predictor import WORLDS
    from rrl.mln.reading import as_network

    worlds = WORLDS if worlds is None else check_number("--worlds", worlds, int, 1, MOST_WORLDS)
    plain = model.plain if isinstance(model, PredictingModel) else model
    return PredictingModel(plain, as_network(mln), worlds)
