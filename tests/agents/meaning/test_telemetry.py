import os
import subprocess
import sys


def test_onnx_runtime_is_told_to_send_nothing_before_it_loads():
    code = (
        "import os, sys, graphresearcher.agents\n"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    )
    variables = {name: one for name, one in os.environ.items() if not name.startswith("ORT_")}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)
        == "1 False\n"
    )
