"""Every analysis of one log, in one HTML file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from importlib import import_module
from pathlib import Path
from typing import Any

from readfit.errors import ReadfitError
from readfit.reports import summary
from readfit.reports.blocks import Section
from readfit.reports.html import page
from readfit.traces.log import EventLog
from readfit.traces.masking import masked

# The module `readfit.reports.NAME` has `section(log, **options) -> Section | None`.
ANALYSES = {"behaviour": "Kinds of users", "patterns": "Routines", "tasks": "Tasks"}


@dataclass(frozen=True, repr=False)
class Report:
    html: str
    findings: list[str]

    def save(self, path: str | Path) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        style = "width:100%;height:80vh;border:0"
        return f'<iframe title="Report" style="{style}" srcdoc="{escape(self.html)}"></iframe>'


def report(
    log: EventLog,
    *,
    title: str | None = None,
    show_ids: bool = False,
    progress: Callable[[str, float], None] = lambda step, done: None,
    **options: Mapping[str, Any],
) -> Report:
    """Analyse a log. Each analysis takes its options by name: `behaviour={"clusters": 4}`."""
    if unknown := set(options) - set(ANALYSES):
        raise ReadfitError(f"A report has {', '.join(ANALYSES)}, but no “{min(unknown)}”.")
    log = log if show_ids else masked(log)
    sections = [summary.section(log)]
    for done, (name, heading) in enumerate(ANALYSES.items()):
        progress(heading, (done + 1) / (len(ANALYSES) + 1))
        try:
            section = import_module(f"readfit.reports.{name}").section(log, **options.get(name, {}))
        except ReadfitError as error:
            if options.get(name):  # somebody asked for this analysis, so it must not go missing
                raise
            section = Section(heading, [f"Left out. {error}"], [str(error)])
        sections += [section] if section else []
    files = [Path(name).name for name, _ in log.reading.files]
    source = f"{len(files):,} files" if len(files) > 1 else "".join(files)
    privacy = "It shows real ids." if show_ids else "People appear under pseudonyms."
    subtitle = f"From {source}. {privacy}" if source else privacy
    findings = [finding for section in sections for finding in section.findings]
    return Report(page(title or "How people used it", sections, subtitle), findings)
