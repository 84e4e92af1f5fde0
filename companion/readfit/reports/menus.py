"""A comparison of menu ranking models, for a person."""

from readfit.menus.replay import MIN_EVENTS, Comparison
from readfit.reports.blocks import Cell, Section, Table


def present(comparison: Comparison) -> Section:
    models = sorted(comparison.models.items(), key=lambda entry: -entry[1].hit3)
    name, best = models[0]
    findings = [
        f"The best model is {name}: its top three held the next click {best.hit3:.1%} of the time.",
        f"Users scored: {comparison.users:,}, with {comparison.clicks:,} clicks.",
    ]
    if left_out := comparison.users_left_out:
        findings.append(f"Users left out for having under {MIN_EVENTS} clicks: {left_out:,}.")
    rows: list[list[Cell]] = [
        [
            name,
            *(100 * share for share in (row.hit1, row.hit3, row.mrr, row.churn)),
            row.microseconds_per_click,
            row.state_bytes,
        ]
        for name, row in models
    ]
    columns = ["Model", "Hit@1 %", "Hit@3 %", "MRR %", "Churn %", "µs/click", "Bytes/user"]
    return Section(
        "Menu ranking",
        findings,
        [
            Table(f"Averages over users, with a margin of {comparison.margin:g}", columns, rows),
            "Churn is the share of the top three that is new at each click. A first click on an "
            "item is a miss, unless default_shared offered it from other users' clicks.",
        ],
    )
