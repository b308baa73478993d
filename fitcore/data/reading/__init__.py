"""From a file or a paste to a `Table`. `read.py` is the way in.

1. `formats/` splits the source into a `Grid` of cell texts.
2. `values/cells.py` classifies each cell: empty, text, a number, a date and so on.
3. `layout/` finds the block of data and its names, among titles, totals and footers.
4. `values/columns.py` converts each column of that block.

`assembly.py` runs steps 2 to 4. Each step adds a `Note` for whatever it skips or assumes.
"""
