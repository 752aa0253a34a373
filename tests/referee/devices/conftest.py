from tests.referee.devices.drivers import impatient, sound_card, usb

__all__ = ["impatient", "sound_card", "usb"]
