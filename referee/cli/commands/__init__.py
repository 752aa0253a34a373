"""Each command is a module with `run(arguments)`, and is imported only when it runs."""
