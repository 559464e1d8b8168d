"""Imports every public name of the workbench. The package does so when first asked for one."""

from tickwright.blocks.analysis.bench import Bench
from tickwright.blocks.analysis.breakpoints import (
    Becomes,
    Breakpoint,
    Changes,
    Reads,
    Stop,
    Updated,
)
from tickwright.blocks.analysis.bus import Bus
from tickwright.blocks.analysis.causes.hindrances import Hindrance
from tickwright.blocks.analysis.checks.warnings import BuildWarning
from tickwright.blocks.analysis.chunk_map import ChunkMap
from tickwright.blocks.analysis.circuit import Circuit
from tickwright.blocks.analysis.contents.ports import Port
from tickwright.blocks.analysis.diff import Differences, differences
from tickwright.blocks.analysis.info import Info, describe
from tickwright.blocks.analysis.journeys import Journey, Journeys, follow_item
from tickwright.blocks.analysis.measuring.period import Period
from tickwright.blocks.analysis.notes import Note, notes_played, write_midi
from tickwright.blocks.analysis.opening import open_build
from tickwright.blocks.analysis.optimise import Optimised, optimise
from tickwright.blocks.analysis.optimising.keep_door import KeepDoor
from tickwright.blocks.analysis.optimising.keep_rate import KeepRate
from tickwright.blocks.analysis.optimising.keep_table import KeepTable
from tickwright.blocks.analysis.orientation import Sweep, sweep_orientations
from tickwright.blocks.analysis.outcome import Outcome, outcome
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.rates import Rates, measure
from tickwright.blocks.analysis.scenario import Action, Scenario
from tickwright.blocks.analysis.screen import Screen
from tickwright.blocks.analysis.steps import run_steps
from tickwright.blocks.analysis.table import Table, truth_table
from tickwright.blocks.analysis.timing import ClickTiming, DoorTiming, SingleRun, timing
from tickwright.blocks.analysis.trace import Entries, Trace
from tickwright.blocks.analysis.tracing.entries import Entry
from tickwright.blocks.analysis.why import Explanation, Precedence

__all__ = [
    "Action",
    "Becomes",
    "Bench",
    "Breakpoint",
    "BuildWarning",
    "Bus",
    "Changes",
    "ChunkMap",
    "Circuit",
    "ClickTiming",
    "Differences",
    "DoorTiming",
    "Entries",
    "Entry",
    "Explanation",
    "Hindrance",
    "Info",
    "Journey",
    "Journeys",
    "KeepDoor",
    "KeepRate",
    "KeepTable",
    "Note",
    "Optimised",
    "Outcome",
    "Period",
    "Play",
    "Port",
    "Precedence",
    "Rates",
    "Reads",
    "Scenario",
    "Screen",
    "SingleRun",
    "Stop",
    "Sweep",
    "Table",
    "Trace",
    "Updated",
    "describe",
    "differences",
    "follow_item",
    "measure",
    "notes_played",
    "open_build",
    "optimise",
    "outcome",
    "run_steps",
    "sweep_orientations",
    "timing",
    "truth_table",
    "write_midi",
]
