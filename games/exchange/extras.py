"""What BG Stats says of a play beyond the fields by which imports recognise it."""

from dataclasses import dataclass, replace

from .history import ImportedGame
from .limits import COMMENT_LENGTH


@dataclass(slots=True, eq=False)
class WithExtras(ImportedGame):
    """A play without an id is known by a digest of its content, and stored digests lack these.

    Such a play therefore gets them only when it is built. Otherwise it could come in twice.
    """

    board: str = ""
    team_roles: tuple[str, ...] = ()  # by seat
    non_players: tuple[bool, ...] = ()  # by seat: an automaton, or somebody who ran the game

    def in_full(self) -> "WithExtras":
        if not (self.board or any(self.team_roles) or any(self.non_players)):
            return self
        comment = "\n".join(filter(None, (self.board, self.fields["comment"])))[:COMMENT_LENGTH]
        seats = zip(self.results, self.team_roles, self.non_players, strict=True)
        results = [
            replace(
                seat,
                player=None if is_non_player else seat.player,
                role=" · ".join(filter(None, dict.fromkeys((team_role, seat.role))))[:200],
            )
            for seat, team_role, is_non_player in seats
        ]
        fields = self.fields | {"comment": comment}
        return replace(
            self, results=results, fields=fields, board="", team_roles=(), non_players=()
        )
