"""These modules load and run networks through their native libraries."""
