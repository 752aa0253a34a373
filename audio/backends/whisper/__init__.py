"""These modules run Whisper on short clips, to transcribe them or to score given words."""

import os

# CTranslate2 reads this as it loads. On a busy computer, a thread that spins holds up its partner.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
