"""The Squares page: what it keeps, what it sends to the board, and what it hears back."""
