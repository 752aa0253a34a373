"""These benchmarks try MediaPipe's hand model as a witness for whose hands are where."""
