"""The benchmark's own claims, apart from its times."""

import re
import subprocess


def test_the_baked_walk_is_accurate_and_allocates_nothing_as_it_plays(root, shared):
    command = [root / "build" / "bench_motion", shared / "corpus" / "rigs" / "quaternius_ual.gltf"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"within (\S+) mm", report)[1]) < 1
    assert re.search(r"allocations: [1-9]\d* while baking, 0 while playing", report)
