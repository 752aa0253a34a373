"""These modules run Whisper on short clips, to transcribe them or to score given words."""
