import cv2
import numpy as np
import onnx

from models import CARD_READER, fetch
from models.runtime.onnx import open_session
from vision.cards import ocr


def test_the_finder_has_no_subnormal_weight_and_finds_just_the_same():
    folder = fetch(CARD_READER)
    built = ocr._finder_without_subnormals(folder)
    tensors = onnx.load_model_from_string(built).graph.initializer
    sizes = np.abs(np.concatenate([onnx.numpy_helper.to_array(each).ravel() for each in tensors]))
    assert sizes[sizes > 0].min() >= np.finfo(np.float32).tiny

    picture = np.full((160, 320, 3), 230, np.uint8)
    cv2.putText(picture, "PIZZA", (40, 100), cv2.FONT_HERSHEY_SIMPLEX, 2, (20, 20, 20), 5)
    published = ocr._run(open_session(folder / "PP-OCRv6_det_small.onnx"), picture)
    assert published.max() > 0.9
    assert np.allclose(ocr._run(open_session(built), picture), published, atol=1e-7)
