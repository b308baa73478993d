"""The test between groups that have already been fitted."""

from collections.abc import Mapping
from typing import Any

from fitcore.fitting.group_tests import GroupTest
from fitcore.fitting.groups import fit_grouped, side_by_side
from fitcore.fitting.result import Fit
from fitcore.text import DataError, tr


def compare_groups(fits: Mapping[Any, Fit]) -> GroupTest:
    """Test one curve for all against these separate fits of one model.

    Parameters
    ----------
    fits
        A fit for each group, by its name.

    Returns
    -------
    GroupTest
        The same as `fit_groups(...).test`. Its `fits` are the given ones, fitted again where one
        had missed its best or had an origin of its own.

    Examples
    --------
    >>> import fitcore as fc
    >>> ys = {"a": [1, 2, 4], "b": [3, 5, 6]}
    >>> round(compare_groups({k: fc.fit("line", [1, 2, 3], y) for k, y in ys.items()}).p, 3)
    0.039
    """
    if len(fits) < 2:
        raise DataError(tr("There is only one group. It takes two to compare curves."))
    if len({(f.model.params, f.model.name, f.method, f.options.log_y) for f in fits.values()}) > 1:
        raise DataError(tr("The groups have different models or methods. Fit the same to each."))
    first = next(iter(fits.values()))
    if first.joint:
        return fit_grouped(first.model, {g: f.points for g, f in fits.items()}, first.options).test
    return side_by_side(fits).test
