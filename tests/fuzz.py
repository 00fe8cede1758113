"""Spoils good files at random, and reads them. Anything but a result or an RrlError is a fault.

python tests/fuzz.py SECONDS [SEED [PATTERN]]

PATTERN is a regular expression that selects among the names of READERS, such as "rddl$".
"""

import itertools
import logging
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import rrl
from rrl.domains.survey import sample

EXAMPLES = Path(__file__).parent.parent / "examples"
PDDL_EXAMPLES = ("mailroom", "greenhouse", "kiln")
ODD = ["", "(", ")", ".", ",", ";", "-1", "0", "1e999", "nan", "9" * 30, "'", '"', "\n", "é", "_", "X", "[]", "!", ":-", "\\", "%", "0.5", "?x", "-"]  # fmt: skip
KB = "begin(model(a)).\npos.\nred(x).\nend(model(a)).\nbegin(model(b)).\nneg.\nblue(y).\nend(model(b)).\n"
SETTINGS = "classes([pos, neg]).\nminimal_cases(1).\nrmode(red(-X)).\n"
KEYED_KB = """sturdy(t1, yes). on(t1, a, b). size(t1, b, 3). beside(t1, t2).
sturdy(t2, no). on(t2, a, b). size(t2, a, 1.5). colour(t2, a, red).
sturdy(t3, yes). on(t3, c, a). size(t3, a, 4). colour(t3, c, blue).
sturdy(t4, no). on(t4, b, c). beside(t4, t3).
"""
KEYED_SETTINGS = """predict(sturdy(+tower, -class)).
tilde_mode(classify). minimal_cases(1). typed_language(yes). max_lookahead(1).
type(on(tower, block, block)). type(size(tower, block, number)). type(beside(tower, tower)).
type(colour(tower, block, colour)). type(number > number).
rmode(3: on(+, +-, \\X)). rmode(not(colour(+T, +B, #))). rmode(beside(+T, -Other)).
rmode(#(2 * 5 * C: threshold(size(_, _, V), [V], C), (size(+T, -B, -S), +S > C))).
auto_lookahead(on(T, A, B), [A, B]). lookahead(on(T, _, B), colour(T, B, red)).
"""
NETWORK = """t = {1, ..., 3}
A(t)
*B(t, t)
C(t, t!)
R
t f(t)
1 A(x) => A(f(x)) ^ x < y ^ B(x, y)
#fixweight
log(0.9/0.1) EXIST y B(f(y), x + 1) v R
A(x) ^ f(x) = y + 1 => !C(x, y).
-0.5 *A(succ(x)) <=> C(x, +y), x != 2 // a comment
"""
EVIDENCE = "2 = f(1)\nB(1, 2)\n!A(3)\nR\nC(1, 1) C(2, 1) C(3, 2)\n"
MODEL = """rrl_format(1).
rrl_domain(tetris, [width = 6, height = 6]).
value(1, true, V) :- after(num_holes(N)), V is -0.5 * N.
value(2, column(C), -2) :- after(height(C, N)), N >= 3, \\+ low(C).
low(C) :- wall_distance(C, 0).
says(low(C), [C, "is low"]).
rrl_end.
"""
LOG = "time,puck_x,puck_y,paddle_x,paddle_y,rival_x,rival_y\n" + "".join(
    f"0.0{t},0,-0.{t},0,-0.7,0,0.7\n" for t in range(6)
)


def example(name):
    return (EXAMPLES / name).read_text(encoding="utf-8")


def stepped(domain, path=None):
    return [*rrl.play("random", domain=domain, state=path, steps=2)]


def fitted(path, kb=None, settings=None):
    for suffix, text in ((".kb", kb), (".s", settings)):
        if text:
            path.with_suffix(suffix).write_text(text, encoding="utf-8")
    return rrl.fit(path.with_suffix(".kb"))


def inferred_and_learned(path):
    files = path.with_suffix(".mln"), path.with_suffix(".db")
    for file, text in zip(files, (NETWORK, EVIDENCE), strict=True):
        if file != path:
            file.write_text(text, encoding="utf-8")
    return rrl.mln.infer(*files, "A"), rrl.mln.learn(*files)


