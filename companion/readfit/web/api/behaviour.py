"""Summaries, behaviour profiles and reports of a log that a request carries."""

from pathlib import Path

import msgspec

from readfit.analysis.behaviour.options import BehaviourOptions
from readfit.traces.upload import UPLOAD_LIMIT, LogUpload
from readfit.web.child import run_in_child
from readfit.web.context import companion
from readfit.web.endpoint import endpoint


class SummaryRequest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    log: LogUpload = msgspec.field(default_factory=LogUpload)


class BehaviourRequest(SummaryRequest, frozen=True):
    options: BehaviourOptions = msgspec.field(default_factory=BehaviourOptions)


class ReportRequest(BehaviourRequest, frozen=True):
    title: str | None = None
    show_ids: bool = False


@endpoint("POST", "/traces/summary", limit=UPLOAD_LIMIT)
def summary(body: SummaryRequest) -> msgspec.Raw:
    """Count a log's events, users and actions, as `readfit traces summary --json` does."""
    return _answer(body)


@endpoint("POST", "/behaviour", limit=UPLOAD_LIMIT)
def behaviour(body: BehaviourRequest) -> msgspec.Raw:
    """Find the kinds of users in a log, as `readfit behaviour --json` does."""
    return _answer(body)


@endpoint("POST", "/report", limit=UPLOAD_LIMIT)
def report(body: ReportRequest) -> msgspec.Raw:
    """Make the report of a log: its `html`, and its `findings` as sentences."""
    return _answer(body)


def _answer(request: SummaryRequest) -> msgspec.Raw:
    return msgspec.Raw(run_in_child(f"{__name__}:analyse", request, companion().home))


def analyse(request: SummaryRequest, home: Path) -> bytes:
    """Runs in the child process."""
    import readfit

    log, result = request.log.read(home), object()
    if isinstance(request, ReportRequest):
        given = (
            msgspec.structs.asdict(request.options) if request.options != BehaviourOptions() else {}
        )
        result = readfit.report(
            log, title=request.title, show_ids=request.show_ids, behaviour=given
        )
    elif isinstance(request, BehaviourRequest):
        result = readfit.find_profiles(log, request.options)
    else:
        result = readfit.summarise(log)
    return msgspec.json.encode(result)
