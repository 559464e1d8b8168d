"""`Circuit`: a world with buses in and out, and how long the outputs take to follow the inputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from tickwright.blocks.analysis.bus import Bus, bit_of, signed_buses
from tickwright.blocks.analysis.naming.find_blocks import find_blocks, is_input, is_output
from tickwright.blocks.analysis.naming.notation import duration
from tickwright.blocks.analysis.play import REST_LIMIT
from tickwright.blocks.analysis.scenario import Source, as_scenario
from tickwright.errors import TickwrightError

MAX_UNNAMED = 16  # levers or lamps that are taken without being asked for


class Circuit:
    """A build with buses in and out, for `truth_table` and `run_steps`.

    The scenario's actions prepare it. With `ticks`, it is read then, at rest or not.

    A bus is a `Bus`, or text for `Bus.parse`. By default, they are the blocks that have signs.
    Raises `TickwrightError` if there are none, if two have one name, or if it does not rest.
    """

    def __init__(
        self,
        scenario: Source,
        inputs: Sequence[Bus | str] = (),
        outputs: Sequence[Bus | str] = (),
    ) -> None:
        scenario = as_scenario(scenario, "Circuit")
        self.play = play = replace(scenario, ticks=None).play()
        self.world = world = play.world
        self.must_rest = scenario.ticks is None
        self.limit = REST_LIMIT if scenario.ticks is None else scenario.ticks
        play.advance(play.last_tick - REST_LIMIT)

        def parsed(buses: Sequence[Bus | str]) -> list[Bus]:
            return [b if isinstance(b, Bus) else Bus.parse(b, world, play.place) for b in buses]

        self.inputs = parsed(inputs) or self._default("in", is_input, "lever")
        self.outputs = parsed(outputs) or self._default("out", is_output, "redstone_lamp")
        self.names = [bus.name for bus in self.inputs + self.outputs]
        for name in self.names:
            if self.names.count(name) > 1:
                raise TickwrightError(
                    f"two buses are called {name}: name them with --input and --output"
                )
        self.levers = [pos for bus in self.inputs for pos in bus.positions]
        if len(set(self.levers)) < len(self.levers):
            raise TickwrightError("two inputs have the same lever")
        self._highest_first = [pos for bus in self.outputs for pos in bus.positions][::-1]
        self._digit = _Digits().__getitem__
        self.wait()

    def read(self) -> int:
        """Every output bit, with the first bus lowest."""
        return int("".join(map(self._digit, map(self.world.get, self._highest_first))), 2)

    def wait(self, known: int = 0, ticks: int | None = None) -> int:
        """Lets it settle, or run for `ticks`. Returns the ticks until the outputs last changed.

        The first `known` ticks go at full speed, so the answer is never less than that.

        Raises `TickwrightError` if it has to come to rest and does not.
        """
        world, start = self.world, self.world.tick
        if ticks is None and world.settle(known):
            return known
        end = start + (self.limit if ticks is None else ticks)
        shown, delay = self.read(), known
        while world.tick < end and not world.at_rest:
            world.step()
            if (now := self.read()) != shown:
                shown, delay = now, world.tick - start
        if ticks is not None:
            world.step(end - world.tick)
        elif self.must_rest and not world.at_rest:
            inputs = " ".join(f"{bus.name}={bus.read(world)}" for bus in self.inputs)
            raise TickwrightError(
                f"with {inputs} it does not rest within {duration(self.limit)}; "
                "give --ticks to read the outputs after that many"
            )
        return delay

    def _default(self, name: str, wanted: Callable[[str], bool], kind: str) -> list[Bus]:
        if signed := signed_buses(self.world, wanted):
            return signed
        found = find_blocks(self.play.build(), kind.__eq__)
        if not 0 < len(found) <= MAX_UNNAMED:
            raise TickwrightError(
                f"no signs name the {name}puts: give --{name}put NAME=X,Y,Z..X,Y,Z for each bus"
            )
        return [
            Bus(name if len(found) == 1 else f"{name}{number}", (self.play.place(block.pos),))
            for number, block in enumerate(found)
        ]


def as_circuit(circuit: Circuit | Source) -> Circuit:
    return circuit if isinstance(circuit, Circuit) else Circuit(circuit)


def fields(buses: Sequence[Bus]) -> list[tuple[int, int]]:
    """For each bus, the shift and the mask that take its value out of all their bits."""
    shift, found = 0, []
    for bus in buses:
        found.append((shift, (1 << len(bus)) - 1))
        shift += len(bus)
    return found


class _Digits(dict[str, str]):
    """The binary digit for each state. A block that a piston has taken away is off."""

    def __missing__(self, state: str) -> str:
        return self.setdefault(state, "1" if bit_of(state) else "0")
