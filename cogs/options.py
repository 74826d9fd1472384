"""Text options with suggestions. A suggestion is never enforced: the rules read what is sent."""

from discord import Interaction
from discord.app_commands import Choice, Transform, Transformer

from bot.app import FriendComputer
from rules.system214 import challenges, conflict
from rules.table import suggestions
from rules.xp import accusations, attacks

_CONTEXT = ("actor", "who", "stat", "name")


class Suggesting(Transformer[FriendComputer]):
    def __init__(self, kind: type[suggestions.Suggest]) -> None:
        self.kind = kind

    async def transform(self, interaction: Interaction[FriendComputer], value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction[FriendComputer], value: float | str, /
    ) -> list[Choice[int | float | str]]:
        filled = {name: str(text)[:200] for name, text in interaction.namespace if name in _CONTEXT}
        found = await interaction.client.desk.suggest(interaction, self.kind(str(value), **filled))
        return [Choice(name=option.label[:100], value=option.value[:100]) for option in found]


Target = Transform[str, Suggesting(suggestions.SuggestTargets)]
Someone = Transform[str, Suggesting(suggestions.SuggestCharacters)]
Several = Transform[str, Suggesting(suggestions.SuggestSeveral)]
Recipients = Transform[str, Suggesting(suggestions.SuggestRecipients)]
Skill = Transform[str, Suggesting(suggestions.SuggestSkills)]
Location = Transform[str, Suggesting(suggestions.SuggestLocations)]
Stat = Transform[str, Suggesting(suggestions.SuggestStats)]
StatValue = Transform[str, Suggesting(suggestions.SuggestStatValues)]
Condition = Transform[str, Suggesting(suggestions.SuggestConditions)]
Pool = Transform[str, Suggesting(suggestions.SuggestPools)]
Item = Transform[str, Suggesting(suggestions.SuggestItems)]
NpcName = Transform[str, Suggesting(suggestions.SuggestPreparedNpcs)]
Speaker = Transform[str, Suggesting(suggestions.SuggestSpeakers)]
Setting = Transform[str, Suggesting(suggestions.SuggestSettings)]
SettingValue = Transform[str, Suggesting(suggestions.SuggestSettingValues)]
Weapon = Transform[str, Suggesting(attacks.SuggestWeapons)]
Armour = Transform[str, Suggesting(attacks.SuggestArmour)]
Charge = Transform[str, Suggesting(accusations.SuggestCharges)]
Cards = Transform[str, Suggesting(challenges.SuggestCards)]
Evidence = Transform[str, Suggesting(conflict.SuggestEvidence)]
