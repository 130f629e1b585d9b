"""One thin reader for each format. `files.read_tables` picks among them.

Each only finds what is written, as a `Draft`: lists through `lists`, and cells through `grid`.
Drafts are then checked (`leftovers`), weighed (`rolls`) and named (`finishing`) in one way.
"""
