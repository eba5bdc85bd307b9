"""A minimal client for Firefox's Marionette protocol. Playwright drives only its own build of Firefox."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from itertools import takewhile

import pytest

from tests.web.servers import wait_until

TAB, ENTER, SHIFT, CONTROL, ESCAPE = "\ue004", "\ue007", "\ue008", "\ue009", "\ue00c"
PREFERENCES = 'user_pref("marionette.port", 0);\nuser_pref("dom.ipc.processPrelaunch.enabled", false);\n'


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read_message()  # the handshake
        self.send_command("NewSession")

    def send_command(self, name, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read_message()
        assert not error, error
        return (result or {}).get("value")

    def evaluate(self, expression):
        return self.send_command("ExecuteScript", script=f"return {expression}", args=[])

    def wait_for_text(self, text):
        ready_text = "document.readyState === 'complete' && document.body.innerText"
        wait_until(lambda: text in (self.evaluate(ready_text) or ""))

    def type_keys(self, keys, modifier=None):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        if modifier:
            actions = [{"type": "keyDown", "value": modifier}, *actions, {"type": "keyUp", "value": modifier}]
        self.send_command("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def _read_message(self):
        length = b"".join(takewhile(lambda byte: byte.isdigit(), iter(lambda: self._stream.read(1), b"")))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def launch_firefox(profile_directory):
    if not (executable := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed")
    (profile_directory / "user.js").write_text(PREFERENCES)
    port_file = profile_directory / "MarionetteActivePort"
    command = [executable, "--headless", "--marionette", "--no-remote", "--profile", profile_directory]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: port_file.exists() and port_file.read_text(), timeout=120)
            address = "127.0.0.1", int(port_file.read_text())
            with socket.create_connection(address, timeout=120) as connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.kill()
