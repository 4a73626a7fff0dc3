"""`gamekit league`: plays a class's robots against the teacher's rules.

`rules` runs the teacher's notebook, and `entries` finds each pupil's. The `referee` holds the seeds and the
worlds, and asks a sandbox for each move. The command joins them, as does the teacher's page.
"""
