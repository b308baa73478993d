"""From the bytes of a text file, a paste or a workbook to a grid of cells."""
