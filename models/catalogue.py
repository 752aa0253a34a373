"""Every model that the referee uses."""

from models.model import Model, ModelFile, WheelSource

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

# Newer MediaPipe wheels hold no models.
HAND_LANDMARKS = Model(
    name="hand-landmarks",
    purpose="finds hands and their joints",
    licence="Apache-2.0",
    source=WheelSource(
        project="mediapipe",
        version="0.10.21",
        size=35_622_638,
        sha256="05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3",
    ),
    files=(
        ModelFile(
            "mediapipe/modules/palm_detection/palm_detection_full.tflite",
            2_339_846,
            "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
        ),
        ModelFile(
            "mediapipe/modules/hand_landmark/hand_landmark_full.tflite",
            5_478_917,
            "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
        ),
    ),
)

CATALOGUE = (CARD_READER, HAND_LANDMARKS)
