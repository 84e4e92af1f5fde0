"""ID3: a decision tree that splits on the place of the window with the most information."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from readfit.analysis.tasks.adam import Symbols, class_weights


@dataclass
class _Node:
    response: int
    share: float  # of its examples that have the response
    place: int = 0
    branches: dict[int, "_Node"] = field(default_factory=dict)


class Id3:
    def __init__(self, inputs: Symbols, responses: Symbols) -> None:
        places = list(range(inputs.shape[1]))
        self._root = _grow(inputs, responses, places, class_weights(responses))

    def classify(self, inputs: Symbols) -> tuple[Symbols, NDArray[np.float64]]:
        """Each response and its confidence, which a value with no branch halves, or zeroes."""
        responses, confidence = [], []
        for row in inputs.tolist():
            node = self._root
            while branch := node.branches.get(row[node.place]):
                node = branch
            responses.append(node.response)
            trust = 1 if not node.branches else 0 if node is self._root else 0.5
            confidence.append(node.share * trust)
        return np.array(responses, np.int64), np.array(confidence)


def _grow(
    inputs: Symbols, responses: Symbols, places: list[int], weights: NDArray[np.float64]
) -> _Node:
    counts = np.bincount(responses, minlength=len(weights)) * weights
    node = _Node(int(counts.argmax()), float(counts.max() / counts.sum()))
    if node.share < 1 and places:
        # H(response | value) = H(value, response) − H(value); the least is the greatest gain.
        node.place = min(
            places,
            key=lambda p: _order(inputs[:, p]) - _order(inputs[:, p] * len(counts) + responses),
        )
        rest, values = [place for place in places if place != node.place], inputs[:, node.place]
        order = np.argsort(values, kind="stable")
        for part in np.split(order, np.flatnonzero(np.diff(values[order])) + 1):
            node.branches[int(values[part[0]])] = _grow(
                inputs[part], responses[part], rest, weights
            )
    return node


def _order(values: Symbols) -> float:
    """Σ n ln n over the values: a constant less the entropy, times their number."""
    counts = np.unique(values, return_counts=True)[1]
    return round(float(counts @ np.log(counts)), 9)
