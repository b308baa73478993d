"""Squares: move a line through the points, and watch the squares of its residuals."""

from pages.ui.squares.board import show_board

show_board()
