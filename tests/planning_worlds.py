"""PDDL domains with generators of problems, and an outside validator of plans."""

import random
from itertools import pairwise, product

CRANE = """(define (domain crane) (:predicates (on ?x ?y) (down ?x) (free ?x) (held ?x) (idle))
(:action lift :parameters (?x) :precondition (and (idle) (free ?x) (down ?x))
  :effect (and (held ?x) (not (idle)) (not (free ?x)) (not (down ?x))))
(:action take :parameters (?x ?y) :precondition (and (idle) (free ?x) (on ?x ?y))
  :effect (and (held ?x) (free ?y) (not (idle)) (not (free ?x)) (not (on ?x ?y))))
(:action drop :parameters (?x) :precondition (held ?x)
  :effect (and (idle) (free ?x) (down ?x) (not (held ?x))))
(:action place :parameters (?x ?y) :precondition (and (held ?x) (free ?y))
  :effect (and (idle) (free ?x) (on ?x ?y) (not (held ?x)) (not (free ?y)))))
"""
RELAY = """(define (domain relay) (:requirements :typing) (:types van parcel - thing thing stop)
(:predicates (at ?t - thing ?s - stop) (in ?p - parcel ?v - van) (line ?v - van ?a ?b - stop))
(:action drive :parameters (?v - van ?a ?b - stop) :precondition (and (at ?v ?a) (line ?v ?a ?b))
  :effect (and (at ?v ?b) (not (at ?v ?a))))
(:action load :parameters (?p - parcel ?v - van ?s - stop) :precondition (and (at ?v ?s) (at ?p ?s))
  :effect (and (in ?p ?v) (not (at ?p ?s))))
(:action unload :parameters (?p - parcel ?v - van ?s - stop)
  :precondition (and (at ?v ?s) (in ?p ?v)) :effect (and (at ?p ?s) (not (in ?p ?v)))))
"""
VAULT = """(define (domain vault) (:requirements :typing) (:types room key)
(:predicates (here ?r - room) (door ?a ?b - room) (open ?r - room) (fits ?k - key ?r - room)
  (lies ?k - key ?r - room) (held ?k - key) (gold ?r - room) (looted ?r - room))
(:action walk :parameters (?a ?b - room) :precondition (and (here ?a) (door ?a ?b) (open ?b))
  :effect (and (here ?b) (not (here ?a))))
(:action take :parameters (?k - key ?r - room) :precondition (and (here ?r) (lies ?k ?r))
  :effect (and (held ?k) (not (lies ?k ?r))))
(:action unlock :parameters (?k - key ?a ?b - room)
  :precondition (and (here ?a) (door ?a ?b) (held ?k) (fits ?k ?b)) :effect (open ?b))
(:action loot :parameters (?r - room) :precondition (and (here ?r) (gold ?r)) :effect (looted ?r)))
"""
YARD = """(define (domain yard) (:requirements :typing) (:types cell crate)
(:predicates (worker ?c - cell) (on ?c - cell ?k - crate) (bare ?c - cell) (by ?a ?b - cell)
  (row ?a ?b ?c - cell))
(:action walk :parameters (?a ?b - cell) :precondition (and (worker ?a) (by ?a ?b) (bare ?b))
  :effect (and (worker ?b) (not (worker ?a))))
(:action shove :parameters (?k - crate ?a ?b ?c - cell)
  :precondition (and (worker ?a) (on ?b ?k) (row ?a ?b ?c) (bare ?c))
  :effect (and (worker ?b) (on ?c ?k) (bare ?b) (not (worker ?a)) (not (on ?b ?k)) (not (bare ?c)))))
"""


def problem(domain, objects, first, goal):
    return (
        f"(define (problem p) (:domain {domain}) (:objects {objects})\n"
        f"(:init {' '.join(first)}) (:goal (and {' '.join(goal)})))\n"
    )


def names(stem, count):
    return [f"{stem}{n}" for n in range(count)]


def typed(**kinds):
    return " ".join(f"{' '.join(own)} - {kind}" for kind, own in kinds.items() if own)


