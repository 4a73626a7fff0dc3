"""Plays a game on a page: frames, pacing and messages. Any host will do that can pass messages on."""
