"""What pages' settings share: a limit on text, and marks that say what Undo and new data do."""

from dataclasses import Field, fields, replace
from typing import Annotated, Any, TypeVar

from msgspec import Meta

# Where the visitor is, such as the open tab. Moving is no step, and Undo does not move them.
NAVIGATION = {"navigation": True}
# It belongs to the columns that it was set for, so other data start without it.
OF_DATA = {"of data": True}

Text = Annotated[str, Meta(max_length=2000)]
T = TypeVar("T")


def with_marked(views: T, source: T, mark: dict[str, bool]) -> T:
    """Every page's settings, with the fields that have this mark taken from `source`."""

    def merged(page: Field[Any]) -> Any:
        own, other = getattr(views, page.name), getattr(source, page.name)
        marked = (field.name for field in fields(own) if field.metadata == mark)
        return replace(own, **{name: getattr(other, name) for name in marked})

    record: Any = views
    whole: T = replace(record, **{page.name: merged(page) for page in fields(record)})
    return whole
