import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.register_profile(
    "long",
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("SEAMLINE_EXAMPLES", 20_000)),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora that SEAMLINE_CORPORA names."""
    folder = os.environ.get("SEAMLINE_CORPORA")
    if not folder:
        pytest.skip("SEAMLINE_CORPORA is not set")
    return Path(folder).resolve()


@pytest.fixture
def cli(tmp_path):
    """Run `seamline` as a process in the test's folder. No run may end in a traceback."""

    def run(*args, stdin=None, **options):
        command = [sys.executable, "-m", "seamline_cli", *map(str, args)]
        options.setdefault("cwd", tmp_path)
        done = subprocess.run(
            command, input=stdin or "", capture_output=True, encoding="utf-8", **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
