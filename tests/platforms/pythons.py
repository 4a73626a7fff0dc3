"""Other Pythons than the one that runs this, from conda-forge, each with the project's packages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from gamekit import files
from gamekit.export.runtime import ARCHIVE, cache_folder, package_files
from tests.harness.cells import ROOT
from tests.harness.installs import UV, run

# Outside the checkout, since Wine's folder has a link to the root of the disk.
HOME = Path(os.environ.get("GAMEKIT_TEST_PYTHONS") or user_cache_path("notebook-gamekit-pythons", False))
LINKER = "x86_64-w64-mingw32-ld"
# Whatever is written in Rust asks for this, and Wine 8 has it only under its older name.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Python:
    """With `is_lowest`, it has the lowest version that pyproject.toml allows of each dependency."""

    platform = ()

    def __init__(self, name, version, is_lowest=False):
        self.name, self.version, self.is_lowest = name, version, is_lowest
        self.folder = HOME / f"{name}-{version}"
        self.program = self.folder / "bin/python"
        self.command = [self.program]
        self.variables = {}

    def install(self):
        """The first time takes a minute. Later it only follows pyproject.toml."""
        if not self.program.exists():
            if not shutil.which("micromamba"):
                sys.exit("This needs micromamba on the PATH. See docs/dev/testing.md.")
            packages = "--override-channels", "--channel=conda-forge", f"python={self.version}"
            run("micromamba", "create", "--yes", f"--prefix={self.folder}", *self.platform, *packages)
        self.install_packages()

    def install_packages(self):
        install = [*UV, "pip", "install", "--python", self.program, "--editable", f"{ROOT}[test]"]
        if self.is_lowest:
            # Without the extras, whose tools would get their first releases.
            lowest = "--resolution=lowest-direct", "--no-deps", "--python", self.program
            pins = run(*UV, "pip", "compile", *lowest, ROOT / "pyproject.toml")
            (self.folder / "lowest.txt").write_text(pins, "utf-8")
            install += ["--constraint", self.folder / "lowest.txt"]
        run(*install)

    def call(self, *arguments):
        """Its exit status."""
        return subprocess.call([*self.command, *arguments], cwd=ROOT, env=os.environ | self.variables)


class WindowsPython(Python):
    """Under Debian's Wine 8, which passes for Windows 10 with the Western code page."""

    platform = ("--platform=win-64",)

    def __init__(self, name, version):
        super().__init__(name, version)
        self.program = self.folder / "python.exe"
        self.command = ["wine", self.program]
        self.drives = HOME / f"{name}-drives"
        self.variables = {
            "WINEPREFIX": str(self.drives),
            "WINEPATH": f"Z:{self.folder};Z:{self.folder}/Library/bin".replace("/", "\\"),
            "WINEDEBUG": "-all",
            # It would offer to install the first two, and wait in the debugger after a crash.
            # Its C library lacks functions that NumPy calls, so Microsoft's, beside python.exe, comes first.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=native,builtin",
            "LC_ALL": "C.UTF-8",
            "GAMEKIT_CACHE": f"Z:{self.folder}/cache",
            "GAMEKIT_TEST_WINE": "1",
        }

    def install(self):
        if not (shutil.which("wine") and shutil.which(LINKER)):
            sys.exit("This needs Wine: apt-get install wine wine64 binutils-mingw-w64-x86-64")
        super().install()
        self._do_without_wmi_and_copyfile2()
        library = self.drives / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            version = "wine", "reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f"
            subprocess.run(version, env=os.environ | self.variables, stdout=subprocess.DEVNULL, check=True)
            (exports := self.drives / "bcryptprimitives.def").write_text(RANDOM_BYTES, "utf-8")
            run(LINKER, "--shared", "--entry=0", "-o", library, exports)
        # Under Wine, Deno cannot be counted on to fetch Pyodide.
        package_files()
        (self.folder / "cache").mkdir(exist_ok=True)
        shutil.copy(cache_folder() / ARCHIVE, self.folder / "cache")

    def install_packages(self):
        packages = self.folder / "Lib/site-packages"
        # It holds a pip for Linux, and Wine could take it for Lib.
        shutil.rmtree(self.folder / "lib", ignore_errors=True)
        target = "--python-platform=windows", f"--python-version={self.version}", f"--target={packages}"
        run(*UV, "pip", "install", "--python", sys.executable, *target, "--editable", f"{ROOT}[test]")
        # The path that uv wrote has no drive. Its file is a link into uv's cache, and must stay as it is.
        (packages / "checkout.pth").write_text(f"Z:{ROOT}", "utf-8")
        for name in ("share", "etc"):
            shutil.copytree(packages / name, self.folder / name, dirs_exist_ok=True)

    def call(self, *arguments):
        """Through pipes, so that it runs alike from a terminal and in CI."""
        with subprocess.Popen(
            [*self.command, *arguments],
            cwd=ROOT,
            env=os.environ | self.variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            process.stdin.close()
            while output := process.stdout.read1():
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
        return process.returncode

    def _do_without_wmi_and_copyfile2(self):
        """Wine 8 has neither in working order, and Python has its older ways to fall back on."""
        (self.folder / "DLLs/_wmi.pyd").unlink(missing_ok=True)
        module = self.folder / "Lib/shutil.py"
        if (asking := b'hasattr(_winapi, "CopyFile2")') in (source := module.read_bytes()):
            # As a new file, since this one is a link into micromamba's cache.
            files.replace(module, source.replace(asking, b"False"))


PYTHONS = {
    each.name: each
    for each in (
        WindowsPython("wine", "3.12"),
        Python("oldest", "3.10", is_lowest=True),
        Python("newest", "3.14"),
    )
}
