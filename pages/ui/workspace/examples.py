"""An example as a workspace, with its headings in the visitor's language."""

from collections.abc import Mapping

from fitcore.examples import EXAMPLES, load_example, translated_words
from fitcore.lab import Uncertainty, respelled
from fitcore.text import FitError, tr
from pages.ui.workspace.record import Axes, Columns, Data, ModelSpec, Workspace

FIRST_EXAMPLE = "ten-points"
OPENING_MODELS = 3


def example_workspace(name: str, wording: Mapping[str, str] | None = None) -> Workspace:
    """An example, with its columns and the first of its models.

    `wording` gives what to show for the English headings and labels. Saved work names its columns
    in those words, so it brings its own.
    """
    if name not in EXAMPLES:
        raise FitError(
            tr("There is no example named '{name}'. Pick one from the list.", name=name[:60])
        )
    example, data = EXAMPLES[name], _data(name, wording)

    def shown(column: str | None) -> str | None:
        return column and data.wording.get(column, column)

    x, y, group = shown(example.x), shown(example.y), shown(example.group)
    given = ((y, example.sigma), (x, example.sigma_x))
    rules = tuple(Uncertainty("sigma", shown(column), of=of) for of, column in given if column)
    predictors = tuple(data.wording.get(column, column) for column in example.predictors)
    first, *others = example_models(data)[:OPENING_MODELS]
    models = ModelSpec(first, shared=example.shared), *map(ModelSpec, others)
    # Parameters are shared only in the first model, so the ranking would not be a fair one.
    picked = first if example.shared else None
    replicated = group and data.frame.duplicated([group, x]).any()
    axes = Axes(example.log_x, means="sem" if replicated and example.log_x else "none")
    columns = Columns(x, y, predictors, rules, group)
    return Workspace(data, columns, picked=picked, axes=axes).with_models(models)


def example_models(data: Data) -> tuple[str, ...]:
    """The models that are suggested for these data, if they began as an example."""
    if (example := EXAMPLES.get(data.origin)) is None:
        return ()
    english = [example.x, *example.predictors]
    shown = [data.wording.get(column, column) for column in english]
    # Only a formula in several predictors calls them by name.
    named = example.predictors
    return tuple(respelled(text, english, shown) if named else text for text in example.models)


def _data(name: str, wording: Mapping[str, str] | None) -> Data:
    table = load_example(name)
    frame = table.frame
    labels = [str(column) for column in frame if frame[column].dtype.kind == "O"]
    wording = translated_words() if wording is None else wording
    present = [*frame.columns, *frame[labels].to_numpy().ravel()]
    own = {word: wording[word] for word in present if wording.get(word, word) != word}
    if own:
        frame = frame.replace(dict.fromkeys(labels, own)).rename(columns=own)
    if not frame.columns.is_unique or not all(frame.columns):
        raise FitError(tr("Each column of the example needs a name of its own."))
    return Data(frame, EXAMPLES[name].title, name, table.notes, name, wording=own)
