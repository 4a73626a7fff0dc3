"""What tests and benchmarks share: notebooks' cells, a real server, a slow link and a real browser."""
