"""These modules model the camera, its sensor, the light and the table top."""
