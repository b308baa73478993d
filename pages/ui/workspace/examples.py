"""An example as a workspace."""

from fitcore import FitError
from fitcore.examples import EXAMPLES, load_example
from fitcore.lab import Uncertainty
from pages.ui.workspace.record import Columns, Data, ModelSpec, Workspace

FIRST_EXAMPLE = "ten-points"
OPENING_MODELS = 3


def example_workspace(name: str) -> Workspace:
    """An example, with its columns and the first of its models."""
    if name not in EXAMPLES:
        raise FitError(f"There is no example named '{name[:60]}'. Pick one from the list.")
    example, table = EXAMPLES[name], load_example(name)
    data = Data(table.frame, example.title, name, tuple(table.notes), name)
    rules = (Uncertainty("sigma", example.sigma, of=example.y),) if example.sigma else ()
    columns = Columns(example.x, example.y, example.predictors, rules, example.group)
    return Workspace(data, columns).with_models(map(ModelSpec, example.models[:OPENING_MODELS]))
