"""Memoised actions: a machine's blocks do the same few things again and again.

An *action* is one tile tick, block event, landing or switching, with all the updates that it sets
off. The first time, the ordinary rules run it while the level logs what they read and do. `outcome`
boils that log down to *guards*, which are all that was read, and *effects*. When the block next
acts, `action_memo` tests the guards, and if they hold it applies the effects in place of the rules.

That is sound only for rules that depend on nothing but what the log has. `pure_blocks` lists them,
and an action that reaches any other is not remembered.
"""
