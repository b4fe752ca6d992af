"""Solve the elastic net by finding which weights are positive, negative and zero.

Once the signs s of the active weights are known, ‖w‖₁ is just s·w, and what remains is a ridge
problem: (X_AᵀX_A + l2·I) w = X_Aᵀy − l1·s. So guess the signs, solve, and correct the guess.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from regnotes.methods.centering import EPS, SHORTEST
from regnotes.methods.inputs import Array
from regnotes.methods.l1_problem import L1Problem
from regnotes.methods.svd import WELL_CONDITIONED, decompose_columns


def descend_path(problem: L1Problem, lams: Array, l1_ratio: float) -> Array:
    """Return the elastic net's weights, one row per strength, for 0 < l1_ratio < 1."""
    lengths = problem.columns.lengths
    coefs = np.zeros((len(lams), len(lengths)))
    # λ = 0 stands for the limit, so use a strength too small to change any digit of the answer.
    vanishing = (EPS**2 * lengths.min(initial=1, where=lengths > SHORTEST)) ** 2
    vanishing *= min(1, problem.y_length / (lengths.max() + SHORTEST))
    w = coefs[0]
    for i in np.argsort(-lams):
        t = max(problem.n * lams[i], vanishing)
        w = coefs[i] = _descend(problem, t * l1_ratio, t * (1 - l1_ratio), w)
    return problem.certify(lams, coefs, l1_ratio)


def _descend(problem: L1Problem, l1: float, l2: float, w: Array) -> Array:
    """Improve w until no idle feature is pushed harder than the L1 penalty holds it."""
    signs, seen = np.sign(w), set()
    while True:
        (active,) = signs.nonzero()
        s, target = signs[active], np.zeros_like(w)
        system = problem, active, s, l1, l2
        target[active], pushes = _by_cholesky(*system) or _by_svd(*system)
        # If the solution breaks a sign, go only until the first weight reaches 0, and drop it.
        (wrong,) = (target * signs < 0).nonzero()
        if wrong.size:
            reach = w[wrong] / (w[wrong] - target[wrong])
            w = w + reach.min() * (target - w)
            dropped = wrong[reach == reach.min()]
            w[dropped] = signs[dropped] = 0
            continue
        w = target
        (eager,) = ((np.abs(pushes) > l1 * (1 + 1e-12)) & (signs == 0)).nonzero()
        # The cost falls from one guess to the next, so only rounding can bring one back.
        guess = hash((active.tobytes(), s.tobytes()))
        if eager.size == 0 or guess in seen:
            return w
        seen.add(guess)
        # Admit the most eager features, at most doubling the active set.
        admitted = eager[np.argsort(-np.abs(pushes[eager]))[: len(active) + 1]]
        signs[admitted] = np.sign(pushes[admitted])


def _by_cholesky(
    problem: L1Problem, active: NDArray, s: Array, l1: float, l2: float
) -> tuple[Array, Array] | None:
    """Return the active weights and every feature's push; None if that is unsafe or wasteful."""
    X, y, lengths = problem.columns.X, problem.y, problem.columns.lengths[active]
    # The trace over l2 bounds the condition number, and usually overstates it.
    if not 0 < len(active) <= 3 * len(X) or lengths @ lengths > 10 * WELL_CONDITIONED * l2:
        return None
    A = X[:, active]
    system = A.T @ A if problem.gram is None else problem.gram[active][:, active]
    system.flat[:: len(active) + 1] += l2
    w = lapack.dposv(system.T, y @ A - l1 * s, lower=True, overwrite_a=True)[1]
    return w, (y - A @ w) @ X


def _by_svd(
    problem: L1Problem, active: NDArray, s: Array, l1: float, l2: float
) -> tuple[Array, Array]:
    """The same, for any number of active features and however small the penalty."""
    X, y = problem.columns.X, problem.y
    svd = decompose_columns(problem.columns[active])
    gains, tilts, stiffness = y @ svd.U, svd.Vt @ s, svd.s**2 + l2
    w = (svd.s * gains - l1 * tilts) / stiffness @ svd.Vt
    if len(svd.s) < len(active):
        # Along directions that the data do not see, the two penalties settle it between them.
        unseen = s - tilts @ svd.Vt
        unseen -= svd.Vt @ unseen @ svd.Vt  # again, for what rounding left behind
        w -= l1 / l2 * unseen
    # Find the penalty's share of the residual apart: y − Xw would drown it if λ is tiny.
    held_back = svd.U @ ((l2 * gains + l1 * svd.s * tilts) / stiffness)
    # One round of refinement restores the digits of tiny weights on huge columns.
    w += svd.solve(y - held_back - X[:, active] @ w, svd.s**2 / stiffness)
    leftover = (y - svd.U @ gains) @ X
    leftover[np.abs(leftover) <= problem.least_push] = 0
    return w, leftover + held_back @ X
