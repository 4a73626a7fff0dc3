"""Tools for lessons: readable errors, challenges, simulated players, replays and sliders."""
