"""The `rrl` command, as a user runs it."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
from conftest import ROOT

import rrl
from rrl.model.loading import players

CANYON = ROOT / "examples" / "canyon.txt"


def printed(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_train_writes_a_model_and_a_log(command, tmp_path):
    line = "train tetris --set height=6 --episodes 12 --opt states=500 --opt check_every=5 --json"
    summary = printed(command(*line.split()))
    model = rrl.load(tmp_path / summary["model"])
    assert (model.domain.settings.height, model.trained["states"]) == (6, 500)
    log = [json.loads(line) for line in (tmp_path / "tetris.jsonl").read_text().splitlines()]
    scores, splits = ([e for e in log if e["event"] == event] for event in ("score", "split"))
    assert [entry["episodes"] for entry in scores] == [5, 10, 12]
    assert scores[-1]["samples"] == summary["samples"] and scores[-1]["score"] > 20
    assert len(splits) == summary["splits"] > 0
    for split in splits:
        assert split["statistic"] > 10 and split["runners_up"][0]["statistic"] > 0
    assert printed(command(*line.replace("12", "1").split()))["model"] == "tetris-2.pl"


def test_list_gives_the_settings_of_a_users_own_world():
    [rooms] = rrl.list(f"{ROOT}/examples/rooms.pl")["domains"]
    assert {"rooms": 3}.items() <= {s["name"]: s["default"] for s in rooms["settings"]}.items()


def test_eval_play_facts_query_show_and_list(command):
    result = printed(command("eval", "bcts", "--set", "height=6", "--episodes", 50, "--json"))
    expected = rrl.eval("bcts", settings={"height": 6}, episodes=50)
    assert result | {"seconds": 0, "measures": {}} == vars(expected) | {"seconds": 0}
    step = printed(
        command("play", "bcts", "--state", CANYON, "--set", "height=4", "--steps", 1, "--json")
    )
    assert step == {
        "episode": 1,
        "step": 1,
        "action": "drop(1, o, vertical)",
        "reward": 1,
        "done": step["done"],
        "piece": "O",
        "board": [".....", ".....", "..###", "##.##"],
    }
    assert "wid_canyon(1, 2)." in command("facts", "tetris", "--state", CANYON).stdout.splitlines()
    answer = printed(command("query", "dellacherie", "hole(C, R)", "--state", CANYON, "--json"))
    assert answer == {"solutions": [{"C": "3", "R": "2"}]}
    assert "-4.0000  ├─ times N, where after(num_holes(N))" in command("show", "dellacherie").stdout
    listed = printed(command("list", "--json"))
    assert {"bcts", "random"} <= {entry["name"] for entry in listed["players"]}


def test_help_loads_nothing_heavy():
    code = "import sys, rrl.cli\ntry: rrl.cli.main()\nfinally: print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True)
    assert "train" in result.stdout
    assert not {"numpy", "pyswip", "scipy", "rich"} & set(result.stderr.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval bcts --set hieght=10", "unknown setting 'hieght'; did you mean height?"),
        ("eval bcts --set height=40", "height must be a whole number from 4 to 32, not '40'"),
        ("eval bcts --set height", "--set takes NAME=VALUE"),
        ("eval bcts --episodes 0", "episodes must be a whole number from 1"),
        ("eval bcts --seed -1", "the seed must be"),
        ("eval bcts --engine fast", "unknown engine 'fast'"),
        ("eval missing.pl", "there is no model file missing.pl"),
        ("eval cut.pl", "cut.pl is truncated"),
        ("eval bad.pl", "bad.pl is not an rrl model"),
        ("play bcts --state ragged.txt", "ragged.txt:2: the board is ragged"),
        ("train tetris --background bad.pl", "bad.pl:2: syntax error"),
        ("train tetris --bias bad.pl", "bad.pl:2: syntax error"),
        ("train tetris --opt gama=1", "unknown option 'gama'; did you mean gamma?"),
        ("train tetris --opt gamma=nan", "gamma must be a number from"),
        ("train tetris --learner tree", "unknown learner 'tree'"),
        ("train tetris --out bad.pl", "bad.pl is not a model, so it is not overwritten"),
        ("train tetris --out bad.pl/m.pl", "cannot write bad.pl/m.pl"),
        ("train tetros", "unknown domain 'tetros'; did you mean tetris?"),
        ("query bcts after(hole(_,_))", "after/1 needs an action first"),
        ("query bcts hole(_)", "unknown predicate hole/1"),
        ("query bcts best(", "the goal:"),
        ("query bcts between(1,inf,_)", "more than 100,000 solutions"),
    ],
)
def test_bad_input_gets_one_message(command, write, tmp_path, line, message):
    write("ragged.txt", "....\n#....\n")
    write("bad.pl", "a.\nb :- c d.\n")
    write("cut.pl", players()["bcts"].read_text(encoding="utf-8")[:600])
    result = command(*line.split())
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert message in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.pl", "cut.pl", "ragged.txt"]


def test_a_missing_prolog_gets_one_message(command, tmp_path):
    absent = {"LIBSWIPL_PATH": str(tmp_path / "libswipl.so"), "SWI_HOME_DIR": str(tmp_path)}
    result = command("eval", "bcts", env=os.environ | absent)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "SWI-Prolog was not found" in result.stderr


def interrupted(folder, arguments, ready):
    process = subprocess.Popen(
        [sys.executable, "-m", "rrl", *arguments], cwd=folder, stderr=subprocess.PIPE
    )
    try:
        deadline = time.monotonic() + 120
        while not ready():
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=60)[1].decode(), process.returncode
    finally:
        process.kill()


def test_ctrl_c_saves_the_best_model_so_far(tmp_path):
    log = tmp_path / "m.jsonl"
    line = "train tetris --set height=6 --minutes 10 --out m.pl"
    errors, status = interrupted(
        tmp_path, line.split(), lambda: log.exists() and "split" in log.read_text()
    )
    assert status == 130 and "Traceback" not in errors
    assert rrl.eval(tmp_path / "m.pl", episodes=200).mean > 40


def test_ctrl_c_stops_a_goal_that_does_not_end(tmp_path):
    goal = "open(started, write, S), close(S), repeat, fail"
    errors, status = interrupted(tmp_path, ["query", "bcts", goal], (tmp_path / "started").exists)
    assert (status, errors.strip()) == (130, "")


@pytest.mark.slow
def test_the_demo_tells_its_four_parts(command, tmp_path):
    result = command("demo", "--seconds", 4)
    assert result.stdout.count("rules clear about") == 3 and "Random play" in result.stdout
    assert len(rrl.load(tmp_path / "out" / "demo-page.pl").forest) <= 16
    assert rrl.load(tmp_path / "out" / "demo-forest.pl").domain.settings.height == 10
