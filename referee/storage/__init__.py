"""What the referee keeps on the user's disk, and the only code that deletes or overwrites there."""
