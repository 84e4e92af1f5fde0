"""The routines in an uploaded log, or in the reader's own traces."""

from pathlib import Path

import msgspec

from readfit.analysis.patterns.settings import PatternOptions
from readfit.traces.upload import UPLOAD_LIMIT, LogUpload
from readfit.web.child import run_in_child
from readfit.web.context import companion
from readfit.web.endpoint import endpoint


class PatternsRequest(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    log: LogUpload = msgspec.field(default_factory=LogUpload)
    options: PatternOptions = msgspec.field(default_factory=PatternOptions)
    locate: tuple[str, ...] = ()


@endpoint("POST", "/patterns", limit=UPLOAD_LIMIT)
def post_patterns(body: PatternsRequest) -> msgspec.Raw:
    """What `readfit patterns --json` prints. With `locate`, every occurrence of those steps."""
    return msgspec.Raw(run_in_child(f"{__name__}:answer", body, companion().home))


def answer(request: PatternsRequest, home: Path) -> bytes:
    """Runs in the child process."""
    from readfit.analysis.patterns.finding import find_patterns
    from readfit.analysis.patterns.occurrences import find_occurrences

    log = request.log.read(home)
    if request.locate:
        return msgspec.json.encode(find_occurrences(log, request.locate, request.options))
    return msgspec.json.encode(find_patterns(log, request.options))
