import pytest

import seamline

FAULTY = "cats\tcat@@s\nredo\tre- @@do\n"


def found(folder, settings, name="seamline.toml", **options):
    (folder / name).write_text(settings)
    (folder / "data").mkdir(exist_ok=True)
    (folder / "data/eng.word.dev.tsv").write_text(FAULTY)
    return [(f.rule, f.severity) for f in seamline.check(folder / "data", **options)]


ERROR, WARNING = ("marker-spacing", "error"), ("edge-hyphen", "warning")


@pytest.mark.parametrize(
    ("settings", "findings"),
    [
        ("", [ERROR, WARNING]),
        ('select = ["edge-hyphen"]', [WARNING]),
        ('ignore = ["edge-hyphen"]', [ERROR]),
        ('extend-select = ["not-surface"]', [ERROR, ("not-surface", "warning"), WARNING]),
        ('severity.marker-spacing = "hint"', [("marker-spacing", "hint"), WARNING]),
        ('[per-file-ignores]\n"data/*.dev.tsv" = ["edge-hyphen"]', [ERROR]),
        ('[per-file-ignores]\n"*.train.tsv" = ["edge-hyphen"]', [ERROR, WARNING]),
        ('exclude = ["data/"]', []),
        ('[kinds]\n"*.tsv" = "none"', []),
    ],
)
def test_settings_take_effect(tmp_path, settings, findings):
    assert found(tmp_path, settings) == findings


def test_pyproject_holds_settings_too_and_select_overrides_them(tmp_path):
    settings = '[tool.seamline]\nignore = ["edge-hyphen"]'
    assert found(tmp_path, settings, "pyproject.toml") == [ERROR]
    assert found(tmp_path, settings, "pyproject.toml", select=["edge-hyphen"]) == [WARNING]
    assert found(tmp_path, "not [ toml", "pyproject.toml") == [ERROR, WARNING]


def test_a_pattern_gives_any_file_a_kind(tmp_path):
    (tmp_path / "seamline.toml").write_text('\ufeff[kinds]\r\n"*.seg" = "words"\r\n')
    (tmp_path / "a.seg").write_text("cats\n")
    assert seamline.check(tmp_path).checked == {str(tmp_path / "a.seg"): "words"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("\nignor = []", r"seamline.toml:2: there is no setting 'ignor'; did you mean 'ignore'\?"),
        ("require_labels = true", "did you mean 'require-labels'"),
        ('ignore = [\n"edge-hyfen"]', "toml:2: .* did you mean 'edge-hyphen'"),
        ('[kinds]\n"*.x" = "Word"', "toml:2: kinds cannot be 'Word'; did you mean 'words'"),
        ('[align]\nmethod = "x"', "use one of lexical, length, embedding"),
        ("[align]\nmeen = 1", "did you mean 'mean'"),
        ('ignore = "edge-hyphen"', "toml:1: ignore: expected `array`, got `str`"),
        ("label-range = [5, 1]", r"must be \[lowest, highest\]"),
        ("ignore = [", "not valid TOML"),
    ],
)
def test_a_typo_gets_a_clear_message(tmp_path, settings, message):
    with pytest.raises(seamline.SeamlineError, match=message):
        found(tmp_path, settings)
