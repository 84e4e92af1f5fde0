"""python -m scripts.benchmarks.tasks speed|quality --peers PYTHON [--logs FOLDER]"""

import argparse
from pathlib import Path

from scripts.benchmarks.tasks import quality, speed


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the tables of docs/tasks.md.")
    parser.add_argument("part", choices=["speed", "quality"])
    parser.add_argument("--peers", type=Path, required=True, help="a Python with pm4py, hmmlearn")
    parser.add_argument("--logs", type=Path, help="the folder of public logs, for quality")
    given = parser.parse_args()
    if given.part == "speed":
        tables = [speed.beside_pm4py(given.peers), speed.commands()]
    elif given.logs is None:
        parser.error("quality needs --logs")
    else:
        tables = [
            quality.recognisers(),
            quality.reimbursement(given.logs),
            quality.phone_spans(given.logs),
            quality.prediction(given.logs, given.peers),
        ]
    for table in tables:
        for line in table:
            print(line, flush=True)
        print()


main()
