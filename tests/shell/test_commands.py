from tests import limits
from tests.secrecy.commands import commands_of
from tests.tools.command_reference import PAGE, reference


async def test_the_command_reference_is_current(room):
    assert PAGE.read_text(encoding="utf-8") == reference(room.bot), "Run: make commands"


async def test_every_command_and_option_is_described_in_full(room):
    for command in commands_of(room.bot):
        for described in (command, *command.parameters):
            assert 10 <= len(described.description) <= 100, described.name
            assert not described.description.endswith("…"), described.name


async def test_commands_keep_discords_limits_and_only_report_treason_is_kept_out_of_dms(room):
    registered = list(room.env.backend.commands[None].values())
    assert limits.command_faults(registered) == []
    in_servers, in_dms_too = [0], [0, 1]
    contexts = {command["name"]: command["contexts"] for command in registered}
    assert contexts.pop("Report treason") == in_servers
    assert all(each == in_dms_too for each in contexts.values())
