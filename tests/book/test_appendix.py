"""The reference pages' formulas and worked numbers that no chapter tests."""

import numpy as np
import pytest
import sympy as sp
from numpy.testing import assert_allclose

import regnotes as rn
from regnotes.methods.group_lasso import fit_group_lasso

# The refresher's data.
X = np.array([[1.0, 0], [1, 1], [0, 1]])
y = np.array([4.0, 2, 1])
H = X.T @ X / 3


@pytest.fixture
def problem():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(30, 4)) * [1, 2, 0.5, 1]
    return features, features @ [3, -1, 0, 0.2] + rng.normal(size=30)


def ridge(features, targets, lam):
    return rn.fit_ridge(features, targets, lam, fit_intercept=False).coef


def test_goodfellow_7_13_has_alpha_equal_to_lam(problem):
    features, targets = problem
    h, Q = np.linalg.eigh(features.T @ features / 30)
    theirs = Q @ np.linalg.inv(np.diag(h) + 0.3 * np.eye(4)) @ np.diag(h) @ Q.T
    assert_allclose(theirs @ ridge(features, targets, 0), ridge(features, targets, 0.3))


def test_goodfellow_7_17_has_alpha_equal_to_n_lam(problem):
    features, targets = problem
    theirs = np.linalg.solve(features.T @ features + 30 * 0.3 * np.eye(4), features.T @ targets)
    assert_allclose(theirs, ridge(features, targets, 0.3))


def test_goodfellow_7_29_is_the_pseudoinverse():
    alpha, wide = sp.Symbol("alpha", positive=True), sp.Matrix([[1, 1, 0], [0, 1, 1]])
    theirs = (wide.T * wide + alpha * sp.eye(3)).inv() * wide.T
    assert theirs.applyfunc(lambda entry: sp.cancel(entry).subs(alpha, 0)) == wide.pinv()


@pytest.mark.parametrize("r", [0, 0.4, 1])
def test_eq_libraries_glmnet_and_its_table(problem, r):
    """Scale the targets and the strength as glmnet does, with the settings in the table."""
    features, targets = problem
    lam, s = 0.3, targets.std()
    g = r + (1 - r) * s
    theirs = s * rn.fit_elastic_net(features, targets / s, g * lam / s, r / g).coef
    assert_allclose(theirs, rn.fit_elastic_net(features, targets, lam, r).coef, atol=1e-7)


def test_eq_linear_algebra_square_and_eq_linear_algebra_gradient():
    A, w, t = (
        sp.Matrix(sp.MatrixSymbol(*shape)) for shape in [("A", 3, 2), ("w", 2, 1), ("t", 3, 1)]
    )
    assert sp.expand((A * w).dot(A * w) - (w.T * A.T * A * w)[0]) == 0
    gradient = sp.Matrix([(t - A * w).dot(t - A * w) / 2]).jacobian(w).T
    assert (gradient - A.T * (A * w - t)).expand().is_zero_matrix


def test_the_refreshers_least_squares_fit():
    best = ridge(X, y, 0)
    assert_allclose(X.T @ y, [6, 3])
    assert_allclose(best, [3, 0], atol=1e-12)
    assert_allclose(y - X @ best, [1, -1, 1])


def test_eq_linear_algebra_ridge():
    assert_allclose(np.linalg.eigvalsh(H), [1 / 3, 1])
    assert rn.condition_number(H) == pytest.approx(3)
    assert_allclose(ridge(X, y, 1 / 3), [15 / 8, 3 / 8])
    assert np.trace(X @ np.linalg.solve(X.T @ X + np.eye(2), X.T)) == pytest.approx(1.25)


def test_eq_linear_algebra_svd():
    s = np.array([3**0.5, 1])
    u = np.array([[1, 2, 1], [1, 0, -1]]) / np.sqrt([[6], [2]])
    v = np.array([[1, 1], [1, -1]]) / 2**0.5
    assert_allclose(u @ u.T, np.eye(2), atol=1e-12)
    assert_allclose(u.T * s @ v, X, atol=1e-12)
    assert_allclose(u @ y / s, [3 / 2**0.5] * 2)


def test_eq_linear_algebra_noise():
    """Average exactly, over every pattern of errors of size 2."""
    noise = 2.0 * np.array(np.meshgrid(*[[-1, 1]] * 3)).reshape(3, -1).T
    A = np.random.default_rng(0).normal(size=(3, 3))
    assert (noise @ y).var() == pytest.approx(4 * y @ y)
    assert np.mean([e @ A @ e for e in noise]) == pytest.approx(4 * np.trace(A))


def test_the_cheat_sheets_bias_and_variance_in_terms_of_filter_factors():
    h, lam, a, sigma, n = sp.symbols("h lam a sigma n", positive=True)
    f = h / (h + lam)
    assert sp.simplify(-(1 - f) * a + lam * a / (h + lam)) == 0
    assert sp.simplify(f**2 * sigma**2 / (n * h) - sigma**2 / n * h / (h + lam) ** 2) == 0


@pytest.mark.parametrize(("share", "converges"), [(0.99, True), (1.01, False)])
def test_the_cheat_sheets_largest_step(share, converges):
    lam, w = 0.5, np.zeros(2)
    step = share * 2 / (np.linalg.eigvalsh(H)[-1] + lam)
    for _ in range(1000):
        w = (1 - step * lam) * w - step / 3 * X.T @ (X @ w - y)
    assert np.allclose(w, ridge(X, y, lam)) == converges


def test_the_cheat_sheets_thresholds_for_the_elastic_net_and_the_group_lasso():
    def soft(z, a):
        return np.sign(z) * np.maximum(abs(z) - a, 0)

    h, best, lam, r = np.array([2, 0.5, 1, 1]), np.array([3, -2, 0.1, 0.4]), 0.5, 0.4
    features = np.diag(np.sqrt(4 * h))
    net = rn.fit_elastic_net(features, features @ best, lam, r, fit_intercept=False)
    assert_allclose(net.coef, soft(h * best, lam * r) / (h + lam * (1 - r)), atol=1e-9)

    groups = fit_group_lasso(2 * np.eye(4), 2 * best, lam, [0, 0, 1, 1], fit_intercept=False)
    before, after = (np.linalg.norm(w.reshape(2, 2), axis=1) for w in (best, groups.coef))
    assert_allclose(after, soft(before, lam * 2**0.5), atol=1e-6)
