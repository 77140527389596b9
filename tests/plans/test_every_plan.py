from pathlib import Path

import plans


def test_every_plan_has_a_test_file():
    names = {path.stem for path in Path(plans.__file__).parent.glob("[!_]*.py")}
    untested = sorted(name for name in names if not Path(__file__).with_name(f"test_{name}.py").exists())
    assert names and not untested, f"add tests/plans/test_NAME.py for {untested}"
