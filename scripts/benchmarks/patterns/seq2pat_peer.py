"""Run by the peer's own Python. Reads sequences and a minimum; prints seconds and patterns."""

import json
import sys
import time
from importlib import import_module


def main() -> None:
    seq2pat = import_module("sequential.seq2pat")
    sequences, minimum = json.load(sys.stdin)
    places = [list(range(len(sequence))) for sequence in sequences]
    began = time.perf_counter()
    miner = seq2pat.Seq2Pat(sequences, max_span=None)
    miner.add_constraint(seq2pat.Attribute(places).gap() <= 1)  # contiguous
    patterns = miner.get_patterns(min_frequency=minimum)
    json.dump([time.perf_counter() - began, patterns], sys.stdout)


if __name__ == "__main__":
    main()
