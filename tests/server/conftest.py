import pytest

from tests.server.editor import start_editor


@pytest.fixture
async def editor(tmp_path, capfd):
    """An editor like VS Code in its positions, which takes pushed diagnostics."""
    async with start_editor(tmp_path) as started:
        yield started
    assert "Traceback" not in capfd.readouterr().err


@pytest.fixture(params=[("utf-16", False), ("utf-8", True)], ids=["utf16-push", "utf8-pull"])
async def any_editor(request, tmp_path, capfd):
    """Each position encoding, and each way of getting diagnostics."""
    async with start_editor(tmp_path, *request.param) as started:
        yield started
    assert "Traceback" not in capfd.readouterr().err
