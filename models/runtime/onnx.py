"""Only this module loads onnxruntime, so that its telemetry is always off."""

import os
from pathlib import Path

# onnxruntime reads this as it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnxruntime import InferenceSession as Session

__all__ = ["Session", "open_session"]

LOG_ERRORS_ONLY = 3

onnxruntime.disable_telemetry_events()
onnxruntime.set_default_logger_severity(LOG_ERRORS_ONLY)


def open_session(path: Path | bytes, threads: int = 1, shapes_vary: bool = False) -> Session:
    """Load a network, from its file or its bytes, to run on the processor."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.log_severity_level = LOG_ERRORS_ONLY
    # The library keeps a plan of its memory for each shape, and that grows for a whole evening.
    options.enable_mem_pattern = not shapes_vary
    # Idle threads would otherwise burn the cores that the other detectors need.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.inter_op.allow_spinning", "0")
    session = Session(path, options, providers=["CPUExecutionProvider"])
    # The library would keep a second copy of the weights, in case it had to change its provider.
    session.disable_fallback()
    session._model_bytes = None
    return session
