"""The errors that bad input raises. Each message gives the fact, the place and the next step."""


class FitError(ValueError):
    """Base of every error that bad input raises."""


class FormulaError(FitError):
    """A formula cannot be understood. `position` indexes the character at fault, if one is."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class DataError(FitError):
    """The points cannot be fitted. `rows` holds the positions at fault, counted from 0."""

    def __init__(self, message: str, rows: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.rows = rows


class ReadError(FitError):
    """A file or a pasted text is not a table, or is past a limit."""
