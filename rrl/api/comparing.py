"""`rrl.compare`: several learners, trained on the same budget and tested on the same episodes."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from rrl.analysis.trials import BaselineRun, Budget, Entrant, Run, TrainingRun
from rrl.api.arguments import ModelLike
from rrl.core.errors import RrlError
from rrl.core.files import PathLike, Paths, check_replaceable, each_path, write_atomically
from rrl.core.native import check_seed
from rrl.core.settings import Values, check_number
from rrl.core.workers import ClusterLostError, WorkerKilledError, Workers
from rrl.domains import DomainLike, make_domain
from rrl.domains.base import Domain
from rrl.domains.payload import WorkerPayload
from rrl.domains.prolog.problems import with_problems
from rrl.model.loading import load
from rrl.model.model import Model, check_model_path
from rrl.views.comparison import CSV_HEADER, Comparison
from rrl.views.web.figures import FORMATS, is_chart
from rrl.views.web.pages import is_report

DEFAULT_SECONDS = 10
MAX_SEEDS, MAX_POINTS, MAX_TEST_EPISODES = 1000, 100, 10**6
Task = TrainingRun | BaselineRun


def compare(
    domain: DomainLike,
    learners: Iterable[str],
    *,
    baselines: ModelLike | Iterable[ModelLike] = (),
    seeds: int = 5,
    episodes: int | None = None,
    samples: int | None = None,
    minutes: float | None = None,
    settings: Values | None = None,
    test_settings: Values | None = None,
    problems: Paths = (),
    test_problems: Paths = (),
    options: Values | None = None,
    background: Paths = (),
    games: int = 100,
    points: int = 7,
    out: PathLike | None = None,
    csv: PathLike | None = None,
    chart: PathLike | None = None,
    models: PathLike | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    seed: int = 0,
    callback: Callable[[float, str], None] | None = None,
) -> Comparison:
    """Trains each learner from several seeds on the same budget, and tests every model.

    A run that fails is listed in the result's `failures`. Ctrl-C keeps the runs that have ended.

    Parameters
    ----------
    domain, settings
        As for `make_domain`.
    learners
        Learners' names, each with any options of its own, as in `"tg:gamma=0.9,update=td"`.
    baselines
        Players that need no training, as for `load`: such as "random", a model or a function.
        Differences are from the first of them, or if there is none from the first learner.
    seeds, seed
        The number of runs of each learner, and the first run's seed.
    episodes, samples, minutes
        Each run's budget, in episodes, simulator steps or CPU time. The default is 10 seconds.
    problems
        Files of first states, or folders of those, to train and test on. PDDL and RDDL need them.
    test_settings, test_problems
        Also test each model in the domain with these settings changed, or on these problems.
    options, background, jobs, cluster
        As for `train`. The options go to every learner.
    games, points
        The number of episodes that each model is tested on, and of points on each learning curve.
    out, csv, chart, models
        Where to write an HTML page, a table of every measurement, the learning curves (a `.pdf` or
        `.svg` file), and the models (a folder).
    callback
        Called with the fraction of the work that is done, and a remark.

    Returns
    -------
    Comparison
        Each learner's mean score and learning curve, and every run.

    Examples
    --------
    >>> learners, four_steps = ["table", "rib:budget=200"], {"map": "S#G/..."}
    >>> found = compare("maze", learners, settings=four_steps, seeds=2, episodes=30, points=2)
    >>> [(row.learner, row.final.score) for row in found.standings]
    [('table', -4.0), ('rib:budget=200', -4.0)]
    """
    entrants = _entrants([learners] if isinstance(learners, str) else [*learners], options or {})
    budget, first = _budget(episodes, samples, minutes), check_seed(seed)
    seeds = check_number("seeds", seeds, int, 1, MAX_SEEDS)
    games = check_number("games", games, int, 1, MAX_TEST_EPISODES)
    points = check_number("points", points, int, 2, MAX_POINTS)
    settings, test_settings = dict(settings or {}), dict(test_settings or {})
    world, test_world = with_problems(make_domain(domain, settings), problems), None
    if (tested := each_path(test_problems)) or test_settings:
        test_world = with_problems(make_domain(world, test_settings), tested)
    shared = (world, test_world, tuple(each_path(background)))
    trials = [
        TrainingRun(*shared, entrant, n, budget, points, games, _model_path(models, entrant, n))
        for n in range(first, first + seeds)
        for entrant in entrants
    ]
    _check_before_training(trials, len(entrants), out, csv, chart)
    players = _players(baselines, world, background, [entrant.name for entrant in entrants])
    tasks: list[Task] = [
        BaselineRun(name, player, test_world, n, games)
        for n in range(first, first + seeds)
        for name, player in players.items()
    ]
    tasks += trials
    names = [*players, *(entrant.name for entrant in entrants)]
    labels = settings | _named(problems), test_settings | _named(tested)
    about = world.name, *labels, world.reward_name, budget, games
    found = Comparison(*about, names[len(players) :], [], baselines=[*players])
    try:
        for run in _runs(tasks, jobs, cluster, callback or (lambda *_: None)):
            runs = sorted([*found.runs, run], key=lambda run: (names.index(run.learner), run.seed))
            found = replace(found, runs=runs)
            if csv is not None:
                write_atomically(csv, found.csv())
    except KeyboardInterrupt:
        if not found.runs:
            raise
        found = replace(found, interrupted=True)
    if out is not None:
        write_atomically(out, found.html())
    if chart is not None and (picture := found.chart(_chart_format(chart))):
        write_atomically(chart, picture)
    return found


def _named(problems: Paths) -> dict[str, str]:
    """Any problems, as a setting that a table's headings can show."""
    names = " ".join(Path(path).name for path in each_path(problems))
    return {"problems": names} if names else {}


