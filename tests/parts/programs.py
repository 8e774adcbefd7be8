import os
import shutil
import sys
from pathlib import Path

import pytest


def find_program(*names, also_in=()):
    """The first of these programs on the machine."""
    search_path = os.pathsep.join([*os.get_exec_path(), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=search_path):
            return Path(found)
    return lacking(f"needs the program {names[0]}, which is not installed")


def need_linux(what_for):
    if sys.platform != "linux":
        lacking(f"needs Linux, {what_for}")


def lacking(reason):
    """A test that cannot run on this machine is skipped, but in CI it fails."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