def crane(size, rng):
    crates = names("c", size)

    def towers():
        below, tops = {}, []
        for crate in rng.sample(crates, size):
            below[crate] = tops.pop() if tops and rng.random() < 0.7 else None
            tops.append(crate)
        return [f"(on {x} {y})" if y else f"(down {x})" for x, y in below.items()], tops

    (places, tops), (goal, _) = towers(), towers()
    first = ["(idle)", *places, *(f"(free {top})" for top in tops)]
    return problem("crane", " ".join(crates), first, goal)


def relay(size, rng):
    """Each van serves three stops of one long road, and shares its last with the next van."""
    vans, parcels = names("v", 2 + size // 3), names("p", size)
    stops = rng.sample(names("s", 2 * len(vans) + 1), 2 * len(vans) + 1)
    first, goal = [], []
    for n, van in enumerate(vans):
        own = stops[2 * n : 2 * n + 3]
        first += [f"(line {van} {a} {b}) (line {van} {b} {a})" for a, b in pairwise(own)]
        first.append(f"(at {van} {rng.choice(own)})")
    for parcel in parcels:
        start, end = rng.sample(stops, 2)
        first.append(f"(at {parcel} {start})")
        goal.append(f"(at {parcel} {end})")
    return problem("relay", typed(van=vans, parcel=parcels, stop=stops), first, goal)


def vault(size, rng):
    """Locked rooms around a hall. Each holds the next one's key, and as many more are of no use."""
    rooms, keys = (
        rng.sample(names("r", 2 * size), 2 * size),
        rng.sample(names("k", 2 * size), 2 * size),
    )
    first = ["(here hall) (open hall)", f"(gold {rooms[size - 1]})"]
    for n, (room, key) in enumerate(zip(rooms, keys, strict=True)):
        place = rooms[n - 1] if 0 < n < size else "hall"
        first.append(
            f"(door hall {room}) (door {room} hall) (fits {key} {room}) (lies {key} {place})"
        )
    objects = typed(room=["hall", *rooms], key=keys)
    return problem("vault", objects, first, [f"(looted {rooms[size - 1]})"])


def yard(size, rng):
    """An open square, with a crate for every two cells of its side. None is next to another."""
    cells = {(x, y): f"c{x}-{y}" for x, y in product(range(size), repeat=2)}
    spots = rng.sample([*product(range(2, size - 2, 2), repeat=2)], 2 * (count := size // 2 - 1))
    crates, first = names("k", count), ["(worker c0-0)"]
    for ((x, y), cell), (dx, dy) in product(cells.items(), ((0, 1), (1, 0), (0, -1), (-1, 0))):
        near, far = (cells.get((x + n * dx, y + n * dy)) for n in (1, 2))
        first += [f"(by {cell} {near})"] * bool(near) + [f"(row {cell} {near} {far})"] * bool(far)
    first += [f"(bare {cell})" for place, cell in cells.items() if place not in spots[:count]]
    places = [f"(on {cells[spot]} {crate})" for spot, crate in zip(spots, crates * 2, strict=True)]
    objects = typed(cell=cells.values(), crate=crates)
    return problem("yard", objects, first + places[:count], places[count:])


WORLDS = {
    "crane": (CRANE, crane),
    "relay": (RELAY, relay),
    "vault": (VAULT, vault),
    "yard": (YARD, yard),
}


def written(folder, name, sizes, seed=0):
    """The paths of the domain, and of a problem of each size."""
    (domain := folder / f"{name}.pddl").write_text(WORLDS[name][0], encoding="utf-8")
    rng, paths = (
        random.Random(seed),
        [folder / f"{name}-{seed}-{n}.pddl" for n in range(len(sizes))],
    )
    for path, size in zip(paths, sizes, strict=True):
        path.write_text(WORLDS[name][1](size, rng), encoding="utf-8")
    return domain, paths


def is_valid(domain, plan):
    """Whether unified-planning accepts the plan."""
    from unified_planning.engines import SequentialPlanValidator
    from unified_planning.io import PDDLReader

    reader = PDDLReader()
    task = reader.parse_problem(str(domain), plan.problem)
    steps = reader.parse_plan_string(task, "\n".join(plan.lines))
    return bool(SequentialPlanValidator().validate(task, steps))
