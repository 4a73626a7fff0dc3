"""What earlier releases stored on their users' disks. tests/released/README.md describes the archives."""

import zipfile

from tests.harness.cells import ROOT


def released_file(version, name):
    with zipfile.ZipFile(ROOT / f"tests/released/{version}.zip") as release:
        return release.read(name)


def unpack_release(version, folder):
    with zipfile.ZipFile(ROOT / f"tests/released/{version}.zip") as release:
        release.extractall(folder)
    return folder
