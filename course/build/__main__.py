"""`python -m course.build` brings the catalogues and notebooks/ up to date, and lists what is left to do."""

import sys

from course.build.tree import ROOT, Build


def main() -> int:
    try:
        build = Build()
    except ValueError as error:
        print(error, file=sys.stderr)
        return 1
    for file in build.stale():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(build.files[file], "utf-8", newline="\n")
        print("Wrote", file.relative_to(ROOT))
    for file in build.left_over():
        file.unlink()
        print("Removed", file.relative_to(ROOT))
    for fault in build.faults:
        print(fault, file=sys.stderr)
    return 1 if build.faults else 0


sys.exit(main())
