"""What the benchmarks share: where the data is, and a Markdown table of targets met and missed."""

import os
from pathlib import Path


def data_path(*parts):
    if "TOPICLOOM_TEST_DATA" not in os.environ:
        raise SystemExit("Set TOPICLOOM_TEST_DATA to the folder of real data: see docs/benchmarks.md.")
    return Path(os.environ["TOPICLOOM_TEST_DATA"], *parts).resolve()


def corpus_path(name):
    return data_path("corpora", name)


class Table:
    """Prints each row as it comes."""

    def __init__(self, *header):
        self.missed = False
        print(f"\n| {' | '.join(header)} | target |\n|{'---|' * (len(header) + 1)}", flush=True)

    def row(self, *cells, met=None):
        self.missed |= met is not None and not met
        print(
            f"| {' | '.join(map(str, cells))} | {'' if met is None else 'met' if met else '**missed**'} |",
            flush=True,
        )
