"""One thin reader for each format. `files.read_tables` picks among them.

They share one grammar for roll keys (`keys`), one for dice (`dice`), and one step that unfolds a
grid of cells into tables (`grid`). What a file does not prove, they ask.
"""
