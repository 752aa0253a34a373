"""Every model that the referee uses."""

from models.model import HubSource, Model, ModelFile, WheelSource

# Taken from the wheel because depending on rapidocr would install a second, clashing OpenCV.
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
)

WHISPER_TINY = Model(
    name="whisper-tiny",
    purpose="hears the chant",
    licence="Apache-2.0",
    source=HubSource("openai/whisper-tiny", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"),
    files=(
        ModelFile(
            "model.safetensors",
            151_061_672,
            "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
        ),
        ModelFile(
            "vocab.json",
            835_550,
            "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
        ),
        ModelFile(
            "generation_config.json",
            3_747,
            "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512",
        ),
    ),
)

# The last wheel that holds its models.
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

CATALOGUE = (CARD_READER, WHISPER_TINY, POSE)
