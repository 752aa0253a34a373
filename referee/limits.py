"""These limit an input's size, depth and rate. Decks and games have more: see docs/commands.md.

Each is far above what a table brings, and keeps a refusal quick and small.
"""

MOST_NESTING_LEVELS = 32
MOST_TOML_BYTES = 100_000

MOST_LOG_BYTES = 20_000_000
MOST_LOG_LINES = 250_000
MOST_LINE_BYTES = 100_000
MOST_OBSERVATIONS_A_SECOND = 500
MOST_SECONDS = 10_000_000  # A café may leave a game paused for weeks.

MOST_PICTURE_BYTES = 100_000_000
MOST_PICTURE_PIXELS = 120_000_000

MOST_FRAME_PIXELS = 40_000_000  # 8K has 33 to 36 million.
MOST_FRAMES_A_SECOND = 2000
SAMPLE_RATES_HZ = (4000, 768_000)
MOST_CHANNELS = 8  # FFmpeg cannot always mix more down.
MOST_MICROPHONES = 16

MOST_REQUEST_BYTES = 16_384
MOST_REQUESTS_A_SECOND = 100  # This counts those from one device that change something.

MOST_PHONES = 24
MOST_WRONG_CODES_A_MINUTE = 20
# These hold for the home network. A browser opens six connections, and loads some 150 files.
MOST_CONNECTIONS, MOST_CONNECTIONS_A_DEVICE = 200, 32
MOST_NETWORK_REQUESTS_A_SECOND = 600

MOST_BATCH_BYTES = 2_097_152  # This is one request with a phone's picture and sound.
MOST_PHONE_BYTES_A_SECOND = 12_000_000  # Video takes 1 MB, and JPEG pictures up to 5.