READERS = {
    "board.txt": ("piece: O\nnext: T\n..###\n#..##\n", lambda p: stepped("tetris", p)),
    "board.pl": (
        "shape(t).\nheight(1, 3).\nhole(1, 2).\nWidCanyon(2,9)\n",
        lambda p: stepped("tetris", p),
    ),
    "maze.txt": (
        "S.#.\n...G\n",
        lambda p: [*rrl.play("random", domain="maze", settings={"map": p}, steps=2)],
    ),
    "rates.csv": ("10,20\n30,5\n", lambda p: [*rrl.play("fa", settings={"rates": p}, steps=2)]),
    "calls.pl": ("uses(1, 1, 5).\narrival(2, 2).\n", lambda p: stepped("channels", p)),
    "position.txt": ("4HPwATDgc/ABMA 3-1\n", lambda p: stepped("backgammon", p)),
    "position.pl": (
        "own(6, 2). other(9, 1). bar(own, 1). dice(3, 1).\n",
        lambda p: stepped("backgammon", p),
    ),
    "flight.pl": ("reading(x, 0.5). earlier(a1, 0.1).\n", lambda p: stepped("helicopter", p)),
    "rally.pl": (
        "puck(0, -0.3). puck_velocity(1, -1). tries(1).\n",
        lambda p: stepped("hockey", p),
    ),
    "log.csv": (LOG, lambda p: rrl.train("hockey", log=p, episodes=1)),
    "model.pl": (MODEL, lambda p: (rrl.explain(p).text(), rrl.show(p), rrl.load(p).text())),
    "world.pl": (
        example("rooms.pl"),
        lambda p: rrl.Agent(p, "tg").act(sample(rrl.make_domain(p))[0].state),
    ),
    "domain.pddl": (
        example("post/domain.pddl"),
        lambda p: stepped(p, EXAMPLES / "post/small/p2.pddl"),
    ),
    "problem.pddl": (
        example("post/small/p2.pddl"),
        lambda p: stepped(EXAMPLES / "post/domain.pddl", p),
    ),
    **{
        f"{name}.pddl": (
            example(f"pddl/{name}/domain.pddl"),
            lambda p, name=name: stepped(p, EXAMPLES / f"pddl/{name}/small/p2.pddl"),
        )
        for name in PDDL_EXAMPLES
    },
    **{
        f"{name}-problem.pddl": (
            example(f"pddl/{name}/small/p2.pddl"),
            lambda p, name=name: stepped(EXAMPLES / f"pddl/{name}/domain.pddl", p),
        )
        for name in PDDL_EXAMPLES
    },
    "domain.rddl": (
        example("rddl/garden.rddl"),
        lambda p: stepped(p, EXAMPLES / "rddl/medium.rddl"),
    ),
    "instance.rddl": (
        example("rddl/medium.rddl"),
        lambda p: stepped(EXAMPLES / "rddl/garden.rddl", p),
    ),
    "both.rddl": (example("../tests/domains/rddl/workshop.rddl"), stepped),
    "club.mln": (example("club.mln"), lambda p: rrl.mln.infer(p, EXAMPLES / "club.db", "Plays")),
    "club.db": (example("club.db"), lambda p: rrl.mln.infer(EXAMPLES / "club.mln", p, "Plays")),
    "grammar.mln": (NETWORK, inferred_and_learned),
    "values.db": (EVIDENCE, inferred_and_learned),
    "keyed.kb": (KEYED_KB, lambda p: fitted(p, settings=KEYED_SETTINGS)),
    "modes.s": (KEYED_SETTINGS, lambda p: fitted(p, kb=KEYED_KB)),
    "one.kb": (KB, lambda p: fitted(p, settings=SETTINGS)),
    "two.s": (SETTINGS, lambda p: fitted(p, kb=KB)),
}


def spoiled(text, rng):
    words = re.findall(r"\w+|\s+|.", text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        place = rng.randrange(len(words) or 1)
        words[place : place + rng.choice([0, 1, 1, 5])] = [
            rng.choice(rng.choice([ODD, words or ODD]))
        ]
    return "".join(words)


def faults(folder, seed, pattern=""):
    """For each file that is tried: None, or the file and what went wrong."""
    rng = random.Random(seed)
    for name in itertools.cycle(name for name in READERS if re.search(pattern, name)):
        text, read = READERS[name]
        (path := folder / name).write_text(text := spoiled(text, rng), encoding="utf-8")
        try:
            read(path)
        except rrl.RrlError:
            pass
        except Exception:
            yield f"{name}\n{text}\n{traceback.format_exc(-3)}"
            continue
        yield None


if __name__ == "__main__":
    logging.disable()
    began, seen = time.process_time(), set()
    seconds, seed, pattern = [*sys.argv[1:], "", ""][:3]
    with tempfile.TemporaryDirectory() as folder:
        for count, fault in enumerate(faults(Path(folder), seed, pattern), start=1):
            if fault and (kind := fault.rpartition("File")[2][:100]) not in seen:
                seen.add(kind)
                print(fault, flush=True)
            if time.process_time() - began > float(seconds):
                sys.exit(print(f"{count:,} files, {len(seen)} kinds of fault") or bool(seen))
