"""This module lists every model that the referee uses."""

from models.model import HubSource, Model, ModelFile, WheelSource

# It is taken from the wheel because installing rapidocr would bring a second, clashing OpenCV.
CARD_READER = Model(
    name="card-reader",
    purpose="reads the names on cards",
    licence="Apache-2.0",
    source=WheelSource(
        project="rapidocr",
        version="3.10.0",
        size=27_288_134,
        sha256="2fc34e26cd0f48514804a94f8832283039c7334076bff60768b1fed9ad068050",
    ),
    files=(
        ModelFile(
            "rapidocr/models/PP-OCRv6_det_small.onnx",
            9_929_594,
            "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
        ),
        ModelFile(
            "rapidocr/models/PP-OCRv6_rec_small.onnx",
            21_234_383,
            "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
        ),
    ),
    built_size=10_000_000,
)

WHISPER_BASE = Model(
    name="whisper-base",
    purpose="hears the chant and Taboo",
    licence="Apache-2.0",
    source=HubSource("openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb"),
    files=(
        ModelFile(
            "model.safetensors",
            290_403_936,
            "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
        ),
        ModelFile(
            "vocab.json",
            835_550,
            "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
        ),
        ModelFile(
            "generation_config.json",
            3_807,
            "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
        ),
    ),
    built_size=98_000_000,
)

# This is the last wheel that holds its models.
MEDIAPIPE_WHEEL = WheelSource(
    project="mediapipe",
    version="0.10.21",
    size=35_622_638,
    sha256="05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3",
)

POSE = Model(
    name="pose",
    purpose="finds arms and hands, for the gestures",
    licence="Apache-2.0",
    source=MEDIAPIPE_WHEEL,
    files=(
        ModelFile(
            "mediapipe/modules/pose_landmark/pose_landmark_full.tflite",
            6_440_512,
            "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
        ),
    ),
)

# These two come from their makers' own wheels: installing those would bring PyTorch.
VOICE_FINDER = Model(
    name="voice-finder",
    purpose="tells speech from other sound, for Taboo",
    licence="MIT",
    source=WheelSource(
        project="silero_vad",
        version="6.3",
        size=7_169_709,
        sha256="4ac390372ab796e13051684f3f61bb87e2ee49ed947626285f4d55a19e6a3b90",
    ),
    files=(
        ModelFile(
            "silero_vad/data/silero_vad_16k_op15.onnx",
            1_250_932,
            "59892301a48e373121ff29ef512598b4e5ff7ebba1a461e05d490fb3c21b354b",
        ),
    ),
)

VOICE_PRINTER = Model(
    name="voice-printer",
    purpose="tells voices apart, for Taboo",
    licence="Apache-2.0",
    source=WheelSource(
        project="Resemblyzer",
        version="0.1.4",
        size=15_747_704,
        sha256="8f12eb2f1a9982d32e8db7856de754709b59c93a77bcf0ff536584b619a9dd1f",
    ),
    files=(
        ModelFile(
            "resemblyzer/pretrained.pt",
            17_090_379,
            "39373b86598fa3da9fcddee6142382efe09777e8d37dc9c0561f41f0070f134e",
        ),
    ),
    built_size=6_000_000,
)

CATALOGUE = (CARD_READER, WHISPER_BASE, POSE, VOICE_FINDER, VOICE_PRINTER)
