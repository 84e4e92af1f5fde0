"""Feedback in, policy out."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from readfit.preferences.feedback import Device
from readfit.preferences.policy import Policy
from readfit.web.context import caller, companion
from readfit.web.endpoint import endpoint


class Batch(Struct):
    device: Device
    # Checked one by one, so that an invalid event holds up no other.
    events: Annotated[list[Any], Meta(max_length=5000)]


class PolicyQuery(Struct):
    device: str | None = None


@endpoint("POST", "/feedback")
def post_feedback(body: Batch) -> dict[str, Any]:
    """Record what the reader did. Answers with the new policy, `acked` and `rejected`."""
    receipt = companion().profile.feedback(caller().client, body.device, body.events)
    policy = msgspec.structs.asdict(receipt.policy)
    return {**policy, "acked": receipt.acked, "rejected": receipt.rejected}


@endpoint("GET", "/policy")
def get_policy(query: PolicyQuery) -> Policy:
    """The rules for one device; with no `device`, for the one used last."""
    return companion().profile.policy(query.device)
