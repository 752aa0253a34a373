"""These modules film games at an untidy table, and score the referee on them."""
