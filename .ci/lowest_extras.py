"""For .ci/lowest: uses the parts of rrl's dependencies that no plain command reaches."""

import pty
import sys

from distributed import LocalCluster

import rrl


def in_a_terminal(*arguments: str) -> None:
    """rich draws live displays only there."""
    status = pty.spawn([sys.executable, "-m", "rrl", *arguments], stdin_read=lambda _: b"")
    assert status == 0, arguments


def on_a_cluster() -> None:
    private = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=1, **private) as cluster:
        address, given = cluster.scheduler_address, {"settings": {"height": 6}, "episodes": 5}
        assert rrl.eval("dt10", cluster=address, **given).mean == rrl.eval("dt10", **given).mean


if __name__ == "__main__":
    in_a_terminal("train", "maze", "--episodes", "20", "--out", "maze.pl")
    in_a_terminal("play", "tetris-40", "--steps", "2")
    rrl.play_by_hand("demonstrator", steps=3)
    on_a_cluster()
