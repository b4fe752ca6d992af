"""
A network learns the curve first and the noise afterwards
=========================================================

A network with two hidden layers of 24 units fits 20 noisy points of a sine wave, with no penalty.
Each of eight seeds has its own noise, validation set and starting weights.
"""

import numpy as np

from regnotes.figures import (
    Axis,
    Line,
    Panel,
    Points,
    Rule,
    Scene,
    Slider,
    explorable,
    log_steps,
)
from regnotes.methods.network import init_network
from regnotes.methods.optimizers import adam
from regnotes.methods.stopping import stop_with_patience
from regnotes.methods.training import train

seeds, sigma, rng = 8, 0.4, np.random.default_rng(0)
x, x_val = np.linspace(-3, 3, 20)[:, None], rng.uniform(-3, 3, (seeds, 50, 1))
y = np.sin(2 * x) + rng.normal(0, sigma, (seeds, 20, 1))
y_val = np.sin(2 * x_val) + rng.normal(0, sigma, x_val.shape)

start = init_network((1, 24, 24, 1), seeds, bias_scale=0.5, dtype=np.float32)
shown = np.array(log_steps(20, 5000), dtype=int)
run = train(start, x, y, steps=5000, step_size=0.003, optimizer=adam, record=shown)

# %%
# We know the truth, so we can compute the loss to be expected on new data: the loss against the
# true curve, plus :math:`\sigma^2/2` for the noise.

grid = np.linspace(-3, 3, 101)[:, None]
truth = np.sin(2 * grid)
networks = run.snapshots
fits = networks.predict(grid)[..., 0]
training, new = networks.loss(x, y), networks.loss(grid, truth) + sigma**2 / 2


def scene(step):
    k = shown.tolist().index(step)
    return Scene(
        Panel(
            Line(grid[:, 0], truth[:, 0], role="truth", key="truth"),
            Line(grid[:, 0], fits[k, 0], role="third", key="network"),
            Points(x, y[0]),
            x=Axis("x", -3.1, 3.1),
            y=Axis("y", -2.2, 2.2),
            title="One seed",
        ),
        Panel(
            Rule(x=step),
            Line(shown, training.T, role="train", width=1, opacity=0.3),
            Line(shown, new.T, role="test", width=1, opacity=0.3),
            Line(shown, training[:, 0], role="train", dash="dashed", key="training"),
            Line(shown, new[:, 0], role="test", key="new data"),
            Points(shown[new.argmin(axis=0)], new.min(axis=0), role="accent", size=6),
            x=Axis("step", 18, 5500, log=True),
            y=Axis("loss", 0, 0.3, ticks=[0, 0.1, 0.2, 0.3]),
            title="Eight seeds",
        ),
        readouts={"training loss": f"{training[k, 0]:.3f}", "on new data": f"{new[k, 0]:.3f}"},
    )


explorable(
    "network-over-steps",
    scene,
    step=Slider("step", shown, start=500),
    printed=[{"step": 500}, {"step": 5000}],
    alt="Left: the network's curve follows the sine wave at first, and later every noisy point. "
    "Right: the training loss falls to zero while the loss on new data falls and then rises.",
).show()

# %%
# In practice only a validation set can say when to stop. We double the noise, so that overfitting
# comes sooner, and train again on random batches of four examples, which make the curves as bumpy
# as real ones. We check every ten steps, replay the patience rule on each seed's curve, and score
# the weights that it keeps.

noisier, noisier_val = 2 * y - np.sin(2 * x), 2 * y_val - np.sin(2 * x_val)
checks = np.arange(10, 2001, 10)
options = {"step_size": 0.003, "optimizer": adam, "batch_size": 4}
checked = train(start, x, noisier, steps=2000, record=checks, **options).snapshots
validation = checked.loss(x_val, noisier_val)
patiences = [1, 2, 3, 5, 10, 20, 50]
best, last = np.array([[stop_with_patience(v, k) for v in validation.T] for k in patiences]).T
kept = checked[best, np.c_[:seeds]].loss(grid, truth) + (2 * sigma) ** 2 / 2
unstopped = checked[-1].loss(grid, truth) + (2 * sigma) ** 2 / 2
worst = unstopped.argmax()  # the seed that overfits most


def replay(patience):
    k = patiences.index(patience)
    curve, low, end = validation[:, worst], best[worst, k], last[worst, k]
    return Scene(
        Panel(
            Line(checks, curve, role="context", key="never seen"),
            Line(checks[: end + 1], curve[: end + 1], role="test", key="seen"),
            Rule(
                x=checks[end],
                role="ink",
                dash="dotted",
                width=1.2,
                label="stop",
                at=0.95,
                side="right",
            ),
            Points(checks[low], curve[low], role="accent", label="keep", side="below left"),
            x=Axis("step", 9, 2000, log=True),
            y=Axis("validation loss", 0.38, 0.8),
            title="One seed",
        ),
        Panel(
            Line(patiences, kept, role="test", width=1, opacity=0.25),
            Line(patiences, kept.mean(axis=0), role="test", width=2.8),
            Rule(
                y=unstopped.mean(),
                role="plain",
                dash="dashed",
                width=1.4,
                label="no stopping",
                at=0.7,
            ),
            Points(patience, kept[:, k].mean(), role="accent"),
            x=Axis("patience", 0.8, 60, log=True, ticks=[1, 2, 5, 10, 20, 50]),
            y=Axis("loss on new data", 0.35, 0.65, ticks=[0.4, 0.5, 0.6]),
            title="Eight seeds",
        ),
        readouts={
            "mean loss on new data": f"{kept[:, k].mean():.3f}",
            "mean steps taken": f"{checks[last[:, k]].mean():.0f}",
        },
    )


explorable(
    "patience",
    replay,
    patience=Slider("patience, in checks", patiences, start=10),
    printed=[{"patience": 1}, {"patience": 10}],
    alt="Left: a bumpy validation curve that falls and then rises, with the step at which "
    "training stops and the earlier one whose weights are kept. Right: the loss of the kept "
    "weights falls with patience, and levels off well below the loss with no stopping.",
).show()

# %%
# An impatient rule takes an early pause for the end. Beyond a point, more patience costs more steps
# and changes little else.
