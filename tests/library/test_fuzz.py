"""Mutated copies of the library's own cases give cases or located errors, and nothing else.

The work is done in a child process with a cap on memory and time. For a longer run:
`python -m tests.library.test_fuzz SEED ROUNDS`.
"""

import random
import re
import resource
import subprocess
import sys
from collections import Counter

from caffe_conformance.harness.library.casefile import parse_case_file
from caffe_conformance.harness.library.load import case_paths
from caffe_conformance.harness.library.undefined import undefined_because

MEMORY_LIMIT = 4 * 2**30
TOKEN = re.compile(r"[\w.+/-]+|\s+|.", re.DOTALL)
AWKWARD = [
    *"[]{}:,#'\"|>-?\t\n\r\x00\x85\ufeff😀",
    *("", "~", "[]", "{}", "[[]]", "&a ", "*a", "<<: ", "!!set ", "---\n", "%YAML 9.9\n", '"\\0"'),
    *("0", "-1", "2147483648", "9" * 5000, "1e999", "nan", "-inf", "1/0", "²", '"\\ud800"'),
    *("{file: .}", "{file: lenet.prototxt}", "{file: " + "x" * 5000 + "}", "{shape: [], fill: 1}"),
]


def specimens():
    for path in case_paths([]):
        head, *cases = re.split(r"(?m)^(?=  - id:)", path.read_text(encoding="utf-8"))
        yield from ((path, head, case) for case in cases if len(case) < 2000 and "slow" not in case)


def mutated(text, chance):
    tokens = TOKEN.findall(text)
    words = [index for index, token in enumerate(tokens) if token[0].isalnum()]
    for _ in range(chance.randint(1, 3)):
        index = chance.choice(words) if chance.random() < 0.7 else chance.randrange(len(tokens))
        tokens[index] = chance.choice(chance.choice([AWKWARD, tokens]))
    return "".join(tokens)[: chance.choice([None] * 9 + [chance.randrange(len(text))])]


def fuzz(seed, rounds):
    chance, pool, seen = random.Random(seed), list(specimens()), Counter()
    for _ in range(rounds):
        path, head, case = chance.choice(pool)
        text = (
            head + mutated(case, chance) if chance.random() < 0.9 else mutated(head, chance) + case
        )
        try:
            file = parse_case_file(text, path)
            assert all(error.path and error.line for error in file.errors)
            for entry in file.entries:
                undefined_because(entry.case.request("caffe-1.0"))
        except BaseException as error:
            error.add_note(ascii(text))
            raise
        seen.update(loaded=len(file.entries), refused=len(file.errors))
    assert min(seen["loaded"], seen["refused"]) > rounds / 20, seen
    return seen


def test_mutated_case_files(checkout):
    command = [sys.executable, "-W", "error", "-m", "tests.library.test_fuzz", "1", "2000"]
    done = subprocess.run(command, cwd=checkout, capture_output=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr.decode()


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    print(fuzz(*map(int, sys.argv[1:])))
