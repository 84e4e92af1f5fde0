"""How right the groups are: python -m scripts.benchmarks.logs.quality PISA_LOG"""

import sys
from statistics import median

import numpy as np

import readfit
from scripts.benchmarks.logs.planted import adjusted_rand, planted_log


def rand_index(log: readfit.EventLog, **options: object) -> tuple[float, int]:
    found = readfit.find_profiles(log, None, **options)  # type: ignore[arg-type]
    group_of = {member.user: member.group for member in found.members}
    truth = log.group.codes[log.starts[:-1]] if log.group else np.empty(0)
    return adjusted_rand(truth, [group_of[u] for u in log.user.names]), found.suggested_clusters


def spread(values: list[float], style: str) -> str:
    return f"{median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


def main() -> None:
    # No setting of the method was chosen on logs with these seeds.
    logs = [readfit.read_log(planted_log(1000, seed=s), group="truth") for s in range(100, 105)]
    indices, ks = zip(*(rand_index(log, clusters=5) for log in logs), strict=True)
    print(f"Planted, k = 5: ARI {spread(list(indices), '.3f')}; automatic k {ks}", flush=True)
    pisa = readfit.read_log(sys.argv[1], group="correct")
    outcomes = [readfit.find_profiles(pisa, clusters=5, seed=seed).outcome for seed in range(10)]
    print(
        f"PISA, k = 5: explains {spread([o.explained for o in outcomes if o], '.1%')}", flush=True
    )
    for groups in (1, 2, 3, 8):
        drawn = [readfit.read_log(planted_log(800, groups, seed=s)) for s in range(100, 103)]
        found = [readfit.find_profiles(log).suggested_clusters for log in drawn]
        print(f"{groups} planted: automatic k {found}", flush=True)
    paper = [rand_index(log, clusters=5, method="paper")[0] for log in logs]
    print(f"The paper's recipe, planted: ARI {spread(paper, '.3f')}")
    outcome = readfit.find_profiles(pisa, clusters=5, method="paper", sample=3000).outcome
    print(f"The paper's recipe, 3,000 of PISA: explains {outcome and outcome.explained:.1%}")


if __name__ == "__main__":
    main()
