"""A JupyterHub for a class on one Linux machine. deploy/README.md has the steps."""

import os
import sys
from pathlib import Path

from gamekit.classroom.launching import JUPYTER_FILES
from gamekit.classroom.lessons import START_PAGE, USUAL_FOLDER

PUPILS, TEACHERS = "pupils", "teachers"
IDLE_SECONDS = 1800
PROGRAMS = Path(sys.executable).parent

c = get_config()  # noqa: F821

# Passwords must not cross the network in the clear: put the school's HTTPS proxy in front of this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Pupils sign in with their accounts on this machine, and each one's server runs under that account.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {PUPILS, TEACHERS}
# Without this, a pupil who has signed in once could still do so after leaving the group.
c.Authenticator.allow_existing_users = False

# Each start adds the lessons' missing files to the home. Only the pupil and the teachers may read them.
START = f'umask 077; prepare-home "$TEACHERS" {USUAL_FOLDER}; exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", START, "sh"]
c.Spawner.default_url = f"/lab/tree/{USUAL_FOLDER}/{START_PAGE}"
c.Spawner.environment = {
    "GAMEKIT_LANGUAGE": "en",  # "pl" for Polish
    "GAMEKIT_SOUND": "on",  # "off" starts every game muted
    "TEACHERS": TEACHERS,
    "PATH": f"{PROGRAMS}:{os.defpath}",
    # As with `gamekit lab`: menus in that language, no question about news, and frequent saving.
    "JUPYTER_CONFIG_PATH": str(JUPYTER_FILES),
}
# Otherwise any account on the machine could listen to what another's kernel prints.
c.Spawner.args = ["--MappingKernelManager.transport_encryption=required"]
# A whole class signs in within the same minute.
c.Spawner.http_timeout = 180

c.JupyterHub.services = [
    {
        "name": "idle-culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", f"--timeout={IDLE_SECONDS}"],
    }
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
