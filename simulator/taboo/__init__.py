"""These modules simulate Taboo: talk, mimes, and cards that are held up to a webcam."""
