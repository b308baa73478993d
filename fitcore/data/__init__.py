"""From a file or array-likes to checked points."""
