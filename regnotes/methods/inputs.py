"""Turn what users pass into float arrays, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

# Squares of products of larger numbers overflow.
LARGEST = 1e60


def as_numbers(values: ArrayLike, name: str) -> Array:
    """Return finite float64 values. They may be the caller's own array: never write to it."""
    try:
        if np.ma.is_masked(values):
            raise ValueError("some entries are masked")
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise ValueError(f"found values of type {array.dtype}")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a dense array of real numbers with rows of equal length ({error}). "
            "Encode text as numbers, fill in missing values, and call .toarray() on sparse data."
        ) from None
    # The sum of squares clears nearly every array in one quick pass. Both tests fail on NaN.
    if not (np.vdot(array, array) <= LARGEST or np.abs(array).max() <= LARGEST):
        index = np.argwhere(~(np.abs(array) <= LARGEST))[0].tolist()
        value, place = array[tuple(index)], f"{name}{index or ''}"
        if np.isnan(value):
            raise ValueError(f"{place} is NaN. Drop or fill in the missing values.")
        size = "infinite" if np.isinf(value) else f"{value:g}, beyond ±{LARGEST:g}"
        raise ValueError(f"{place} is {size}. Remove that value, or rescale.")
    return array


def as_features(X: ArrayLike, columns: int | None = None) -> Array:
    """Return X as a matrix with one row per example, and so many columns if that is given."""
    X = as_numbers(X, "X")
    if X.shape[:1] == (0,):
        raise ValueError("X has no rows. Pass at least one example.")
    if X.ndim != 2:
        raise ValueError(
            f"X must have one row per example and one column per feature, but has shape {X.shape}. "
            "Use np.reshape(X, (-1, 1)) for one feature, or [x] for one example."
        )
    if X.shape[1] == 0:
        raise ValueError("X has no columns. Pass at least one feature.")
    if columns not in (None, X.shape[1]):
        raise ValueError(
            f"X has {X.shape[1]} columns but the fit was made with {columns}. "
            "Pass the same features in the same order."
        )
    return X


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return X as a matrix and y as a vector with one target per row."""
    X, y = as_features(X), as_numbers(y, "y")
    if y.ndim == 0 or y.shape[1:] not in ((), (1,)):
        raise ValueError(
            f"y must be a vector or one column, but has shape {y.shape}. Fit one target at a time."
        )
    if len(y) != len(X):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)}. Pass one target per row of X.")
    return X, y.ravel()


def as_labelled_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return X as a matrix and y as a vector of zeros and ones."""
    X, y = as_data(X, y)
    others = y[(y != 0) & (y != 1)]
    if others.size:
        raise ValueError(
            f"Labels must be 0 and 1, or booleans, but y holds {others[0]:g}. "
            "Pass y == label, with the label of the class to predict."
        )
    return X, y


def as_lams(lams: ArrayLike, name: str = "lams") -> Array:
    """Return penalty strengths as a new vector."""
    lams = np.array(as_numbers(lams, name), ndmin=1)
    if lams.ndim != 1 or lams.size == 0:
        raise ValueError(f"{name} has shape {lams.shape}. Pass a flat list of one or more values.")
    if lams.min() < 0:
        raise ValueError(f"{name} must not be negative, but got {lams.min():g}. Use 0 or more.")
    return lams


def as_lam(lam: ArrayLike, name: str = "lam") -> float:
    """Return one penalty strength."""
    if isinstance(lam, int | float) and 0 <= lam <= LARGEST:
        return float(lam)
    if np.ndim(lam) != 0:
        raise ValueError(f"{name} must be one number. For several, use a function ending in _path.")
    return as_lams(lam, name).item()


def as_positive(value: float, name: str) -> float:
    """Return one number above zero."""
    number = as_numbers(value, name)
    if number.ndim or number <= 0:
        raise ValueError(f"{name} is {value}. Use one number above zero.")
    return float(number)


def as_l1_ratio(l1_ratio: float) -> float:
    """Return the elastic net's share of L1 penalty."""
    ratio = as_numbers(l1_ratio, "l1_ratio")
    if ratio.ndim or not 0 <= ratio <= 1:
        raise ValueError(f"l1_ratio is {l1_ratio}. Use one number from 0 (ridge) to 1 (lasso).")
    return float(ratio)


def as_count(count: int, name: str, least: int) -> int:
    """Return a whole number that is not below `least`."""
    if not isinstance(count, int | np.integer) or count < least:
        raise ValueError(f"{name} is {count!r}. Use a whole number, {least} or more.")
    return int(count)
