"""The surroundings and the time limit of a game's code."""
