"""Every benchmark, one after another: `python -m tests.benchmarks`. Exits with 1 if any misses a target."""

import subprocess
import sys

NAMES = (
    "fit",
    "reassignment",
    "sweep",
    "report",
    "concepts",
    "suggestions",
    "browser",
    "features",
    "scale",
    "soak",
)

raise SystemExit(any([subprocess.call([sys.executable, "-m", f"tests.benchmarks.{name}"]) for name in NAMES]))  # noqa: C419
