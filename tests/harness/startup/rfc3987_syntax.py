"""Hides the library of this name, which jsonschema imports if it can, and which takes two seconds to load.

Every server and every user of nbformat would pay that, for a check on IRIs that nothing here asks for.
"""

raise ImportError("Hidden from the tests.")
