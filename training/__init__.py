"""Makes vision/moves.onnx, the network that spots flips, slaps and gathering. Not installed."""
