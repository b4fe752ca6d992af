"""Cross-validation and the conversions of λ, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import regnotes as rn
from regnotes.datasets import correlated_regression

DATA = correlated_regression(60, 8, nonzero=3)
X, y = DATA.X * np.geomspace(0.3, 3, 8) + 1, DATA.y
MODELS = {"ridge": Ridge, "lasso": Lasso, "elastic_net": ElasticNet, "logistic": LogisticRegression}


def peer(model, lam, n):
    if "alpha" in MODELS[model]().get_params():
        # From scikit-learn 1.10, logistic regression takes the alpha of Ridge.
        strength = {"alpha": rn.to_sklearn("ridge" if model == "logistic" else model, lam, n)}
    else:
        strength = {"C": rn.to_sklearn(model, lam, n)}
    return MODELS[model](**strength, tol=1e-12, max_iter=10_000)


@pytest.mark.parametrize("model", MODELS)
def test_converted_strength_gives_the_same_fit(model):
    target = y > 0 if model == "logistic" else y
    fit = getattr(rn, f"fit_{model}")(X, target, 0.1)
    assert_allclose(fit.coef, peer(model, 0.1, 60).fit(X, target).coef_.ravel(), atol=1e-6)
    for lam in (0, 0.1):
        assert rn.from_sklearn(model, rn.to_sklearn(model, lam, 60), 60) == pytest.approx(lam)


@pytest.mark.parametrize("model", MODELS)
def test_fold_errors_match_a_pipeline_that_scales_inside_the_folds(model):
    target, loss = (y > 0, "log_loss") if model == "logistic" else (y, "mean_squared_error")
    ours = rn.cross_validate(getattr(rn, f"{model}_path"), X, target, [0.1], standardize=True)
    pipeline = make_pipeline(StandardScaler(), peer(model, 0.1, 48))
    folds = PredefinedSplit(rn.assign_folds(60))
    theirs = -cross_val_score(pipeline, X, target, cv=folds, scoring=f"neg_{loss}")
    assert_allclose(ours.fold_errors[:, 0], theirs, rtol=1e-5)


def test_the_one_standard_error_rule():
    lams = np.random.default_rng(0).permutation(rn.lam_grid(X, y))
    cv = rn.cross_validate(rn.lasso_path, X, y, lams, folds=list("abcd") * 15)
    best = cv.fold_errors[:, lams == cv.best_lam]
    assert best.mean() == pytest.approx(cv.mean_errors.min())
    limit = best.mean() + best.std(ddof=1) / 2
    assert cv.best_lam < cv.one_se_lam
    assert cv.mean_errors[lams == cv.one_se_lam] <= limit
    assert (cv.mean_errors[lams > cv.one_se_lam] > limit).all()


def test_standardize_does_not_magnify_rounding_error():
    scaled = rn.standardize([[1000000.1, 0.1 + 0.2, 1], [1000000.1, 0.3, 3]])
    assert_allclose(scaled.X, [[0, 0, -1], [0, 0, 1]], atol=1e-15)


def test_simulated_data_have_the_stated_covariance_and_noise():
    data = correlated_regression(20_000, 4, correlation=-0.7, noise=0.5)
    assert_allclose(np.cov(data.X.T), data.covariance, atol=0.04)
    assert np.std(data.y - data.X @ data.coef) == pytest.approx(0.5, abs=0.01)
