import sys

from gamekit.cli import main

sys.exit(main())
