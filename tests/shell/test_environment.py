from pathlib import Path

import pytest

from bot.host.environment import NAMES, BadSettings, load_settings, save_token
from bot.settings import Settings

CLEAN = "DISCORD_TOKEN=abc.DEF-1_2\nSHARD_COUNT=2\n"


def load(tmp_path, content, name=".env", **environment):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(tmp_path / ".env", environment)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"# Мой токен\n{CLEAN}".encode("cp1251"),
        CLEAN.replace("\n", "\r\n"),
        " DISCORD_TOKEN = \"abc.DEF-1_2\"  # mine\nSHARD_COUNT='2'",
        "DISCORD_TOKEN=“abc.DEF-1_2”\nSHARD_COUNT=2",
        "DISCORD_TOKEN=Bot abc.DEF-1_2\u00a0\nshard_count=2",
        'export DISCORD_TOKEN=" bot abc.DEF-1_2"\nSHARD_COUNT=2\nEDITOR=vi',
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, content):
    assert load(tmp_path, content) == Settings(token="abc.DEF-1_2", shard_count=2)


def test_notepads_txt_ending_is_found(tmp_path):
    assert load(tmp_path, CLEAN, name=".env.txt").shard_count == 2


def test_the_environment_wins(tmp_path):
    assert load(tmp_path, CLEAN, SHARD_COUNT="3").shard_count == 3


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (r'"D:\new\table.db"', r"D:\new\table.db"),
        (r""" "C:\Users\O'Brien\new\table.db" # mine""", r"C:\Users\O'Brien\new\table.db"),
        (r"“C:\Users\O’Brien\table #2.db”", r"C:\Users\O’Brien\table #2.db"),
        (r"‘D:\new #1\table.db’", r"D:\new #1\table.db"),
        (r"C:\Users\O'Brien\table.db", r"C:\Users\O'Brien\table.db"),
        (r'"D:\\new\\table.db"', r"D:\new\table.db"),
        (r'"\\nas\new\table.db"', r"\\nas\new\table.db"),
        (r"'O\'Brien.db'", "O'Brien.db"),
        (r"‘D:\\new\table.db’ # it's not C:\x", r"D:\new\table.db"),
        ("$HOME.db", "$HOME.db"),
    ],
)
def test_a_path_is_read_as_it_was_typed(tmp_path, written, path):
    assert load(tmp_path, f"DATABASE_PATH={written}").database == tmp_path / path


def test_another_programs_value_may_run_over_several_lines(tmp_path):
    assert load(tmp_path, f'KEY="one\ntwo"\n{CLEAN}').shard_count == 2


def test_the_database_does_not_depend_on_the_current_folder(tmp_path, monkeypatch):
    default = Settings().database
    monkeypatch.chdir(tmp_path.parent)
    assert load(tmp_path, "").database == default
    assert load(tmp_path, "DATABASE_PATH=data/x.db").database == tmp_path / "data/x.db"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("DISCORD_TOKN=sesame", "did you mean DISCORD_TOKEN"),
        ("\nsesame", "Line 2"),
        ("DISCORD_TOKEN=open sesame", "copy it again"),
        ("# one\n\n\nopen sesame", "Line 4"),
        ('DATABASE_PATH="a.db\nDISCORD_TOKEN=sesame"', "Line 1 .* not closed"),
        ("DATABASE_PATH=~no-such-user/x.db", "~no-such-user, which is nobody's home folder"),
        ("SHARD_COUNT=0", "SHARD_COUNT must be"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be"),
    ],
)
def test_a_fault_is_named_without_the_token(tmp_path, content, cause):
    with pytest.raises(BadSettings, match=cause) as caught:
        load(tmp_path, content)
    assert "sesame" not in str(caught.value)


def test_saving_a_token_keeps_the_other_settings(tmp_path):
    load(tmp_path, CLEAN.encode("utf-16"))
    save_token(tmp_path / ".env", "new")
    assert (tmp_path / ".env").read_text() == "SHARD_COUNT=2\nDISCORD_TOKEN=new\n"


def test_the_example_lists_every_setting_with_its_default():
    example = Path(__file__).parents[2] / ".env.example"
    assert all(f"\n{name}=" in example.read_text() for name in NAMES)
    assert load_settings(example, {}) == Settings()


def test_a_new_token_keeps_the_settings_that_notepad_saved(tmp_path):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=old\nDATABASE_PATH=mine.db\n")
    save_token(tmp_path / ".env", "new")
    settings = load_settings(tmp_path / ".env", {})
    assert (settings.token, settings.database) == ("new", tmp_path / "mine.db")
