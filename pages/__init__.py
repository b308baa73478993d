"""One short script a page: gather input, call fitcore, draw."""
