"""Versions of other packages that need care. It imports no Jupyter, which the doctor may find broken."""

from packaging.specifiers import SpecifierSet

DISTRIBUTION = "notebook-gamekit"
IPYKERNELS_THAT_HANG = SpecifierSet(">=7,<7.4")
