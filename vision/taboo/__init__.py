"""The camera's jobs in Taboo: reading a printed card, and noticing mimes."""
