"""Notes, errors and rounding: what the library says, and how it writes numbers."""
