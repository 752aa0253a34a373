"""Saves a media file as Matroska, which stays playable when it is cut off."""

from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer

from audio.chant import SAMPLE_RATE
from referee.media import MediaFile, SoundBlock, in_time_order, open_container

MILLISECOND = Fraction(1, 1000)  # Matroska's clock
_NEAR_LOSSLESS = {"crf": "16", "preset": "veryfast"}


def copy_to_matroska(media: MediaFile, path: Path) -> None:
    """Copy the tracks bit for bit where Matroska can hold them, else encode them afresh."""
    try:
        with av.open(f"file:{path}", "w", format="matroska") as output:
            _remux(media, output)
    except (ValueError, av.error.PatchWelcomeError):
        with av.open(f"file:{path}", "w", format="matroska") as output:
            _encode(media, output)


def _remux(media: MediaFile, output: OutputContainer) -> None:
    with open_container(media.path) as source:
        copies = {
            track: output.add_stream_from_template(source.streams[track], opaque=True)
            for track in media.tracks
        }
        for packet in media.packets(source, media.tracks):
            if packet.size == 0:
                continue
            if packet.pts is None:
                raise ValueError("Matroska needs a timestamp on every packet")
            shift = round(media.origin / packet.time_base)
            packet.pts -= shift
            if packet.dts is not None:
                packet.dts -= shift
            # Matroska has no time before 0: it would move every track later to make room.
            if packet.pts < 0 and packet.stream.type == "audio":
                continue  # the encoder's lead-in
            if packet.pts < 0:
                raise ValueError("a trimmed video needs frames from before its start")
            real_tick = packet.time_base / media.slowed
            packet.stream, packet.time_base = copies[packet.stream.index], real_tick
            output.mux(packet)


def _encode(media: MediaFile, output: OutputContainer) -> None:
    picture = sound = None
    if first := next(media.frames(), None):
        picture = output.add_stream("libx264", options=_NEAR_LOSSLESS)
        picture.height, picture.width = (side // 2 * 2 for side in first.image.shape[:2])
        picture.codec_context.time_base = MILLISECOND
    if media.sound_track is not None:
        sound = output.add_stream("flac", rate=SAMPLE_RATE, layout="mono")
    written_to = 0  # in samples
    for item in in_time_order(media.frames(), media.sound()):
        if isinstance(item, SoundBlock):
            assert sound
            if (first_sample := round(item.t * SAMPLE_RATE)) < written_to:
                continue  # damage has turned its clock back, which Matroska cannot hold
            written_to = first_sample + len(item.samples) - 1  # less one for the rounding
            samples = av.AudioFrame.from_ndarray(item.samples[None], format="flt", layout="mono")
            samples.sample_rate, samples.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
            samples.pts = first_sample
            output.mux(sound.encode(samples))
        else:
            assert picture
            frame = av.VideoFrame.from_ndarray(item.image, format="bgr24")
            frame.pts, frame.time_base = round(item.t / MILLISECOND), MILLISECOND
            output.mux(picture.encode(frame))
    for stream in (picture, sound):
        if stream:
            output.mux(stream.encode(None))
