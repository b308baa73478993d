"""Models, the options of a fit, and the fit itself."""

from fitcore.fitting.catalogue import CATALOGUE, MENU, Entry, Family, find_models, lookup
from fitcore.fitting.contrasts import Contrast
from fitcore.fitting.distributions import critical_value
from fitcore.fitting.estimation import fit, fit_points
from fitcore.fitting.group_tests import GroupTest
from fitcore.fitting.groups import Groups, fit_grouped, fit_groups
from fitcore.fitting.losses import LOSSES
from fitcore.fitting.model import Model, VariableError, find_column, make_model
from fitcore.fitting.options import FitOptions, read_options
from fitcore.fitting.poles import find_poles
from fitcore.fitting.result import Fit, Interval, Profile
from fitcore.fitting.scatter import SCATTERS

__all__ = [
    "CATALOGUE",
    "LOSSES",
    "MENU",
    "SCATTERS",
    "Contrast",
    "Entry",
    "Family",
    "Fit",
    "FitOptions",
    "GroupTest",
    "Groups",
    "Interval",
    "Model",
    "Profile",
    "VariableError",
    "critical_value",
    "find_column",
    "find_models",
    "find_poles",
    "fit",
    "fit_grouped",
    "fit_groups",
    "fit_points",
    "lookup",
    "make_model",
    "read_options",
]
