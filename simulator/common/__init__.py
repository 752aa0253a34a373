"""Arrays, geometry, seeds and smooth tracks serve every other part of the simulator."""
