"""
The lasso drops features one by one, and ridge keeps them all
=============================================================

Ten standardized measurements of 442 patients predict the progress of their diabetes. We follow all
ten weights as the penalty grows.
"""

import numpy as np

import regnotes as rn
from regnotes.datasets import diabetes
from regnotes.figures import Axis, Line, Panel, Points, Rule, Scene, Slider, explorable, log_steps

data = diabetes()
X, y, names = rn.standardize(data.X).X, data.y, np.array(data.names)

lams = log_steps(0.01, 100)
knots = rn.lasso_knots(X, y).lams[:-1]
fine = np.union1d(np.geomspace(0.01, 100, 61), knots)
methods = {"ridge": rn.ridge_path, "lasso": rn.lasso_path}
curves = {role: path(X, y, fine).coefs.T for role, path in methods.items()}
weights = {role: path(X, y, lams).coefs for role, path in methods.items()}
lam_axis = Axis("λ", 0.008, 125, log=True)

# %%
# A hollow marker stands for the weights that are exactly zero.


def panel(role, lam):
    w = weights[role][lams.index(lam)]
    named = {"s5": ("above right", 0.05), "bmi": ("above", 0.45), "s1": ("below right", 0.04)}
    return Panel(
        Rule(x=lam),
        Line(fine, curves[role][~np.isin(names, list(named))], role=role, width=1.2, opacity=0.55),
        *(
            Line(fine, curves[role][data.names.index(name)], role=role, label=name, side=s, at=at)
            for name, (s, at) in named.items()
        ),
        Points(np.full(np.count_nonzero(w), lam), w[w != 0], role=role, size=8),
        None if w.all() else Points(lam, 0, role="ink", hollow=True, size=9),
        x=lam_axis,
        y=Axis("weight", -40, 44),
        title=role.capitalize(),
    )


# %%
# A small weight and a zero look alike on those curves. So under them we draw a bar for each
# feature, over the strengths at which it is in use, with the lasso's last survivor on top.

order = np.argsort([fine[curve != 0].max() for curve in curves["lasso"]])


def bars(role, lam):
    nonzero = curves[role][order] != 0
    in_use = np.pad(nonzero[:, :-1] | nonzero[:, 1:], [(0, 0), (1, 1)])
    rows, ends = np.nonzero(np.diff(in_use))
    count = np.count_nonzero(weights[role][lams.index(lam)])
    return Panel(
        Line(fine[ends].reshape(-1, 2), rows.reshape(-1, 2) + 1, role=role, width=4),
        Rule(x=lam, role="ink", width=1),
        x=lam_axis,
        y=Axis("feature", 0.3, 10.7, ticks=dict(enumerate(names[order].tolist(), 1))),
        aspect=0.68,
        title=f"{role.capitalize()}: {count} of 10 in use",
    )


def scene(lam):
    ridge, lasso = (weights[role][lams.index(lam)] for role in methods)
    return Scene(
        panel("ridge", lam),
        panel("lasso", lam),
        bars("ridge", lam),
        bars("lasso", lam),
        readouts={
            "ridge's smallest |w|": f"{abs(ridge).min():.2g}",
            "the lasso's smallest |w|": f"{abs(lasso).min():.2g}",
        },
    )


explorable(
    "ridge-and-lasso-paths",
    scene,
    lam=Slider("strength λ", lams, start=10),
    printed=[{"lam": 10}],
    alt="Ten weights against λ on a logarithmic axis. The ridge weights fade toward zero "
    "together, and the lasso weights reach zero one after another. Bars show where each feature is "
    "in use: ridge's all run the full width, and the lasso's end in a staircase, bmi last.",
).show()

# %%
# At the right-hand edge both models predict little more than the mean. But ridge still uses all ten
# measurements to do it, while the lasso has dropped its last one.
