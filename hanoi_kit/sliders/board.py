"""A board to play on. The browser reports each attempt, and the rules here judge it."""

from typing import Any

from hanoi_kit.formulas import best_move, move_count
from hanoi_kit.rules import PEGS, Move, State, after, broken_rule, start_state
from hanoi_kit.sliders.towers import BROWSER, TOWERS, pose, row_drawing
from recursion_tutor.player.interactive import Interactive
from recursion_tutor.wording import counted

HOW_TO_PLAY = (
    "Move the tower to peg C. Drag a disk, or click two pegs. "
    "Once you have clicked the board, the keys A, B and C choose pegs too."
)


class Board(Interactive):
    """One game. `moves` is the game so far."""

    kind, files = "board", (*TOWERS, BROWSER / "board.js")

    def __init__(self, n: int) -> None:
        self.n = n
        self._states = [start_state(n)]
        self._moves: list[Move] = []
        self._scene: dict[str, Any] = {}
        self._say(HOW_TO_PLAY)

    @property
    def moves(self) -> list[Move]:
        return list(self._moves)

    @property
    def state(self) -> State:
        return self._states[-1]

    def resume(self, earlier: "Board") -> None:
        """Take over another board's game, unless it is over or hasn't begun."""
        if earlier._moves and len(earlier.state["C"]) < self.n:
            self._states, self._moves = earlier._states[:], earlier.moves
            self._say("Your game is as you left it. Restart begins a new one.")

    def opening(self) -> dict[str, Any]:
        return {"drawing": row_drawing(self._states[0]), "scene": self._scene}

    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        self._act(**message)
        return {"scene": self._scene}

    def _act(self, action: str, **pegs: int) -> None:
        if action == "move":
            self._try(Move(None, PEGS[pegs["source"]], PEGS[pegs["target"]]))
        elif action == "hint":
            self._hint()
        elif action == "restart":
            del self._states[1:], self._moves[:]
            self._say(HOW_TO_PLAY)
        elif self._moves:
            self._states.pop()
            self._say(f"Undone: {self._moves.pop()}.")
        else:
            self._say("There is no move to undo.")

    def _try(self, move: Move) -> None:
        if reason := broken_rule(self.state, move):
            self._say(f"Not allowed: {reason}.", move, refused=True)
            return
        move = move._replace(disk=self.state[move.source][-1])
        self._moves.append(move)
        self._states.append(after(self.state, move))
        self._say(
            self._result() or f"Disk {move.disk} went from {move.source} to {move.target}.", move
        )

    def _result(self) -> str:
        made, best = len(self._moves), move_count(self.n)
        if len(self.state["B"]) == self.n:
            return "The whole tower is on peg B. The goal is peg C."
        if len(self.state["C"]) < self.n:
            return ""
        verdict = "Nobody can do better." if made == best else f"It can be done in {best}."
        return f"Solved in {counted(made, 'move')}. {verdict}"

    def _hint(self) -> None:
        move = best_move(self.state, "C")
        if move is None:
            self._say(self._result())
        else:
            self._say(f"Hint: move disk {move.disk} from {move.source} to {move.target}.")

    def _say(self, text: str, move: Move | None = None, refused: bool = False) -> None:
        scene: dict[str, Any] = {"text": text, "pose": pose(self.state, move, refused)}
        scene["count"] = f"Moves: {len(self._moves)}. Best possible: {move_count(self.n)}."
        # Counting the replies makes each one news, even when it repeats the last.
        self._scene = scene | {"refused": refused, "reply": self._scene.get("reply", 0) + 1}

    def _make_widget(self) -> Any:
        from hanoi_kit.sliders.widgets import BoardWidget

        return BoardWidget(self)
