"""Ridge and its SVD, against textbook formulas and refitting."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import regnotes as rn

quick = settings(derandomize=True, deadline=None, max_examples=50)


@st.composite
def problems(draw):
    """Small whole numbers, so that lost rank and exactly fitted rows are common."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n, p = rng.integers(3, 9), rng.integers(1, 9)
    return rng.integers(-1, 2, (n, p)), rng.normal(size=n), draw(st.booleans())


@quick
@given(problems())
def test_path_matches_the_normal_equations_and_the_pseudoinverse(problem):
    X, y, intercept = problem
    A, b = X - intercept * X.mean(axis=0), y - intercept * y.mean()
    path = rn.ridge_path(X, y, [0, 0.3, 1e-14], intercept)
    direct = np.linalg.solve(A.T @ A + 0.3 * len(y) * np.eye(X.shape[1]), A.T @ b)
    shortest = np.linalg.pinv(A, rcond=1e-10) @ b
    assert_allclose(path.coefs, [shortest, direct, shortest], atol=1e-8)
    assert_allclose(path.intercepts, intercept * (y - path.coefs @ X.T).mean(axis=1), atol=1e-10)


@quick
@given(problems())
def test_leave_one_out_equals_refitting(problem):
    X, y, intercept = problem
    n, lams = len(y), np.array([2, 0, 1e-12, 0.01])
    refits = rn.cross_validate(
        rn.ridge_path, X, y, lams * n / (n - 1), folds=n, fit_intercept=intercept
    )
    assert_allclose(rn.ridge_loo(X, y, lams, intercept), refits.mean_errors, rtol=1e-7)


@quick
@given(problems())
def test_gcv_and_degrees_of_freedom_come_from_the_hat_matrix(problem):
    X, y, intercept = problem
    hat = np.array([rn.fit_ridge(X, unit, 0.2, intercept).predict(X) for unit in np.eye(len(y))])
    assert rn.degrees_of_freedom(X, 0.2, intercept) + intercept == pytest.approx(hat.trace())
    gcv = np.mean((y - hat @ y) ** 2) / (1 - hat.trace() / len(y)) ** 2
    assert_allclose(rn.ridge_gcv(X, y, [0.2], intercept), gcv)
    assert_allclose(*rn.ridge_gcv(X, y, [0, 1e-12], intercept), rtol=1e-6)


@quick
@given(problems())
def test_decomposition_is_orthonormal_and_has_the_rank(problem):
    X = problem[0]
    svd = rn.decompose(X)
    identity = np.eye(np.linalg.matrix_rank(X))
    assert_allclose(svd.U * svd.s @ svd.Vt, X, atol=1e-10)
    assert_allclose([svd.U.T @ svd.U, svd.Vt @ svd.Vt.T], [identity, identity], atol=1e-10)
    assert (np.diff(svd.s) <= 1e-12).all()


def test_condition_number():
    X = np.random.default_rng(0).normal(size=(2, 5))
    assert rn.condition_number(X.T @ X) == rn.condition_number([[0]]) == np.inf
    assert_allclose(rn.condition_number(X.T @ X, 0.1), np.linalg.cond(X.T @ X + 0.1 * np.eye(5)))


@pytest.mark.parametrize("smallest", [1e-2, 1e-4, 1e-5, 1e-8])
@pytest.mark.parametrize("shape", [(30, 30), (40, 20), (20, 40)])
def test_planted_singular_values_are_found_however_spread(shape, smallest):
    rng, rank = np.random.default_rng(0), min(shape)
    U, V = (np.linalg.qr(rng.normal(size=(size, rank)))[0] for size in shape)
    s = np.geomspace(1, smallest, rank)
    found = rn.decompose(U * s @ V.T)
    assert_allclose(found.s, s, rtol=1e-10, atol=1e-15)
    assert_allclose(found.U * found.s @ found.Vt, U * s @ V.T, atol=1e-13)


@pytest.mark.parametrize("shape", [(110, 130), (130, 110), (400, 400)])
def test_one_large_fit_agrees_with_the_path(shape):
    rng, lams = np.random.default_rng(0), [10, 1e-3, 1e-12, 0]
    X, y = rng.normal(size=shape) + 3, rng.normal(size=shape[0])
    path = rn.ridge_path(X, y, lams)
    for lam, coef, intercept in zip(lams, path.coefs, path.intercepts, strict=True):
        fit = rn.fit_ridge(X, y, lam)
        assert_allclose(fit.coef, coef, atol=1e-9)
        assert fit.intercept == pytest.approx(intercept, abs=1e-8)
