from tests.secrecy.commands import commands_of
from tests.tools.command_reference import PAGE, reference


async def test_the_command_reference_is_current(room):
    assert PAGE.read_text(encoding="utf-8") == reference(room.bot), "Run: make commands"


async def test_every_command_and_option_is_described_in_full(room):
    for command in commands_of(room.bot):
        for described in (command, *command.parameters):
            assert 10 <= len(described.description) <= 100, described.name
            assert not described.description.endswith("…"), described.name
