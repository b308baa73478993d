"""One visitor's state: the workspace, its history, and the points and fits made from it."""
