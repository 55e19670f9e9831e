"""Seconds for every feature, on each input, through the command line and the browser.

    python -m tests.benchmarks.features [ROUTE...] [INPUT...]

Each cell is one run, with the kernels compiled. A row is met if the feature gave its result on every input.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.features import browser, command_line
from tests.benchmarks.features.inputs import INPUTS
from tests.benchmarks.table import Table

ROUTES = {"command-line": command_line, "browser": browser}


def cell(name, measure, session):
    """A measure gives its seconds, or None if the input cannot have the feature."""
    try:
        seconds = measure(session)
    except Exception as error:
        print(f"{name}: {error!r}", file=sys.stderr)
        return "failed"
    return "–" if seconds is None else f"{seconds:.2f}"


def main(*words):
    if not set(words) <= {*ROUTES, *INPUTS}:
        raise SystemExit(f"Choose from: {', '.join([*ROUTES, *INPUTS])}.")
    routes, inputs = ([key for key in keys if key in words] or list(keys) for keys in (ROUTES, INPUTS))
    missed = False
    for route in routes:
        features, columns = ROUTES[route].FEATURES, []
        for key in inputs:
            print(f"{route}, {key}...", file=sys.stderr, flush=True)
            with (
                TemporaryDirectory() as scratch,
                ROUTES[route].session(INPUTS[key], Path(scratch)) as session,
            ):
                columns.append([cell(*feature, session) for feature in features.items()])
        table = Table(f"{route}, seconds", *(f"{key} ({INPUTS[key].records:,})" for key in inputs))
        for name, *cells in zip(features, *columns, strict=True):
            table.row(name, *cells, met="failed" not in cells)
        missed |= table.missed
    return missed


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
