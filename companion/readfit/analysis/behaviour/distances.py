"""The paper's six distances between all pairs of users, on sparse rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from readfit.analysis.behaviour.options import Distance

Square = NDArray[np.floating[Any]]
Rows = csr_array[Any]


def distances(rows: Rows, length: int, name: Distance) -> Square:
    """`length` is that of the full vectors or, for Monte Carlo, the number of possible runs."""
    rows = rows.astype(np.float64)
    match name:
        case "euclidean":
            square = euclidean(rows)
        case "manhattan":
            shared = _over_own_columns(rows, lambda own, all: np.minimum(own, all).sum(axis=0))
            totals = rows.sum(axis=1)
            square = totals[:, None] + totals - 2 * shared
        case "chebyshev":
            widest = _over_own_columns(rows, lambda own, all: abs(own - all).max(axis=0, initial=0))
            square = np.maximum(widest, widest.T)
        case "cosine":
            square = _angular(gram(rows))
        case "correlation":
            totals = rows.sum(axis=1)
            square = _angular(gram(rows) * length - np.outer(totals, totals))
        case _:
            entropy = cross_entropy(rows, length if name == "monte-carlo" else None)
            square = (entropy + entropy.T) / 2
    np.fill_diagonal(square, 0)
    return square


def gram(rows: Rows, others: Rows | None = None) -> Square:
    """Inner products. Columns that many users fill go through BLAS, and the rest stay sparse."""
    others = rows if others is None else others
    filled = np.bincount(rows.indices, minlength=rows.shape[1])
    busy = np.argsort(-filled)[: min(2000, np.count_nonzero(filled > rows.shape[0] / 30))]
    rest = np.setdiff1d(np.flatnonzero(filled), busy)
    products: Square = rows[:, busy].toarray() @ others[:, busy].toarray().T
    products += (rows[:, rest] @ others[:, rest].T).toarray()
    return products


def euclidean(rows: Rows) -> Square:
    square = gram(rows)
    norms = square.diagonal().copy()
    square *= -2
    square += norms
    square += norms[:, None]
    np.sqrt(square.clip(0, None, out=square), out=square)
    return square


def _over_own_columns(rows: Rows, reduce: Callable[[Square, Square], Square]) -> Square:
    """Row i compares user i with everyone, on the columns where user i is not zero."""
    columns = rows.T.tocsr()
    square = np.empty((rows.shape[0], rows.shape[0]))
    for user in range(len(square)):
        own = slice(rows.indptr[user], rows.indptr[user + 1])
        square[user] = reduce(rows.data[own, None], columns[rows.indices[own]].toarray())
    return square


def _angular(products: Square) -> Square:
    """A vector with no direction is at 0 from others like it, and at 1 from the rest."""
    norms = np.sqrt(products.diagonal().clip(0))
    flat = norms == 0
    norms[flat] = np.inf
    square: Square = (1 - products / norms / norms[:, None]).clip(0, 2)
    square[np.ix_(flat, flat)] = 0
    return square


def cross_entropy(rows: Rows, possible: int | None) -> Square:
    """H(i, j) of Eq. 5, or of Eq. 4 with no `possible`, where a run that j lacks costs infinity.

    A user too short for any run is equally surprised by everyone.
    """
    totals = rows.sum(axis=1)
    scale = np.maximum(totals, 1)
    if possible is not None:
        smoothed: Square = (
            np.log(totals + float(possible)) - gram(rows, rows.log1p()) / scale[:, None]
        )
        smoothed[totals == 0] = np.log(float(possible))
        return smoothed
    logs = rows.copy()
    logs.data = np.log(logs.data)
    entropy: Square = np.log(scale) - gram(rows, logs) / scale[:, None]
    entropy[gram(rows, rows.sign()) < totals[:, None]] = np.inf
    entropy[totals == 0] = np.where(totals == 0, 0, np.inf)
    return entropy
