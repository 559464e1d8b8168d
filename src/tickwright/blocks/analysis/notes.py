"""The tune that a build's note blocks play, as a list or as a MIDI file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tickwright.blocks.analysis.naming.notation import TICKS_A_SECOND
from tickwright.blocks.analysis.naming.pitches import INSTRUMENTS, midi_key, pitch_name
from tickwright.blocks.analysis.play import Play
from tickwright.blocks.analysis.scenario import Source, as_scenario
from tickwright.blocks.analysis.trace import Entries, Filter, Trace
from tickwright.blocks.build import Pos
from tickwright.blocks.registry import parse_state
from tickwright.engine.extras import require
from tickwright.engine.file_types import starting_with
from tickwright.engine.files import PathLike, as_path, check_replaceable, replacing
from tickwright.errors import FileError

MIDI = starting_with("a MIDI file", rb"MThd")
DRUM_CHANNEL = 9
NOTE_TICKS = 4  # how long a note is held, unless it is played again sooner
VELOCITY = 96


class Note(NamedTuple):
    """One sound of a note block."""

    tick: int
    pos: Pos
    instrument: str
    note: int  # the block's own, from 0 to 24

    @property
    def pitch(self) -> str:
        """Such as `F#4`. Drums and mob heads have none."""
        return pitch_name(self.instrument, self.note)


def note_trace(play: Play) -> Trace:
    return Trace(play.world, Filter(blocks=["note_block"], kinds=["event"]), play.coords)


def notes_played(source: Entries | Source) -> list[Note]:
    """Those in a trace, or those of a run of a scenario. Raises what running it does."""
    if not isinstance(source, Entries):
        play = as_scenario(source, "notes_played").play()
        with note_trace(play) as source:
            play.finish()
    notes = []
    for entry in source.where(blocks=["note_block"], kinds=["event"]):
        properties = parse_state(entry.block)[1]
        notes.append(Note(entry.tick, entry.pos, properties["instrument"], int(properties["note"])))
    return notes


def check_midi_name(path: PathLike) -> None:
    require("mido", extra="midi")
    if as_path(path).suffix.lower() not in (".mid", ".midi"):
        raise FileError(f"cannot write {path}: the name of a tune ends in .mid")
    check_replaceable(path, MIDI)


def write_midi(notes: Sequence[Note], path: PathLike) -> int:
    """Writes a General MIDI file, and returns how many notes it has: mob heads have no sound there.

    It needs `pip install 'tickwright[midi]'`. Raises `FileError`.
    """
    check_midi_name(path)
    mido = require("mido", extra="midi")
    channels: dict[int, int] = {}  # by program
    events: list[tuple[int, int, int, int]] = []  # the tick, the velocity, the channel, the key
    following: dict[tuple[int, int], int] = {}  # when each key is next struck
    for note in sorted((each for each in notes if each.instrument in INSTRUMENTS), reverse=True):
        program, channel = INSTRUMENTS[note.instrument].program, DRUM_CHANNEL
        if program is not None:
            channel = channels.setdefault(program, len(channels) + (len(channels) >= DRUM_CHANNEL))
        key = channel, midi_key(note.instrument, note.note)
        end = min(note.tick + NOTE_TICKS, following.get(key, note.tick + NOTE_TICKS))
        if end > note.tick:  # two blocks that play one note at once are one note
            events += [(note.tick, VELOCITY, *key), (end, 0, *key)]
        following[key] = note.tick
    # At the default tempo a beat is half a second, so that a MIDI tick is a game tick.
    song, now = mido.MidiFile(type=0, ticks_per_beat=TICKS_A_SECOND // 2), 0
    track = song.add_track()
    track += [mido.Message("program_change", channel=c, program=p) for p, c in channels.items()]
    for tick, velocity, channel, pitch in sorted(events):
        time, now = tick - now, tick
        track.append(
            mido.Message("note_on", channel=channel, note=pitch, velocity=velocity, time=time)
        )
    with replacing(path, MIDI) as file:
        song.save(file=file)
    return len(events) // 2
