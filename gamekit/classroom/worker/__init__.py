"""All that runs inside a sandbox. `main` takes a `job`, and runs it as a `lesson`, `project` or `robot`."""
