"""The linear solve, the search for starts and the nonlinear polish. Call them quietly."""
