"""Logistic regression over clues, with weights that are rounded to tenths of a log-odds."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from examples import Example
from numpy.typing import NDArray
from scipy import optimize, sparse, special

Weights = dict[str, dict[str, int]]
Array = NDArray[np.float64]


@dataclass(frozen=True)
class Settings:
    # The penalty on the square of a signal's weight, and of a word's.
    signals: float
    words: float
    # A word counts only if so many projects have it, and stays only if it weighs this much.
    least_projects: int = 6
    least_weight: float = 0.15
    # Added to the weight of `always`. It moves the line between yes and no.
    shift: float = 0.0


def is_word(clue: str) -> bool:
    return clue.endswith('"')


def matrix(examples: list[Example], clues: list[str]) -> sparse.csr_matrix:
    columns = {clue: at for at, clue in enumerate(clues)}
    rows = [[columns[clue] for clue in example.clues if clue in columns] for example in examples]
    starts = np.cumsum([0, *map(len, rows)])
    cells = np.fromiter((column for row in rows for column in row), dtype=np.int32)
    return sparse.csr_matrix((np.ones(len(cells)), cells, starts), shape=(len(rows), len(clues)))


def fit(
    examples: list[Example],
    outcomes: list[str],
    settings: Settings,
    allows: Callable[[str], bool] = lambda _: True,
) -> Weights:
    """One outcome is weighed against none of it, and several against each other."""
    projects = defaultdict(set)
    for example in examples:
        # A word of the promises alone would only learn those by heart.
        name = "promises" if example.project.startswith("promise-") else example.project
        for clue in example.clues:
            projects[clue].add(name)
    least = {True: settings.least_projects, False: 1}
    clues = sorted(
        clue
        for clue, seen in projects.items()
        if len(seen) >= least[is_word(clue)] and allows(clue)
    )
    table = matrix(examples, clues)
    answers = np.array(
        [[example.answer == outcome for outcome in outcomes] for example in examples], dtype=float
    )
    counts = np.array([example.weight for example in examples])
    penalties = np.array(
        [
            0.01 if it == "always" else settings.words if is_word(it) else settings.signals
            for it in clues
        ]
    )
    first = solve(table, answers, counts, penalties, np.ones((len(clues), len(outcomes))))
    least_weights = np.array(
        [settings.least_weight if is_word(it) else 0.0 if it == "always" else 0.05 for it in clues]
    )
    found = solve(
        table, answers, counts, penalties, (np.abs(first) >= least_weights[:, None]).astype(float)
    )
    found[clues.index("always")] += settings.shift
    tenths = np.rint(10 * found).astype(int)
    weights = {
        clue: {o: int(w) for o, w in zip(outcomes, row, strict=True) if w}
        for clue, row in zip(clues, tenths, strict=True)
    }
    return {clue: row for clue, row in weights.items() if row}


def solve(
    table: sparse.csr_matrix, answers: Array, counts: Array, penalties: Array, mask: Array
) -> Array:
    # Scaling each clue by how often it occurs lets the solver finish in few steps.
    steps = mask / np.sqrt(penalties + 0.05 * (table.T @ counts))[:, None]
    turned = table.T.tocsr()

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled.reshape(mask.shape) * steps
        totals = table @ weights
        norms = norm(totals)
        value = (
            counts @ (norms[:, 0] - (totals * answers).sum(axis=1))
            + (penalties @ weights**2).sum() / 2
        )
        slope = (
            turned @ ((np.exp(totals - norms) - answers) * counts[:, None])
            + penalties[:, None] * weights
        )
        return float(value), (slope * steps).ravel()

    best = optimize.minimize(
        loss, np.zeros(mask.size), jac=True, method="L-BFGS-B", options={"ftol": 1e-7}
    )
    weights: Array = best.x.reshape(mask.shape) * steps
    return weights


def norm(totals: Array) -> Array:
    """The logarithm of the sum of all odds, for each example."""
    if totals.shape[1] == 1:
        return np.logaddexp(0, totals)
    return np.asarray(special.logsumexp(totals, axis=1, keepdims=True))
