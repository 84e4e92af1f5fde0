"""python -m scripts.benchmarks.patterns speed|quality LOGS [--seq2pat PYTHON]"""

import argparse
from pathlib import Path

from scripts.benchmarks.patterns import quality, speed

# Each public log, with the flags that it needs.
LOGS = {
    "leno_reimbursement.csv.gz": ["--action", "eventType"],
    "moodle_edify_m1_f19.csv.gz": [],
    "pisa2012_climate_control.csv.gz": ["--group", "correct"],
    "phone_apps_bio.csv.gz": ["--user", "sequence", "--action", "app"],
    "receipt.xes.gz": [],
    "synthetic_course_events.csv.gz": [
        *("--action", "Action", "--group", "AchievingGroup"),
        *("--groups", "synthetic_course_outcomes.csv.gz"),
    ],
    "synthetic_shop.csv.gz": [],
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the tables of docs/patterns.md.")
    parser.add_argument("part", choices=["speed", "quality"])
    parser.add_argument("logs", type=Path, help="the folder of public logs")
    parser.add_argument("--seq2pat", type=Path, help="a Python that has seq2pat")
    parser.add_argument("--events", type=int, default=1_000_000)
    given = parser.parse_args()
    tables = {
        "speed": [
            speed.beside_peers(given.events, given.seq2pat),
            speed.growth(given.events),
            speed.commands(given.logs, LOGS),
        ],
        "quality": [
            quality.long_routine(given.logs),
            quality.planted_differences(),
            quality.false_findings(given.logs),
        ],
    }
    for table in tables[given.part]:
        for line in table:
            print(line, flush=True)
        print()


main()
