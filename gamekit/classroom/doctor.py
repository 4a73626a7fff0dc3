"""The usual causes of a blank game, and what to do about each."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import metadata

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from gamekit.classroom.front_end import FrontEnd, ask_server, of_this_environment, running_servers
from gamekit.language import translate
from gamekit.versions import DISTRIBUTION, IPYKERNELS_THAT_HANG

KERNEL_PACKAGES = ("ipykernel", "ipywidgets", "ipycanvas", "ipyevents", "anywidget")
WIDGET_MANAGER = "@jupyter-widgets/jupyterlab-manager"
# Each JupyterLab extension, and the Python package that brings it.
EXTENSIONS = {
    WIDGET_MANAGER: "ipywidgets",
    "ipycanvas": "ipycanvas",
    "ipyevents": "ipyevents",
    "anywidget": "anywidget",
}
MANAGER_FOR_IPYWIDGETS_8 = SpecifierSet("==5.*")


@dataclass(frozen=True)
class Finding:
    """One with a `remedy` is a fault, unless it is only a note."""

    text: str
    remedy: str = ""
    is_note: bool = False

    @property
    def is_fault(self) -> bool:
        return bool(self.remedy) and not self.is_note

    def __str__(self) -> str:
        if not self.remedy:
            return f"  {translate('ok'):8} {self.text}"
        mark = translate("note") if self.is_note else translate("PROBLEM")
        return f"  {mark:8} {self.text}\n{'':11}{self.remedy}"


def examine() -> list[Finding | str]:
    """The findings, under their headings."""
    kernel = {name: version for name in KERNEL_PACKAGES if (version := _installed(name))}
    heading = translate("The Python that runs the games: {path}", path=sys.executable)
    return [heading, *check_kernel(kernel), *_check_servers(kernel)]


def check_kernel(kernel: Mapping[str, str]) -> Iterator[Finding]:
    """`kernel` has the version of each package that is installed."""
    for name in KERNEL_PACKAGES:
        if (version := kernel.get(name)) is None:
            yield Finding(translate("{name} is missing.", name=name), _install_here(name))
        elif not _is_in(version, _needed(name)):
            yield Finding(_does_not_work(name, version), _install_here(name))
        elif name == "ipykernel" and _is_in(version, IPYKERNELS_THAT_HANG):
            yield Finding(
                translate("ipykernel {version} plays, but may hang now and then.", version=version),
                translate("If it does, install ipykernel 7.4 or later, which needs Python 3.11."),
                is_note=True,
            )
        else:
            yield Finding(f"{name} {version}")


def check_front_end(front_end: FrontEnd, kernel: Mapping[str, str]) -> Iterator[Finding]:
    needed = _needed("jupyterlab")
    if _is_in(front_end.lab_version, needed):
        yield Finding(f"JupyterLab {front_end.lab_version}")
    else:
        remedy = _on_the_server(f'pip install "jupyterlab{needed}"')
        yield Finding(_does_not_work("JupyterLab", front_end.lab_version), remedy)
    for name in EXTENSIONS:
        yield _check_extension(name, front_end, kernel)


def _check_servers(kernel: Mapping[str, str]) -> Iterator[Finding | str]:
    try:
        servers = running_servers()
        own = of_this_environment()
    except ImportError:
        yield Finding(translate("{name} is missing.", name="JupyterLab"), _install_here("jupyterlab"))
        return
    any_answered = False
    for server in servers:
        yield translate("The Jupyter server at {address}", address=server["url"])
        try:
            front_end = ask_server(server, EXTENSIONS)
        except (OSError, ValueError) as error:
            advice = translate("In its environment, `jupyter labextension list` should show: {names}")
            text = translate("It could not be examined: {reason}", reason=error)
            yield Finding(text, advice.format(names=", ".join(EXTENSIONS)), is_note=True)
        else:
            any_answered = True
            yield from check_front_end(front_end, kernel)
    if not any_answered:
        yield translate("A Jupyter server started from that Python")
        yield from check_front_end(own, kernel)
    if not servers:
        advice = translate("If yours starts from another Python, start it and run `gamekit doctor` again.")
        yield Finding(translate("No Jupyter server is running."), advice, is_note=True)


def _check_extension(name: str, front_end: FrontEnd, kernel: Mapping[str, str]) -> Finding:
    package, version = EXTENSIONS[name], front_end.extensions.get(name)
    is_sound = package in kernel and _is_in(kernel[package], _needed(package))
    wanted = f"=={kernel[package]}" if is_sound else _needed(package)
    install = _on_the_server(f'pip install "{package}{wanted}"')
    if version is None:
        return Finding(translate("The JupyterLab extension {name} is missing.", name=name), install)
    if disabled := [entry for entry in front_end.disabled if entry.partition(":")[0] == name]:
        enable = _on_the_server(f"jupyter labextension enable {disabled[0]}")
        return Finding(translate("The JupyterLab extension {name} is disabled.", name=name), enable)
    if name == WIDGET_MANAGER:
        fitting = MANAGER_FOR_IPYWIDGETS_8
    elif is_sound:
        # A widget asks the browser for an extension of its own minor version.
        fitting = _needed(package) & "=={}.{}.*".format(*Version(kernel[package]).release)
    else:
        fitting = _needed(package)
    if not _is_in(version, fitting):
        text = translate(
            "The JupyterLab extension {name} is version {version}, but the games need {needed}.",
            name=name,
            version=version,
            needed=fitting,
        )
        return Finding(text, install)
    return Finding(translate("JupyterLab extension {name} {version}", name=name, version=version))


def _does_not_work(name: str, version: str) -> str:
    return translate("The games do not work with {name} {version}.", name=name, version=version)


def _install_here(name: str) -> str:
    return translate("Run: {command}", command=f'"{sys.executable}" -m pip install "{name}{_needed(name)}"')


def _on_the_server(command: str) -> str:
    return translate("In the server's environment run this, then restart it: {command}", command=command)


def _needed(name: str) -> SpecifierSet:
    """From this package's own requirements, so that there is one list of them."""
    requirements = map(Requirement, metadata.requires(DISTRIBUTION) or ())
    return next(requirement.specifier for requirement in requirements if requirement.name == name)


def _installed(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _is_in(version: str, allowed: SpecifierSet) -> bool:
    try:
        return allowed.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return False
