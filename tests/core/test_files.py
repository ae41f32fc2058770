import gzip

import pytest

from seamline import SeamlineError, files, read_lines
from seamline.files import refuse_overwriting, write_file

LINES = ["é\u2028a\x0cb", "", "𝒜\x85"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_forms_give_the_same_lines(tmp_path, end, encoding):
    data = end.join(LINES).encode(encoding)
    (tmp_path / "a.txt").write_bytes(data)
    (tmp_path / "a.TXT.GZ").write_bytes(gzip.compress(data))
    assert read_lines(tmp_path / "a.txt") == read_lines(tmp_path / "a.TXT.GZ") == LINES


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", "ok\r\nok\rcafé\n".encode("cp1252"), r"a.txt:3: byte 0xE9 .* --encoding"),
        ("a.txt", "ok".encode("utf-16-le"), "a.txt:1: a zero byte"),
        ("a.gz", b"plain", "a.gz: cannot read"),
        ("a.gz", gzip.compress(b"x" * 999)[:-9], "a.gz: cannot read"),
        ("a.gz", gzip.compress(b"x\n" * 2_000_000), "over the limit of 2 MiB"),
        ("a.txt", b"\n" + b"x" * 1_000_001, "a.txt:2: the line has 1,000,001 characters"),
    ],
    ids=["legacy", "no-bom", "not-gzip", "cut-short", "bomb", "long-line"],
)
def test_unusable_files_get_a_clear_error(tmp_path, monkeypatch, name, data, message):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2 << 20)
    (tmp_path / name).write_bytes(data)
    with pytest.raises(SeamlineError, match=message):
        read_lines(tmp_path / name)


def test_writing_keeps_permissions_and_links(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_file(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )
    with pytest.raises(SeamlineError, match="this is the input"):
        refuse_overwriting(link, [target])


def test_a_read_only_file_is_not_replaced(tmp_path):
    target = tmp_path / "target"
    target.write_text("old")
    target.chmod(0o444)
    with pytest.raises(SeamlineError, match="read-only"):
        write_file(target, "new")
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "old")
