"""An example as a workspace."""

from fitcore import FitError
from fitcore.examples import EXAMPLES, load_example
from fitcore.lab import Uncertainty
from pages.ui.workspace.record import Axes, Columns, Data, ModelSpec, Workspace

FIRST_EXAMPLE = "ten-points"
OPENING_MODELS = 3


def example_workspace(name: str) -> Workspace:
    """An example, with its columns and the first of its models."""
    if name not in EXAMPLES:
        raise FitError(f"There is no example named '{name[:60]}'. Pick one from the list.")
    example, table = EXAMPLES[name], load_example(name)
    data = Data(table.frame, example.title, name, tuple(table.notes), name)
    given = ((example.y, example.sigma), (example.x, example.sigma_x))
    rules = tuple(Uncertainty("sigma", column, of=name) for name, column in given if column)
    columns = Columns(example.x, example.y, example.predictors, rules, example.group)
    first, *others = example.models[:OPENING_MODELS]
    models = ModelSpec(first, shared=example.shared), *map(ModelSpec, others)
    # Parameters are shared only in the first model, so the ranking would not be a fair one.
    picked = first if example.shared else None
    replicated = example.group and table.frame.duplicated([example.group, example.x]).any()
    axes = Axes(example.log_x, means="sem" if replicated and example.log_x else "none")
    return Workspace(data, columns, picked=picked, axes=axes).with_models(models)