def _players(
    given: ModelLike | Iterable[ModelLike], world: Domain, background: Paths, taken: Sequence[str]
) -> dict[str, Model]:
    """Each baseline in the world, by the name that the table gives it."""
    players: dict[str, Model] = {}
    is_one = isinstance(given, str | os.PathLike) or not isinstance(given, Iterable)
    for number, each in enumerate(cast(Iterable[ModelLike], [given] if is_one else given), 1):
        player = load(each, domain=world, background=background)
        is_named = isinstance(each, str | os.PathLike)
        name = str(each if is_named else player.script or player.path or f"model {number}")
        name = f"function {number}" if name == "<lambda>" else name
        if name in players or name in taken:
            raise RrlError(f"the name {name} is given twice")
        player.policy()  # One that cannot play this world is refused now.
        players[name] = player
    return players


def _chart_format(path: PathLike) -> str:
    if (format := Path(path).suffix.lower().removeprefix(".")) not in FORMATS:
        raise RrlError(f"--chart takes a .pdf or a .svg file, and not {path}")
    return format


def _runs(
    trials: Sequence[Task],
    jobs: int,
    cluster: str | None,
    callback: Callable[[float, str], None],
) -> Iterator[Run]:
    """The result of each trial in order. One that kills its worker is a failed run."""

    def on_progress(fraction: float) -> None:
        trial = trials[done]
        remark = f"run {done + 1} of {len(trials)}: {trial.name}, seed {trial.seed}"
        callback((done + fraction) / len(trials), remark)

    def runs_on(workers: Workers) -> Iterator[Run]:
        watching = [] if workers.is_parallel else [on_progress]
        try:
            yield from workers.map(
                _run, ((WorkerPayload(trial), *watching) for trial in trials[done:])
            )
        except WorkerKilledError:
            # Any run under way may have killed the worker, so the first is tried again alone.
            try:
                yield from workers.map(_run, [(WorkerPayload(trials[done]),)])
            except WorkerKilledError as error:
                yield _failed(trials[done], error)

    done = 0
    with Workers(jobs, cluster) as workers:
        try:
            while done < len(trials):
                for run in runs_on(workers):
                    on_progress(1)
                    done += 1
                    yield run
        except ClusterLostError as error:
            yield from (_failed(trial, error) for trial in trials[done:])


def _failed(trial: Task, error: RrlError) -> Run:
    return Run(trial.name, trial.seed, failure=str(error))


def _run(trial: WorkerPayload[Task], *on_progress: Callable[[float], None]) -> Run:
    return trial.content(*on_progress)


def _entrants(texts: Sequence[str], shared: Values) -> list[Entrant]:
    if not texts:
        raise RrlError("name at least one --learner; `rrl list` has them all")
    if twice := [text for text in texts if texts.count(text) > 1]:
        raise RrlError(f"the learner {twice[0]} is named twice")
    entrants = map(Entrant.parse, texts)
    return [entrant._replace(options={**shared, **entrant.options}) for entrant in entrants]


def _budget(episodes: int | None, samples: int | None, minutes: float | None) -> Budget:
    if [episodes, samples, minutes].count(None) < 2:
        raise RrlError("give one budget: --episodes, --samples or --minutes")
    for unit, amount in (("episodes", episodes), ("samples", samples)):
        if amount is not None:
            return Budget(check_number(unit, amount, int, 1), unit)
    if minutes is None:
        return Budget(DEFAULT_SECONDS, "seconds")
    return Budget(60 * check_number("minutes", minutes, float, 0.001), "seconds")


def _model_path(folder: PathLike | None, entrant: Entrant, seed: int) -> Path | None:
    stem = re.sub(r"[^\w.=]+", "-", entrant.name).strip("-.")
    return None if folder is None else Path(folder) / f"{stem}-{seed}.pl"


def _check_before_training(
    trials: Sequence[TrainingRun],
    learners: int,
    out: PathLike | None,
    csv: PathLike | None,
    chart: PathLike | None,
) -> None:
    """Checks every learner's options and every output path, before hours go into the first runs."""
    for trial in trials[:learners]:
        try:
            if not trial.agent().update.takes_samples and trial.budget.unit == "samples":
                raise RrlError("it samples only at the start, so give --episodes or --minutes")
        except RrlError as error:
            raise RrlError(f"--learner {trial.entrant.name}: {error}") from None
    models = [trial.model_path for trial in trials if trial.model_path]
    paths = [Path(path).resolve() for path in (out, csv, chart, *models) if path is not None]
    if twice := [path for path in paths if paths.count(path) > 1]:
        raise RrlError(f"two results would both be written to {twice[0]}")
    for path in models:
        check_model_path(path)
    if out is not None:
        check_replaceable(out, is_report, "a report")
    if chart is not None:
        _chart_format(chart)
        check_replaceable(chart, is_chart, "a chart that rrl drew")
    if csv is not None:
        check_replaceable(
            csv, lambda old: old.startswith(CSV_HEADER.encode()), "a comparison's table"
        )
