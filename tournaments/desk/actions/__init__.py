"""Everything that can be done at a desk. The desk's forms and the API both post to these.

Each parses its input and calls one service. It may give a sentence for the desk to show.
"""

from . import drop_in, groups, players, prizes, results, rounds, teams
from .base import Action

#: By the last part of their address.
ACTIONS: dict[str, type[Action]] = {
    "admit": players.Admit,
    "rename-player": players.RenamePlayer,
    "remove-player": players.RemovePlayer,
    "add-computers": players.AddComputers,
    "add-spare": players.AddSpare,
    "check-in": players.CheckIn,
    "withdraw": players.Withdraw,
    "seat": players.Seat,
    "request-bye": players.RequestBye,
    "keep-apart": players.KeepApart,
    "draft-round": rounds.DraftRound,
    "swap": rounds.Swap,
    "set-table-venue": rounds.SetTableVenue,
    "publish-round": rounds.PublishRound,
    "take-back-round": rounds.TakeBackRound,
    "call-time": rounds.CallTime,
    "enter-result": results.EnterResult,
    "clear-result": results.ClearResult,
    "forfeit": results.Forfeit,
    "lift-forfeit": results.LiftForfeit,
    "rule-on-bracket": results.RuleOnBracket,
    "settle-tie": results.SettleTie,
    "move-to-group": groups.MoveToGroup,
    "reset-groups": groups.ResetGroups,
    "pair-now": drop_in.PairNow,
    "pause-player": drop_in.PausePlayer,
    "choose-match": drop_in.ChooseMatch,
    "record-game": drop_in.RecordGame,
    "call-off": drop_in.CallOff,
    "close-play": drop_in.ClosePlay,
    "enter-team": teams.EnterTeam,
    "change-team": teams.ChangeTeam,
    "readmit-team": teams.ReadmitTeam,
    "set-line-up": teams.SetLineUp,
    "forfeit-team-match": teams.ForfeitTeamMatch,
    "lift-team-forfeit": teams.LiftTeamForfeit,
    "set-prizes": prizes.SetPrizes,
    "read-tags-again": prizes.ReadTagsAgain,
    "set-rounds": rounds.SetRounds,
    "pause": rounds.Pause,
    "finish": rounds.Finish,
    "cancel": rounds.Cancel,
}
