"""Proximal descent with momentum."""

from itertools import count

from numpy.typing import ArrayLike

from regnotes.methods.descent import Iterates, Loss, as_problem
from regnotes.methods.inputs import Array, as_lam
from regnotes.methods.penalties import L1, Proximable


def accelerated_descent(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    *,
    step_size: float,
    steps: int,
    loss: Loss = "squared",
    penalty: Proximable = L1,
    start: ArrayLike | None = None,
    fit_intercept: bool = True,
) -> Iterates:
    r"""Coast along the last move, and take a proximal step from there.

    .. math::
        u = w_t + \frac{t - 1}{t + 2} (w_t - w_{t-1}), \qquad
        w_{t+1} = \operatorname{prox}_{\eta\lambda\Omega}(u - \eta \nabla L(u))

    With the L1 penalty this is FISTA. For squared error, keep `step_size` at or below
    :math:`1/h_{\max}`. The parameters are those of :func:`~regnotes.gradient_descent`.

    Returns
    -------
    Iterates
        Every iterate, with no claim that the last has converged.
        :func:`~regnotes.methods.duality.duality_gap` says how close it is.

    Examples
    --------
    >>> run = accelerated_descent([[1]], [4], 2, step_size=0.5, steps=3, fit_intercept=False)
    >>> run.coefs[:, 0]
    array([0.    , 1.    , 1.5   , 1.8125])
    """
    problem, eta = as_problem(X, y, lam, loss, penalty), as_lam(step_size, "step_size")
    clock = count()
    last: tuple[Array, float] | None = None

    def step(w: Array, b: float) -> tuple[Array, float]:
        nonlocal last
        t, (last_w, last_b), last = next(clock), last or (w, b), (w, b)
        momentum = (t - 1) / (t + 2)
        w, b = w + momentum * (w - last_w), b + momentum * (b - last_b)
        return problem.proximal_step(w, b, eta)

    return problem.iterate(step, steps, start, fit_intercept)
