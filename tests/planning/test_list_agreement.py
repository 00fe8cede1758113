"""C and Prolog agree on what random decision lists do, and condensing a rule changes nothing."""

from random import Random

import pytest
from conftest import ROOT, slow
from planning_worlds import WORLDS, written

import rrl
from rrl.core.decision_lists import list_forest
from rrl.domains.prolog.problems import with_problems
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.swipl.theory import Theory
from rrl.planning.policies import LiftedPolicy, search_policy
from rrl.planning.regression.climbing import Climber
from rrl.planning.regression.language import ListLanguage
from rrl.planning.search_space import SOLVED, Limits, SearchSpace

SIZES = {"crane": 4, "relay": 2, "vault": 2, "yard": 7}


def world_of(name, folder):
    if name in WORLDS:
        domain, problems = written(folder, name, [SIZES[name]] * 2)
    else:
        home = ROOT / "examples" / name
        domain, problems = home / "domain.pddl", sorted((home / "small").iterdir())[-2:]
    return with_problems(rrl.make_domain(domain), problems)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *((name, 8) for name in ("relay", "vault", "pddl/greenhouse")),
        *slow(*((name, 50) for name in (*SIZES, "post", "pddl/greenhouse", "pddl/mailroom"))),
    ],
)
def test_a_random_list_plays_alike_in_training_in_c_and_in_prolog(tmp_path, name, count):
    world, rng = world_of(name, tmp_path), Random(count)
    theory = rrl.load("random", domain=world).theory
    language = ListLanguage(theory, [FirstState(own.facts) for own in world.problems], rng)
    climber, lengths = Climber(language.course, language.mutator, rng, 12), set()
    for number in range(count):
        # A list that is partly learned gets further than one that is all random.
        climber.climb(300_000, 0.01, [])
        rules = climber.rules
        for _ in range(1 + number % 4):
            rules = language.mutator.mutated(rules, []) or rules
        own = Theory(world, [*theory.sources, language.source(rules)])
        forest, outcomes = list_forest([r.rule for r in rules]), language.course.play(rules).table
        fast, prolog = (search_policy(own, forest, engine=e) for e in ("kernel", "prolog"))
        assert isinstance(fast, LiftedPolicy)
        for problem, outcome in zip(world.problems, outcomes, strict=True):
            space = SearchSpace(own, problem)
            route, expected = (policy.route(space, Limits(25)) for policy in (fast, prolog))
            assert ([*route.actions], route.outcome) == (expected.actions, expected.outcome)
            assert fast.options(space, 0, 3) == prolog.options(space, 0, 3)
            # Training plays the rules as they were before condensing, and stops where none applies.
            if outcome["reached"] < len(rules) and outcome["steps"] < 25:
                assert len(route.actions) == outcome["steps"]
                assert (route.outcome == SOLVED) == outcome["is_solved"]
            lengths.add(len(route.actions))
    assert max(lengths) > 4
