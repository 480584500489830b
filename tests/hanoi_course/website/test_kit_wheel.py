import subprocess
import sys

import pytest

from hanoi_course.website.kit_wheel import kit_wheel


@pytest.mark.slow
def test_the_wheel_on_the_site_installs_a_whole_kit(tmp_path):
    ((name, data),) = kit_wheel().items()
    (tmp_path / name).write_bytes(data)
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*install, "--target", "kit", name], cwd=tmp_path, check=True)
    kit = tmp_path / "kit"
    code = "from hanoi_course.notebook_files import notebooks; print(notebooks()[-1])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=kit, text=True).startswith(
        str(kit)
    )
    command = [sys.executable, "-m", "hanoi_kit", "assign", "02", "strings", "-o", "hw.ipynb"]
    subprocess.run(command, cwd=kit, check=True)
    for pattern in "*/hanoi-kit*", "etc/jupyter/*/hanoi_kit.json", "*.dist-info/licenses/LICENSE":
        assert list(kit.glob(pattern)), pattern
