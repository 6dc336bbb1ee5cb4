import ast
import os
import subprocess
import sys


def test_mutated_files_get_a_result_within_the_caps(checkout):
    done = subprocess.run(
        [sys.executable, "-m", "tests.files.fuzzing", "1", "800"],
        cwd=checkout,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    outcomes = ast.literal_eval(done.stdout)
    assert min(outcomes["True"], outcomes["False"]) > 20
