import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import attrs
import pytest

from playbook import load_team
from playbook.errors import PlaybookError
from playbook.runtime.bundle.build import build_bundle

pytestmark = pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="x86-64 Linux only")
TEAM = Path(__file__).parent / "team"


@pytest.mark.parametrize(
    ("name", "out", "extras", "cause"),
    [
        ("no spaces", "new", [], "bad team name"),
        ("Tiny", "old", [], "exists already"),
        ("Tiny", "new.zip", [], "a folder or a .tar.gz"),
        ("Tiny", "new", [Path("../conftest.py")], "must be inside"),
    ],
)
def test_a_refusal_leaves_nothing_behind(tmp_path, name, out, extras, cause):
    (tmp_path / "old").write_text("mine")
    with pytest.raises(PlaybookError, match=cause):
        build_bundle(attrs.evolve(load_team(TEAM), name=name), tmp_path / out, extras=extras)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "mine"}


@pytest.mark.skipif(not os.environ.get("PLAYBOOK_SLOW_TESTS"), reason="takes two minutes; set PLAYBOOK_SLOW_TESTS=1")
def test_an_archive_plays_from_anywhere_and_kill_ends_only_its_own(arena, tmp_path):
    source = Path(shutil.copytree(TEAM, tmp_path / "source"))
    (source / "helper.py").write_text("def late():\n    import tomlkit\n")
    with (source / "plans" / "run.py").open("a") as file:
        file.write("import helper\nhelper.late()\n")
    archive = tmp_path / "tiny.tar.gz"
    command = "-m", "playbook", "bundle", "--team", source, "--out", archive, "--country", 'Côte "d\'Ivoire"'
    built = arena.run(sys.executable, *command)
    assert built.finish(900) == 0, built.text
    shutil.rmtree(source)
    with tarfile.open(archive) as packed:
        packed.extractall(tmp_path / "some where", filter="data")
    root = tmp_path / "some where" / "Tiny"
    for path in root.rglob("*"):
        os.utime(path, (1e9, 1e9))
    assert (root / "team.yml").read_text() == '---\ncountry: "Côte \\"d\'Ivoire\\""\n'
    assert subprocess.run([root / "start.sh", "-t", "no spaces"], capture_output=True).returncode == 1

    arena.server("serve", auto_mode="false")
    other = arena.team("--name", "Other", "--players", 1).wait_for("is on the left")
    ours = arena.run(root / "start.sh", "-h", "127.0.0.1", "-p", arena.port, "-P", arena.coach_port, "-t", "Packed")
    assert ours.process.wait(60) == 0
    ours.wait_for("Packed is on the right", outlives=True)
    assert "Compiling" not in ours.text
    subprocess.run([root / "kill"], check=True)
    loader = root / "runtime" / "libraries" / "loader"
    assert not [exe for exe in Path("/proc").glob("[0-9]*/exe") if os.path.exists(exe) and exe.samefile(loader)]
    assert other.process.poll() is None
