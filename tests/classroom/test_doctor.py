"""`gamekit doctor`: what it makes of given versions. test_lab.py has it examine a real server."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from gamekit.classroom.doctor import WIDGET_MANAGER, check_front_end, check_kernel
from gamekit.classroom.front_end import FrontEnd
from gamekit.cli import main

KERNEL = {
    "ipykernel": "7.4.0",
    "ipywidgets": "8.1.9",
    "ipycanvas": "0.14.3",
    "ipyevents": "2.0.4",
    "anywidget": "0.11.0",
}
EXTENSIONS = {WIDGET_MANAGER: "5.0.16", "ipycanvas": "0.14.3", "ipyevents": "2.0.4", "anywidget": "0.11.0"}
SOUND = FrontEnd("4.7.0", EXTENSIONS, [])


def faults(findings):
    return [str(finding) for finding in findings if finding.is_fault]


def test_this_environment_is_sound(capsys):
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert "JupyterLab extension ipycanvas" in said
    assert "No Jupyter server is running" in said
    assert "No problem found" in said


def test_an_extension_disabled_in_the_users_settings_is_found_with_no_server_running(tmp_path, capsys):
    os.environ["JUPYTER_CONFIG_PATH"] = str(tmp_path)
    Path(tmp_path, "labconfig").mkdir()
    Path(tmp_path, "labconfig/page_config.json").write_text(
        json.dumps({"disabledExtensions": {"anywidget": True}})
    )
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert "jupyter labextension enable anywidget" in said
    assert said.endswith("Found 1 problem.\n")


@pytest.mark.parametrize(
    ("extension", "package"),
    [(WIDGET_MANAGER, "ipywidgets"), *((name, name) for name in ("ipycanvas", "ipyevents", "anywidget"))],
)
def test_a_missing_extension_is_to_be_installed_in_the_kernels_version(extension, package):
    rest = {name: version for name, version in EXTENSIONS.items() if name != extension}
    [fault] = faults(check_front_end(replace(SOUND, extensions=rest), KERNEL))
    assert f"{extension} is missing" in fault
    assert f'pip install "{package}=={KERNEL[package]}"' in fault


def test_one_disabled_plug_in_counts_but_another_extensions_does_not():
    disabled = ["ipycanvas:plugin", "ipyevents-extra"]
    [fault] = faults(check_front_end(replace(SOUND, disabled=disabled), KERNEL))
    assert "enable ipycanvas:plugin" in fault


@pytest.mark.parametrize(
    ("name", "version"),
    [("ipycanvas", "0.13.3"), ("anywidget", "0.9.21"), (WIDGET_MANAGER, "3.1.11"), ("ipyevents", "what")],
)
def test_an_extension_that_does_not_fit_the_kernel_is_named(name, version):
    [fault] = faults(check_front_end(replace(SOUND, extensions=EXTENSIONS | {name: version}), KERNEL))
    assert f"{name} is version {version}" in fault


def test_an_old_jupyterlab_is_named():
    [fault] = faults(check_front_end(replace(SOUND, lab_version="3.6.8"), KERNEL))
    assert "JupyterLab 3.6.8" in fault


def test_old_and_missing_packages_are_named_with_the_command_that_mends_them():
    kernel = KERNEL | {"ipywidgets": "7.8.5"}
    del kernel["ipyevents"]
    old, missing = faults(check_kernel(kernel))
    assert "ipywidgets 7.8.5" in old and ">=8.1" in old
    assert "ipyevents is missing" in missing and '-m pip install "ipyevents' in missing
    assert faults(check_front_end(SOUND, kernel)) == []


def test_an_ipykernel_that_may_hang_gets_a_note_but_is_no_fault():
    findings = list(check_kernel(KERNEL | {"ipykernel": "7.0.1"}))
    assert faults(findings) == []
    assert "may hang" in str(findings[0])
