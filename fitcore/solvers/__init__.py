"""Least squares: the linear solve, the search for starts and the polish.

`solve.py` is the way in, and docs/search.md describes the methods. The solvers rely on inf and NaN
to mark what is undefined, so call them under `fitcore.arrays.quiet`.
"""
