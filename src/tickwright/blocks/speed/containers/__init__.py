"""Containers that sleep through the ticks in which they would do nothing.

Each is a subclass of a block entity in `rules/containers`, and `speed/catalogue.py` puts it in that
one's place. After a tick, `next_work` says when it must tick again. If its timers run meanwhile,
`count_slept_ticks` makes them up. Its other methods wake it early, when something changes.
"""
