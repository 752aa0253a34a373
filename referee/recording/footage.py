"""Footage is the picture and sound of an input, by camera, by microphone and by track."""

from dataclasses import replace
from functools import partial

from referee.media.file import MediaFile
from referee.media.microphones import by_microphone
from referee.recording.folder import sound_track_name, track_number


class Footage:
    media: tuple[MediaFile, ...]
    is_recording: bool

    @property
    def pictures(self) -> dict[int, MediaFile]:
        """Returns the films by their camera's place. A recording may lack one that never worked."""
        films = [file for file in self.media if file.picture_track is not None]
        numbers = [track_number(file.path, "camera") for file in films]
        if None in numbers or not self.is_recording:
            return dict(enumerate(films))
        return {number - 1: film for number, film in zip(numbers, films, strict=True) if number}

    @property
    def picture(self) -> MediaFile | None:
        """Returns the table camera's film."""
        return self.pictures.get(0)

    @property
    def sounds(self) -> dict[int, MediaFile]:
        """Returns the files by microphone. In a recording, a film's own sound is the first's."""
        heard = [file for file in self.media if file.sound_track is not None]
        if not self.is_recording:
            return dict(enumerate(heard))
        sounds: dict[int, MediaFile] = {}
        for file in heard:
            sounds.setdefault(file.channel or (track_number(file.path, "sound") or 1) - 1, file)
        return sounds

    @property
    def sound(self) -> MediaFile | None:
        """Returns the first that there is."""
        return next(iter(self.sounds.values()), None)

    def media_for(self, microphones: int) -> tuple[MediaFile, ...]:
        """Returns the media, with a lone sound taken apart if its channels are the microphones."""
        channels = by_microphone(list(self.sounds.values()), microphones)
        if len(channels) == len(self.sounds) or 0 not in self.sounds:
            return self.media
        without_sound = partial(replace, sound_track=None)
        return *(film.with_each_part(without_sound) for film in self.pictures.values()), *channels

    @property
    def tracks(self) -> dict[str, MediaFile]:
        """Returns the files by the names that a recording gives their tracks."""
        sounds = {n: file for n, file in self.sounds.items() if file.picture_track is None}
        cameras = {f"camera-{place + 1}": film for place, film in self.pictures.items()}
        return cameras | {sound_track_name(number): file for number, file in sounds.items()}

    @property
    def duration(self) -> float | None:
        return max(filter(None, (file.last_part.duration for file in self.media)), default=None)
