"""Footage is the picture and sound of an input, by camera and by track."""

from referee.media.file import MediaFile
from referee.recording.folder import camera_number


class Footage:
    media: tuple[MediaFile, ...]
    is_recording: bool

    @property
    def pictures(self) -> dict[int, MediaFile]:
        """Returns the films by their camera's place. A recording may lack one that never worked."""
        films = [file for file in self.media if file.picture_track is not None]
        numbers = [camera_number(file.path) for file in films] if self.is_recording else [None]
        if None in numbers:
            return dict(enumerate(films))
        return {number - 1: film for number, film in zip(numbers, films, strict=True) if number}

    @property
    def picture(self) -> MediaFile | None:
        """Returns the table camera's film."""
        return self.pictures.get(0)

    @property
    def sound(self) -> MediaFile | None:
        return next((file for file in self.media if file.sound_track is not None), None)

    @property
    def tracks(self) -> dict[str, MediaFile]:
        """Returns the files by the names that a recording gives their tracks."""
        sounds = [file for file in self.media if file.picture_track is None]
        cameras = {f"camera-{place + 1}": film for place, film in self.pictures.items()}
        return cameras | {f"sound-{number}": file for number, file in enumerate(sounds, start=1)}

    @property
    def duration(self) -> float | None:
        return max(filter(None, (file.last_part.duration for file in self.media)), default=None)
