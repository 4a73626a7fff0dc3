"""The one view of a tracer's findings: the world's table, the answers, and the stepper."""
