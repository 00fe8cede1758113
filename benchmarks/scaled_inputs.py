"""Random input files of any size for the examples' worlds, which features.py times."""

import random
from pathlib import Path

TOWER_SETTINGS = """predict(sturdy(+tower, -class)).
type(on(tower, block, block)). type(colour(tower, block, colour)). type(wide(tower, block)).
rmode(on(+T, +-A, +-B)). rmode(colour(+T, +-A, #)). rmode(wide(+T, +-A)).
auto_lookahead(on(T, A, B), [A, B]).
"""


def write_inputs(scale: int) -> None:
    """Writes one file of each kind to the current folder, with `scale` in its name."""
    rng = random.Random(scale)
    files = {
        f"post{scale}.pddl": post_problem(10 * scale, rng),
        f"garden{scale}.rddl": garden_instance(5 * scale, rng),
        f"towers{scale}.kb": "".join(tower(f"t{n}", rng) for n in range(100 * scale)),
        f"towers{scale}.s": TOWER_SETTINGS,
        f"club{scale}.db": club_evidence(10 * scale, rng),
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")


def post_problem(count: int, rng: random.Random) -> str:
    houses, letters = ([f"{kind}{n}" for n in range(count)] for kind in ("house", "letter"))
    start, goal = (" ".join(f"(at {x} {rng.choice(houses)})" for x in letters) for _ in range(2))
    return f"""(define (problem town) (:domain post)
        (:objects {" ".join(houses)} - place {" ".join(letters)} - letter)
        (:init (van-at depot) {start}) (:goal (and {goal})))"""


def garden_instance(count: int, rng: random.Random) -> str:
    beds = [f"b{n}" for n in range(count)]
    drains = " ".join(f"DRAINS-TO({bed}, {rng.choice(beds)});" for bed in beds)
    return f"""non-fluents beds {{
            domain = garden; objects {{ bed : {{ {", ".join(beds)} }}; }};
            non-fluents {{ {drains} }};
        }}
        instance garden{count} {{
            domain = garden; non-fluents = beds; init-state {{ ripe(b0); }};
            max-nondef-actions = 2; horizon = 20; discount = 1.0;
        }}"""


def tower(name: str, rng: random.Random) -> str:
    """It is sturdy if some block is on a red one, but one label in twenty is wrong."""
    colours = [rng.choice(["red", "blue", "green", "grey", "pink"]) for _ in range(5)]
    is_sturdy = ("red" in colours[:-1]) != (rng.random() < 0.05)
    facts = [f"sturdy({name}, {'yes' if is_sturdy else 'no'})"]
    facts += [f"colour({name}, b{n}, {colour})" for n, colour in enumerate(colours)]
    facts += [f"on({name}, b{n + 1}, b{n})" for n in range(4)]
    facts += [f"wide({name}, b{n})" for n in range(5) if rng.random() < 0.3]
    return "".join(f"{fact}.\n" for fact in facts)


def club_evidence(count: int, rng: random.Random) -> str:
    atoms = []
    for n in range(count):
        atoms += [
            f"Partners(M{n}, M{n ^ 1})",
            f"Plays(M{n}, {rng.choice(['Chess', 'Go', 'Bridge'])})",
        ]
        atoms += [f"Competes(M{n})"] * (rng.random() < 0.4)
    return "\n".join(atoms)
