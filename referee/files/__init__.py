"""These modules read text, TOML and JSON Lines files within their limits."""
