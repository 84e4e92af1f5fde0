"""Support within one edit, from an index of n-grams and without enumerating the alphabet.

A stretch is one edit from a pattern when the two are equal with the same step blanked out, or when
dropping a step from one gives the other. Each such form is hashed and equal hashes are joined, so
the cost follows the distinct n-grams and not the number of actions. Hashes have 64 bits: a false
match among ten million n-grams and a million forms has a chance below one in a million.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack

from readfit.analysis.patterns.text import Ints, Text

Hashes = NDArray[np.uint64]
Form = Callable[[Ints, int], Hashes]  # starts and a length, to a column of hashes for each start

HASH_BATCH = 1 << 17  # steps hashed at once: they stay in the processor's cache
UNION_BATCH = 1 << 22  # (pattern, sequence) pairs held at once


@dataclass(frozen=True, eq=False)
class Grams:
    """The distinct stretches of one length."""

    starts: Ints  # every place that was indexed
    gram: Ints  # the stretch at each of those
    example: Ints  # one start of each stretch
    sequences: csr_array  # stretch × sequence


class NearIndex:
    """Answers for patterns of rising length, each extending one that reached `at_least` before."""

    def __init__(self, text: Text, max_length: int) -> None:
        random = np.random.default_rng(0)
        self.text = text
        # A stretch hashes to Σ values[step] · weights[place], modulo 2^64.
        self.values = random.integers(2**64, size=text.alphabet, dtype=np.uint64)
        self.weights = random.integers(2**64, size=(max_length + 1, 1), dtype=np.uint64) | 1
        self.levels: dict[int, Grams] = {}
        # A pattern's match begins where a match of its prefix does, so other places are dropped.
        self.alive = np.ones(len(text), dtype=bool)
        self.starts: Ints = np.arange(len(text))
        self.running = np.zeros(len(text), dtype=np.uint64)  # the hashes at `starts`
        self.hashed = 0  # their length

    def support(self, patterns: Ints, length: int, at_least: int) -> Ints:
        """The sequences near the pattern at each start. Below `at_least` it is an upper bound."""
        if length == 1:
            return np.full(len(patterns), len(self.text.firsts))
        levels = self._levels(length)
        # Changing an end is covered by dropping it, and adding to an end by the pattern itself.
        joins = [
            self._join(self._dropped(patterns, length), levels[0], length - 1, self._whole),
            self._join(self._blanked(patterns, length), levels[1], length, self._blanked),
            self._join(self._whole(patterns, length), levels[2], length + 1, self._dropped_inside),
        ]
        forms = csr_array(hstack([forms for forms, _ in joins], format="csr"))
        postings = csr_array(
            vstack([grams @ at.sequences for (_, grams), at in zip(joins, levels, strict=True)])
        )
        support = forms @ np.diff(postings.indptr).astype(np.int64)
        hopeful = np.flatnonzero(support >= at_least)
        cuts = np.flatnonzero(np.diff(support[hopeful].cumsum() // UNION_BATCH)) + 1
        for batch in np.split(hopeful, cuts):
            support[batch] = np.diff((forms[batch] @ postings).indptr)

        self.alive[:] = False
        for (forms, grams), level in zip(joins, levels, strict=True):
            matched = (support >= at_least) @ forms @ grams
            self.alive[level.starts[matched[level.gram]]] = True
        return np.asarray(support)

    def _levels(self, length: int) -> list[Grams]:
        while self.hashed <= length:
            keep = self.alive[self.starts] & (self.text.room[self.starts] > self.hashed)
            self.starts, self.running = self.starts[keep], self.running[keep]
            steps = self.text.symbols[self.starts + self.hashed]
            self.running += (self.values * self.weights[self.hashed])[steps]
            self.hashed += 1
            if self.hashed >= length - 1:
                self.levels[self.hashed] = self._index()
        self.levels = {size: self.levels[size] for size in (length - 1, length, length + 1)}
        return list(self.levels.values())

    def _index(self) -> Grams:
        hashes, gram = np.unique(self.running, return_inverse=True)
        example = np.empty(len(hashes), dtype=np.intp)
        example[gram] = self.starts
        sequences = self.text.sequence[self.starts]
        shape = len(hashes), len(self.text.firsts)
        return Grams(self.starts, gram, example, _links(gram, sequences, shape))

    def _join(
        self, wanted: Hashes, level: Grams, length: int, form: Form
    ) -> tuple[csr_array, csr_array]:
        """Pattern × form and form × stretch, over the distinct `wanted` forms."""
        keys, key = np.unique(wanted.ravel(), return_inverse=True)
        patterns = np.tile(np.arange(wanted.shape[1]), len(wanted))
        # Most forms match nothing, and a table of leading bits says so without a search.
        bits = len(keys).bit_length() + 4
        table = np.zeros(1 << bits, dtype=bool)
        table[(keys >> 64 - bits).view(np.int64)] = True
        hit_keys, hit_grams = [key[:0]], [key[:0]]
        bounds = [*range(0, len(level.example), HASH_BATCH // length), len(level.example)]
        for low, high in pairwise(bounds):
            hashes = form(level.example[low:high], length).ravel()
            maybe = np.flatnonzero(table[(hashes >> 64 - bits).view(np.int64)])
            maybe = maybe[hashes[maybe].argsort()]  # ordered searches stay in the cache
            found = keys.searchsorted(hashes[maybe]).clip(max=len(keys) - 1)
            hit = keys[found] == hashes[maybe]
            hit_keys.append(found[hit])
            hit_grams.append(low + maybe[hit] % (high - low))
        shape = len(keys), len(level.example)
        return (
            _links(patterns, key, (wanted.shape[1], len(keys))),
            _links(np.concatenate(hit_keys), np.concatenate(hit_grams), shape),
        )

    def _values(self, starts: Ints, length: int) -> Hashes:
        return self.values.take(self.text.symbols.take(starts + np.arange(length)[:, None]))

    def _whole(self, starts: Ints, length: int) -> Hashes:
        terms = self._values(starts, length) * self.weights[:length]
        return np.asarray(terms.sum(axis=0, keepdims=True))

    def _blanked(self, starts: Ints, length: int) -> Hashes:
        terms = self._values(starts, length) * self.weights[:length]
        return np.asarray(terms.sum(axis=0) - terms[1:-1])

    def _dropped(self, starts: Ints, length: int) -> Hashes:
        """Row i is without step i. It differs from row i − 1 in one place alone."""
        values, weights = self._values(starts, length), self.weights[: length - 1]
        first = (values[1:] * weights).sum(axis=0)
        return np.vstack([first, (values[:-1] - values[1:]) * weights]).cumsum(axis=0)

    def _dropped_inside(self, starts: Ints, length: int) -> Hashes:
        return self._dropped(starts, length)[1:-1]


def _links(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    places = rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False)
    return csr_array((np.ones(len(rows), dtype=bool), places), shape=shape)
