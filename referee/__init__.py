"""The application: commands, table files, sources, the pipeline and recordings."""
