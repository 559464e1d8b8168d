"""Compiled logic: a source is linked straight to its readers, and the dust between is skipped.

Diodes, torches, lamps, switches, hoppers and trapdoors are *nodes*. Dust that shares a source, with
its sources, is a *group*. While a part is *compiled* its true state is here and the grid's copy may
be stale. A part that anything else could read is *interpreted*: it stays on the ordinary rules.

Compiling is five passes: `find_nodes`, `wiring`, `boundary`, `linker` and `coalescing`.
`compile_policy` says when, and `handover` moves state to and from the grid. `runner` runs the
queue, `node_ticks` runs each node, and `propagator` tells its readers. Where their order can
matter, `update_order` supplies the game's, from a `cascade` of the dust.
"""
