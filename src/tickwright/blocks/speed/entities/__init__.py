"""Ticks that entities can skip or shorten. With `shortcuts=False` none of this runs.

| Module | Job |
| --- | --- |
| `manager` | Runs the entity phase, and wakes those near a block that changes. |
| `sleepers` | Keeps who is awake, drowsy, asleep or resting. |
| `sleeping`, `waking` | Put an entity to sleep, and wake whatever it moves near. |
| `resting_items` | Ages an item that lies still, without ticking it. |
| `minecarts` | Picks the quickest way to tick a cart: `straight_rails`, `cart_moves` or the rule. |
| `surroundings` | Finds, in one search, the entities that a cart could meet. |
| `standing` | Replays the move of a mob that gets nowhere. |
| `paths` | Replays a search for a path, while the blocks that it read are alike. |
| `sight` | Tries first the block that last hid one mob from another. |
| `points_of_interest` | Lists the beds and job sites around villagers. |

An entity's *slot* is its number in the entity index, and its *place* is its rank in the order of
the tick. Its *vicinity* is its entry in the block cache, of which `mask` reads one word.
"""
