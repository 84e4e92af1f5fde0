"""A gated recurrent network that predicts the next action, trained by back-propagation in time.

    z = σ(E_z[x] + h U_z)    c = tanh(E_c[x] + h U_c)    h' = h + z (c − h)    p = softmax(h' W + b)

The gate lets a state last through a run of repeated actions, which a plain Elman network forgets.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

HIDDEN = 48
BATCH, UNROLL = 48, 16
MAX_UPDATES, CHECK_EVERY, PATIENCE = 600, 30, 3
RATE = 0.02

Floats = NDArray[Any]
Symbols = NDArray[Any]  # symbol 0 stands between traces: as input a start, as target an end


class Network:
    def __init__(
        self, symbols: int, rng: np.random.Generator, hidden: int = HIDDEN, dtype: Any = np.float32
    ) -> None:
        shapes = (symbols, 2 * hidden), (hidden, 2 * hidden), (hidden, symbols), (symbols,)
        scales = 0.5, hidden**-0.5, 0.1, 0
        self.hidden = hidden
        self.weights = [
            rng.normal(0, scale, shape).astype(dtype)
            for shape, scale in zip(shapes, scales, strict=True)
        ]

    def run(self, inputs: Symbols, state: Floats | None = None) -> tuple[Floats, Floats, Floats]:
        """For inputs [time, row]: the states after and before each, and z and c side by side."""
        embedding, recurrent, _, _ = self.weights
        n, gates = self.hidden, embedding[inputs]
        after, before = np.empty((2, *inputs.shape, n), embedding.dtype)
        state = np.zeros_like(after[0]) if state is None else state
        for t, going_on in enumerate((inputs > 0)[:, :, None]):
            state = before[t] = state * going_on
            gates[t] = np.tanh(gates[t] + state @ recurrent)
            gates[t, :, :n] = (gates[t, :, :n] + 1) / 2  # σ, with its factor of 2 in the weights
            state = after[t] = state + gates[t, :, :n] * (gates[t, :, n:] - state)
        return after, before, gates

    def predict(self, states: Floats) -> Floats:
        scores = states @ self.weights[2] + self.weights[3]
        odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds

    def gradients(
        self, inputs: Symbols, targets: Symbols, state: Floats | None = None
    ) -> tuple[float, list[Floats], Floats]:
        """The mean cross-entropy, its gradient for each weight array, and the last state."""
        embedding, recurrent, output, _ = self.weights
        n, (after, before, gates) = self.hidden, self.run(inputs, state)
        states, wanted = after.reshape(-1, n), (np.arange(targets.size), targets.ravel())
        error = self.predict(states)
        loss = float(-np.log(error[wanted] + 1e-30).mean())
        error[wanted] -= 1
        error /= targets.size
        direct, inner = (error @ output.T).reshape(after.shape), np.empty_like(gates)
        carried = np.zeros_like(after[0])
        for t in reversed(range(len(inputs))):
            blame, z, c = direct[t] + carried, gates[t, :, :n], gates[t, :, n:]
            inner[t, :, :n] = blame * (c - before[t]) * 2 * z * (1 - z)
            inner[t, :, n:] = blame * z * (1 - c * c)
            carried = (blame * (1 - z) + inner[t] @ recurrent.T) * (inputs[t] > 0)[:, None]
        inner = inner.reshape(-1, 2 * n)
        chosen = np.zeros((inputs.size, len(embedding)), embedding.dtype)
        chosen[wanted[0], inputs.ravel()] = 1
        found = (
            chosen.T @ inner,
            before.reshape(-1, n).T @ inner,
            states.T @ error,
            error.sum(axis=0),
        )
        return loss, list(found), after[-1]

    def states(self, stream: Symbols) -> Floats:
        """The state after each symbol. Pieces run side by side, each with a short run-up."""
        piece, lead = 96, 32
        padded = np.pad(stream, (lead, -len(stream) % piece))
        rows = np.lib.stride_tricks.sliding_window_view(padded, lead + piece)[::piece]
        return self.run(rows.T)[0][lead:].transpose(1, 0, 2).reshape(-1, self.hidden)[: len(stream)]

    def bits(self, stream: Symbols) -> float:
        chances = self.predict(self.states(stream[:-1]))[np.arange(len(stream) - 1), stream[1:]]
        return float(-np.log2(chances + 1e-30).mean())


def train(
    stream: Symbols,
    held_out: Symbols,
    symbols: int,
    rng: np.random.Generator,
    progress: Callable[[float], None] = lambda done: None,
) -> Network:
    """Adam on rows that each read on through the stream, until the held-out loss stops falling."""
    network = Network(symbols, rng)
    network.weights[3] += np.log(np.bincount(stream, minlength=symbols) + 0.5)
    means, squares = ([np.zeros_like(w) for w in network.weights] for _ in range(2))
    places = rng.integers(len(stream), size=BATCH) + np.arange(UNROLL + 1)[:, None]
    best, kept, stale, state = np.inf, network.weights, 0, None
    for update in range(1, MAX_UPDATES + 1):
        batch = stream[:-1].take(places + update * UNROLL, mode="wrap")
        _, gradients, state = network.gradients(batch[:-1], batch[1:], state)
        rate = (
            RATE * (1 - update / (MAX_UPDATES + 1)) * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
        )
        for weight, gradient, mean, square in zip(
            network.weights, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-5)
        if update % CHECK_EVERY == 0:
            progress(update / MAX_UPDATES)
            loss = network.bits(held_out)
            stale = 0 if loss < best - 0.002 else stale + 1
            if loss < best:
                best, kept = loss, [weight.copy() for weight in network.weights]
            if stale == PATIENCE:
                break
    network.weights = kept
    return network
