import os
import shutil
from pathlib import Path

import pytest


def find_program(*names, also_in=()):
    """The first of these programs on the machine. With none, a test skips, but fails in CI."""
    search_path = os.pathsep.join([*os.get_exec_path(), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=search_path):
            return Path(found)
    reason = f"needs the program {names[0]}, which is not installed"
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
