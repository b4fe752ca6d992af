"""
The lasso tosses a coin between twins, and the elastic net shares
=================================================================

Two strongly correlated features each have a true weight of 1. We draw 40 samples of 50 examples,
and plot the pair of weights that each sample gives.
"""

import numpy as np

import regnotes as rn
from regnotes.datasets import correlated_regression
from regnotes.figures import Axis, Choice, Panel, Points, Rule, Scene, Slider, explorable

LAM, SAMPLES = 0.3, 40


def sample(correlation, seed):
    # With no true weights, the generator's targets are pure noise.
    data = correlated_regression(50, 2, correlation=correlation, nonzero=0, noise=2, seed=seed)
    return rn.standardize(data.X).X, data.X.sum(axis=1) + data.y


correlations = [0.5, 0.9, 0.99]
samples = {rho: [sample(rho, seed) for seed in range(SAMPLES)] for rho in correlations}
shares = [0, 0.25, 0.5, 0.75, 0.9, 0.97, 1]
weights = {
    (rho, r): np.array([rn.fit_elastic_net(X, y, LAM, r).coef for X, y in samples[rho]])
    for rho in correlations
    for r in shares
}


def panel(name, w, role):
    return Panel(
        Rule(x=0),
        Rule(y=0),
        Points(*w.T, role=role, opacity=0.7),
        Points(1, 1, role="truth", shape="x", key="true weights"),
        x=Axis("w₁", -0.3, 2.7),
        y=Axis("w₂", -0.3, 2.7),
        equal=True,
        title=f"{name}: {np.mean(~w.all(axis=1)):.0%} drop a twin",
    )


def scene(correlation, r):
    lasso, net = weights[correlation, 1], weights[correlation, r]
    return Scene(
        panel("Lasso", lasso, "lasso"),
        panel("Elastic net", net, "third"),
        readouts={
            "spread of w₁ − w₂, lasso": f"{np.diff(lasso).std():.2f}",
            "spread of w₁ − w₂, elastic net": f"{np.diff(net).std():.2f}",
        },
    )


explorable(
    "twin-features",
    scene,
    r=Slider("share of L1 penalty r", shares, start=0.5),
    correlation=Choice("correlation", correlations, start=0.99),
    printed=[{"r": 0.5}],
    alt="Two scatter plots of fitted weights. The lasso's are strung along a falling diagonal, "
    "with most at its ends on the axes. The elastic net's form one cluster near the truth.",
).show()

# %%
# Both methods are about equally sure of the sum of the weights. They differ over its split.
