"""From the page's settings to the truth, the experiment and its sample."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from fitcore.simulation import Experiment, Sample, Truth, draw_sample, read_truth
from fitcore.text import FitError, tr
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.workspace.views.simulate import SimulateView


def current() -> SimulateView:
    return state.get().views.simulate


def change(label: str, **changes: Any) -> None:
    state.set_view(replace(current(), **changes), label)


def truth_of(view: SimulateView) -> Truth:
    return read_truth(view.formula, view.values, (view.low, view.high))


def experiment_of(view: SimulateView) -> Experiment:
    return Experiment(truth_of(view), view.low, view.high, view.points, view.noise, view.seed)


def experiment_key(view: SimulateView) -> tuple[object, ...]:
    return view.formula, view.values, view.low, view.high, view.points, view.noise, view.seed


def parameter_labels(truth: Truth) -> dict[str, str]:
    """A line's parameters are called slope and intercept, whatever their letters are."""
    labels = {name: name for name in truth.values}
    for name, part in truth.line_parts.items():
        slope, intercept = tr("Slope {name}", name=name), tr("Intercept {name}", name=name)
        labels[name] = slope if part == "slope" else intercept
    return labels


def sample_of(view: SimulateView) -> Sample:
    return memoize(("sample", *experiment_key(view)), lambda: draw_sample(experiment_of(view)))


def subtracts(view: SimulateView) -> bool:
    """Until the visitor chooses, only a fan of curves too narrow to see has the truth taken off."""
    if view.subtract is None and view.part == "repeats":
        with suppress(FitError):
            return sample_of(view).error_is_invisible
    return bool(view.subtract)
