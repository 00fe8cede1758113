"""Describes the `rrl._native` extension to cffi. The headers are the only declarations."""

import re
from pathlib import Path

from cffi import FFI

ROOT = Path("csrc")
HEADERS = [
    "rng.h",
    "world.h",
    "isa/isa.h",
    "kernel/machine.h",
    "kernel/rollout.h",
    "kernel/second_move.h",
    "kernel/overlap.h",
    "kernel/restrict.h",
    "lanes/program.h",
    "lanes/episodes.h",
    "bitsets/program.h",
    "bitsets/state.h",
    "bitsets/play.h",
    "bitsets/draft.h",
    "bitsets/list.h",
    "bitsets/race.h",
    "search/search.h",
    "search/bitsets_world.h",
    "bridge.h",
    "network/network.h",
    "network/player.h",
    "tetris/tetris.h",
    "channels/channels.h",
    "backgammon/backgammon.h",
    "helicopter/helicopter.h",
    "hockey/table.h",
    "hockey/rally.h",
    "mln/graph.h",
    "mln/assignment.h",
    "mln/exact.h",
    "mln/satisfy.h",
    "mln/sample.h",
    "mln/changes.h",
]
EXPORTED = re.compile(r"/\* cffi: begin \*/(.*?)/\* cffi: end \*/", re.DOTALL)

builder = FFI()
for header in HEADERS:
    builder.cdef("".join(EXPORTED.findall((ROOT / header).read_text(encoding="utf-8"))))
builder.set_source(
    "rrl._native",
    "\n".join(f'#include "{header}"' for header in HEADERS),
    sources=sorted(str(path) for path in ROOT.rglob("*.c")),
    depends=sorted(str(path) for pattern in ("*.h", "*.inc") for path in ROOT.rglob(pattern)),
    include_dirs=[str(ROOT)],
    libraries=["m"],
    extra_compile_args=["-std=c11", "-O3", "-g0", "-fvisibility=hidden"],
    py_limited_api=True,
)
