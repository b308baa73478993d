"""Where a grid holds its data and its names, and which rows are something else."""
