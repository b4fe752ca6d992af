"""Translate λ to and from scikit-learn, whose estimators scale their costs in three ways."""

import math
from typing import Literal, get_args

from regnotes.methods.inputs import as_count, as_lam

Model = Literal["ridge", "lasso", "elastic_net", "logistic"]


def to_sklearn(model: Model, lam: float, n: int) -> float:
    r"""Return the ``alpha``, or for logistic regression the ``C``, that gives the same fit.

    ``Ridge`` takes :math:`\alpha = n\lambda`, ``Lasso`` and ``ElasticNet`` take
    :math:`\alpha = \lambda`, and ``LogisticRegression`` takes :math:`C = 1 / (n\lambda)`.
    From scikit-learn 1.10 it prefers :math:`\alpha = 1 / C`. For that, ask for ``"ridge"``:
    ``"logistic"`` gives ``C`` whatever the version.

    Parameters
    ----------
    model : {"ridge", "lasso", "elastic_net", "logistic"}
        The kind of fit. The elastic net's ``l1_ratio`` carries over unchanged.
    lam : float
        The book's penalty strength.
    n : int
        The number of training rows.

    Examples
    --------
    >>> rn.to_sklearn("ridge", 0.5, n=100), rn.to_sklearn("logistic", 0.5, n=100)
    (50.0, 0.02)
    """
    strength = as_lam(lam) * _loss_scale(model, n)
    if model == "logistic":
        return 1 / strength if strength else math.inf
    return strength


def from_sklearn(model: Model, value: float, n: int) -> float:
    r"""Return the :math:`\lambda` for an ``alpha`` or a ``C``: the inverse of :func:`to_sklearn`.

    Examples
    --------
    >>> rn.from_sklearn("logistic", 1.0, n=100)  # scikit-learn's default is penalized
    0.01
    """
    if model != "logistic":
        return as_lam(value, "alpha") / _loss_scale(model, n)
    if not value > 0:
        raise ValueError(f"C is {value}. Use a positive number, or infinity for no penalty.")
    return 1 / value / _loss_scale(model, n)


def _loss_scale(model: Model, n: int) -> int:
    """Return n where scikit-learn sums the loss over the rows, and 1 where it takes the mean."""
    if model not in get_args(Model):
        raise ValueError(f"Unknown model {model!r}. Use one of {', '.join(get_args(Model))}.")
    n = as_count(n, "n", 1)
    return n if model in ("ridge", "logistic") else 1
