"""The speech engines are here, with the choice between them."""
