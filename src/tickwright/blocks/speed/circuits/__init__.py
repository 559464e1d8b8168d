"""Compiled logic: a source is linked straight to its readers, and the dust between is skipped.

Diodes, torches, lamps, switches, hoppers and trapdoors are *nodes*. Dust that shares a source, with
its sources, is a *group*. While a part is *compiled* its true state is here and the grid's copy may
be stale. A part that anything else could read is *interpreted*: it stays on the ordinary rules.

Compiling is five passes: `find_nodes`, `wiring`, `boundary`, `linker` and `coalescing`.
`compile_policy` says when, and `handover` moves state to and from the grid. `runner` runs the
queue, `node_ticks` runs each node, and `propagator` tells its readers. Where their order can
matter, `update_order` supplies the game's, from a `cascade` of the dust.

Read `nodes` first: it has the layout of a node, and the flags that the rest test. Their words are:

| Word | Meaning |
| --- | --- |
| head | A node's first word, with its kind, its output and its flags. |
| source, reader, link | A node whose output matters, one that it feeds, and the way between them. |
| in step | Said of a node whose output is what its inputs call for. |
| digital | Said of a source whose readers care only whether it is on. |
| bus, rival | Dust on which the order of updates varies, and another source that reaches it. |
| script | The order in which one change of one source updates its readers. |
| watcher | A node that may act on an update which brings it no change, as a lamp going out does. |
| follower | A hopper, a trapdoor or the like, which obeys its input at once and on the grid. |
| twins | Nodes that always act together, so that one of them, the leader, runs for all. |
"""
