import subprocess
import sys

CALLER = """
from callee import scaled
from playbook import kernel

@kernel
def total(x: float) -> float:
    return scaled(x) + 1.0

print(total(2), sum(total.stats.cache_hits.values()), len(total.signatures))
"""
CALLEE = """
import constants
from playbook import routine

@routine
def scaled(x: float) -> float:
    return x * constants.FACTOR
"""


def test_cache_survives_a_comment_and_follows_a_constant_two_files_away(tmp_path, monkeypatch):
    def run(factor, comment=""):
        (tmp_path / "constants.py").write_text(f"FACTOR = {factor}")
        (tmp_path / "callee.py").write_text(comment + CALLEE)
        (tmp_path / "caller.py").write_text(CALLER)
        return subprocess.check_output([sys.executable, "-B", tmp_path / "caller.py"], text=True).split()

    monkeypatch.setenv("PLAYBOOK_CACHE", str(tmp_path / "cache"))
    assert run(3.0) == ["7.0", "0", "1"]
    assert run(3.0, "# a new line\n") == ["7.0", "1", "1"]
    assert run(4.0) == ["9.0", "0", "1"]


def test_warming_up_fills_the_cache_and_shows_a_broken_kernel_in_full(tmp_path, monkeypatch):
    kernels = "".join(f"@kernel\ndef add{n}(x: float) -> float:\n    return x + {n}\n" for n in range(7))
    broken = "@kernel\ndef broken(x: float) -> float:\n    return x.nonsense\n"
    head = "from playbook import kernel\nfrom playbook.kernels.warm import warm_up\n"
    (tmp_path / "many.py").write_text(head + broken + kernels + "warm_up()\n")
    monkeypatch.setenv("PLAYBOOK_CACHE", str(tmp_path / "cache"))
    result = subprocess.run([sys.executable, tmp_path / "many.py"], text=True, capture_output=True)
    assert result.returncode == 1 and "return x.nonsense" in result.stderr
    assert len(list((tmp_path / "cache").glob("add*"))) == 7
