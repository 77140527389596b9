"""What a bundle runs. An agent joins the server before anything heavy is imported, so that he gets his number."""

import argparse
import gc
import json
import os
import sys
from pathlib import Path

from playbook.errors import PlaybookError
from playbook.runtime.link import COACH, Link, Refused, Seat, check_name, join, rejoin

VERSION = 1
MANIFEST = "bundle.json"


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65534):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port")
    return int(text)


def _arguments(name: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="start.sh", add_help=False, allow_abbrev=False)
    add, environ = parser.add_argument, os.environ
    add("-h", "--host", default="localhost")
    add("-p", "--port", type=_port, default=environ.get("PLAYBOOK_PORT", "6000"))
    add("-P", "--coach-port", type=_port, default=environ.get("PLAYBOOK_COACH_PORT"))
    add("-t", "--teamname", default=name)
    add("-C", "--without-coach", action="store_true")
    add("-n", dest="number", type=int, choices=range(1, COACH + 1), help=argparse.SUPPRESS)
    add("--check", action="store_true", help=argparse.SUPPRESS)
    add("--prepare", metavar="CACHE", help=argparse.SUPPRESS)
    return parser.parse_args()


def _enter(seat: Seat) -> Link:
    """A player who finds his team full is taken to have been started again."""
    try:
        link = join(seat)
    except Refused as refusal:
        if not refusal.code.startswith("no_more_player"):
            raise
        print(f"{seat} is known to the server, and reconnects at the next stoppage", file=sys.stderr)
        link = rejoin(seat)
    print(f"{link.seat} has joined", file=sys.stderr)
    return link


def _prepare(root: Path, cache: str) -> None:
    """Put the machine code and the bytecode of all that has been imported into the bundle."""
    import py_compile
    import shutil

    from playbook.decision.loading import TEAM_PACKAGES
    from playbook.kernels.jit import known_kernels
    from playbook.kernels.warm import warm_up

    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    files.update(str(file) for package in TEAM_PACKAGES for file in (root / "team" / package).rglob("*.py"))
    target, os.environ["PLAYBOOK_CACHE"] = Path(os.environ["PLAYBOOK_CACHE"]), cache
    warm_up()
    target.mkdir()
    for kernel in known_kernels():
        if not kernel.store.path.exists():
            raise PlaybookError(f"the kernel {kernel.__name__} could not be stored in {cache}")
        shutil.copy(kernel.store.path, target)
    for file in files:
        if file.endswith(".py") and Path(file).is_relative_to(root):
            py_compile.compile(file, invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)


def _run(root: Path) -> None:
    manifest = json.loads((root / MANIFEST).read_text())
    args = _arguments(manifest["name"])
    name, coach_port = check_name(args.teamname), args.coach_port or args.port + 2
    if args.check or (args.number == COACH and not manifest["coach"]):
        return
    link = None
    if args.number:
        link = _enter(Seat(args.host, coach_port if args.number == COACH else args.port, name, args.number))

    import logging

    import attrs

    from playbook.decision.loading import load_team
    from playbook.decision.settings import configure
    from playbook.runtime.launch import play_agent, play_team

    logging.basicConfig(format="%(message)s")
    logging.getLogger("playbook").setLevel(logging.INFO)
    team = attrs.evolve(configure(load_team(root / "team"), [root / "settings.toml"], ()), name=name)
    if args.prepare:
        _prepare(root, args.prepare)
    elif link is not None:
        play_agent(team, link)
    else:
        play_team(team, args.host, args.port, None if args.without_coach else coach_port)


def main() -> None:
    gc.disable()  # until the agents are forked; start-up makes little garbage
    try:
        _run(Path(os.environ["PYTHONHOME"]).parent)
    except PlaybookError as error:
        sys.exit(f"playbook: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
