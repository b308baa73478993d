"""The copy of the workspace that stays in the visitor's own tab."""


def keep_copy() -> None:
    """Bring the tab's copy up to date."""
