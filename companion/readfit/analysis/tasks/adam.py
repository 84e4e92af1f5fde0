"""ADAM, an associative memory: an n-tuple encoder and two binary correlation matrices.

The first matrix maps the encoder's lines to a sparse class code, and the second maps that code to
the response. Training is one pass. Recall keeps the top L outputs of the first matrix.
"""

from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

CODE_BITS = 4  # L
# Setting a link for every example fills a binary memory when labels are noisy, until each line
# recalls every class. So a link is set only where a class has this share of the line's commonest.
LINK_SHARE = 0.5
# Counts are first divided by this power of their class's size, or a common class would drown the
# rest. It did best of 0, 0.5 and 1 on the development split of the phone log.
BALANCE = 0.5
_CELLS = 4_000_000  # of sums, in one recall

Symbols = NDArray[np.int64]  # one row for each example


def class_weights(responses: Symbols) -> NDArray[np.float64]:
    return np.asarray(np.bincount(responses).clip(1) ** -BALANCE)


class Adam:
    def __init__(self, inputs: Symbols, responses: Symbols, focus: int | None = None) -> None:
        """Each tuple reads one symbol or a pair, and has a line for each value it has seen.

        With a `focus`, every tuple reads the symbol at that place.
        """
        pairs = combinations_with_replacement(range(inputs.shape[1]), 2)
        self._tuples = [pair for pair in pairs if focus in (None, *pair)]
        self._lines = np.unique(self._values(inputs))
        classes = int(responses.max()) + 1
        size = max(256, 16 * classes)
        rng = np.random.default_rng(0)
        codes = np.array([rng.choice(size, CODE_BITS, replace=False) for _ in range(classes)])
        self._second = _ones(codes, size)
        seen = csr_array(self._encode(inputs).T @ _ones(responses[:, None], classes))
        seen.data = seen.data * class_weights(responses)[seen.indices]
        top = np.maximum.reduceat(seen.data, seen.indptr[:-1])
        seen.data = (seen.data >= LINK_SHARE * top.repeat(np.diff(seen.indptr))).astype(np.int32)
        self._first = (seen @ self._second > 0).astype(np.int32)

    def _values(self, inputs: Symbols) -> Symbols:
        left, right = (inputs[:, places] for places in np.array(self._tuples).T)
        return (np.arange(len(self._tuples)) << 54) + (left << 27) + right

    def _encode(self, inputs: Symbols) -> csr_array:
        values = self._values(inputs)
        lines = self._lines.searchsorted(values).clip(max=len(self._lines) - 1)
        encoded = _ones(lines, len(self._lines))
        encoded.data *= (self._lines[lines] == values).ravel()
        return encoded

    def classify(self, inputs: Symbols) -> tuple[Symbols, NDArray[np.float64]]:
        """Each response, and its confidence: the share of the tuples that recalled its code."""
        responses, confidence = np.empty(len(inputs), np.int64), np.empty(len(inputs))
        for start in range(0, len(inputs), step := 1 + _CELLS // self._second.shape[1]):
            rows = slice(start, start + step)
            sums = (self._encode(inputs[rows]) @ self._first).toarray()
            kept = sums >= np.partition(sums, -CODE_BITS)[:, -CODE_BITS, None]
            recalled = (sums * kept) @ self._second.T
            responses[rows] = recalled.argmax(axis=1)
            # Classes that are recalled equally well share the confidence.
            ties = (recalled == recalled.max(axis=1, keepdims=True)).sum(axis=1)
            confidence[rows] = recalled.max(axis=1) / (CODE_BITS * len(self._tuples) * ties)
        return responses, confidence


def _ones(columns: Symbols, width: int) -> csr_array:
    """A binary matrix, given the columns that are set in each row."""
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    return csr_array(
        (np.ones(columns.size, np.int32), columns.ravel(), starts), (len(columns), width)
    )
