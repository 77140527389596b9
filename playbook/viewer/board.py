"""The lab's tactics board: editing the samples of a team's formation files, and looking at its set plays."""

import collections
import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from playbook.decision.loading import TEAM_PACKAGES
from playbook.errors import PlaybookError
from playbook.files import read_text
from playbook.geometry import Point, clamp
from playbook.snapshot import TEAM_SIZE
from playbook.tactics.conf import LARGEST_FILE, is_json, read_formation, write_formation
from playbook.tactics.formation import NEAR, Formation, spot
from playbook.tactics.play_file import read_set_play
from playbook.tactics.set_play import SetPlay
from playbook.viewer.frames import Json
from playbook.viewer.saving import own_file

UNDO = 100  # edits that can be taken back
_NAME = re.compile(rf"({'|'.join(TEAM_PACKAGES)})(/\w[\w .-]{{0,99}}){{1,6}}\.conf")


class Request(msgspec.Struct, forbid_unknown_fields=True):
    """Places are in the team's own frame, and files are named from its folder."""

    do: Literal["list", "show", "move", "remove", "undo", "save"]
    file: str = ""
    ball: tuple[float, float] = (0.0, 0.0)
    player: Annotated[int, msgspec.Meta(ge=1, le=TEAM_SIZE)] = 1
    to: tuple[float, float] = (0.0, 0.0)
    mirrored: bool = False
    save_as: str = ""


class Draft:
    """A formation that is being edited, and the text that its file had."""

    def __init__(self, path: Path) -> None:
        self.text, self.saved = read_text(path, LARGEST_FILE), read_formation(path)
        self.versions = collections.deque([self.saved], maxlen=UNDO + 1)

    @property
    def formation(self) -> Formation:
        return self.versions[-1]


class Board:
    """Edits that are not saved last for as long as the lab runs."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._drafts: dict[str, Draft] = {}

    def files(self) -> list[str]:
        patterns = [f"{package}/**/{kind}" for kind in ("*.conf", "plays/*.toml") for package in TEAM_PACKAGES]
        paths = [path for pattern in patterns for path in sorted(self.folder.glob(pattern))]
        return [path.relative_to(self.folder).as_posix() for path in paths]

    def answer(self, request: Request) -> Json:
        if request.do == "list":
            return {"files": self.files()}
        name, ball = request.file, spot(request.ball)
        if name not in self._drafts and name not in self.files():
            raise PlaybookError(f"the team has no formation or set play {name}")
        if name.endswith(".toml"):
            return {"file": name, **_play_json(read_set_play(self.folder / name), ball)}
        draft = self._draft(name)
        formation = draft.formation
        if request.do == "move":
            if len(formation.samples) == 1:  # a static formation stays one
                ball = formation.samples[0].ball
            places = formation.positions(ball)
            places[request.player - 1] = spot(request.to)
            draft.versions.append(formation.with_sample(ball, places, request.mirrored and bool(formation.triangles)))
        elif request.do == "remove":
            formation = formation.without_sample(ball)
            draft.versions.append(formation.without_sample((ball.x, -ball.y)) if request.mirrored else formation)
        elif request.do == "undo" and len(draft.versions) > 1:
            draft.versions.pop()
        elif request.do == "save":
            name = self._save(name, request.save_as.strip() or name)
        return {"file": name, **_formation_json(draft, spot(request.ball))}

    def _draft(self, name: str) -> Draft:
        """A file without edits is read again when it has changed."""
        draft, path = self._drafts.get(name), self.folder / name
        if draft is None or (draft.formation is draft.saved and read_text(path, LARGEST_FILE) != draft.text):
            draft = self._drafts[name] = Draft(path)
        return draft

    def _save(self, opened: str, name: str) -> str:
        """Only the file that was opened is ever replaced, and only if nothing in it would be lost."""
        if not _NAME.fullmatch(name):
            raise PlaybookError("give a name such as agent/formations/mine.conf")
        draft, path = self._drafts[opened], own_file(self.folder, name)
        if path.exists():
            if name != opened:
                raise PlaybookError(f"{name} exists already; choose another name")
            if read_text(path, LARGEST_FILE) != draft.text:
                raise PlaybookError(f"{name} has changed since it was opened; save under another name")
            if not is_json(draft.text):
                raise PlaybookError(f"{name} is in a text format and the lab writes JSON; save under another name")
        write_formation(path, draft.formation)
        draft.text, draft.saved = read_text(path, LARGEST_FILE), draft.formation
        self._drafts[name] = self._drafts.pop(opened)
        return name


def _formation_json(draft: Draft, ball: Point) -> Json:
    formation = draft.formation
    balls = [sample.ball for sample in formation.samples]
    return {
        "kind": "formation",
        "ball": ball,
        "places": dict(enumerate(formation.positions(ball), 1)),
        "roles": [role.name for role in formation.roles],
        "samples": balls,
        "triangles": formation.triangles,
        "onSample": any(other.distance(ball) < NEAR for other in balls),
        "edited": formation is not draft.saved,
        "undoable": len(draft.versions) > 1,
    }


def _play_json(play: SetPlay, ball: Point) -> Json:
    ball = clamp(ball[0], *play.ball_x), clamp(ball[1], *play.ball_y)
    places = {number: place.at(ball) for number, place in play.places.items()}
    latest, start, passes, runs = dict(places), ball, [], []
    for planned in play.passes:
        for number, end in {**planned.runs, planned.receiver: planned.target}.items():
            runs.append({"player": number, "from": latest.get(number), "to": end.at(ball)})
            latest[number] = end.at(ball)
        passes.append({"from": start, "to": (start := latest[planned.receiver])})
    return {
        "kind": "play",
        "ball": ball,
        "places": places,
        "passes": passes,
        "runs": runs,
        "ours": play.ours,
        "restart": play.restart,
        "taker": play.taker,
        "range": [play.ball_x, play.ball_y],
    }
