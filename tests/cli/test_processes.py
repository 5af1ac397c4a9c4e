"""`titlegen predict` as another program or a shell meets it."""

import json
import signal
import sys
from contextlib import contextmanager
from subprocess import PIPE, Popen
from threading import Timer

import pytest

LAMP = "A solar lamp comprising a panel, a battery and an LED."


@contextmanager
def predicting(*arguments):
    """A process that hangs is killed, which fails the test."""
    command = [sys.executable, "-m", "titlegen", "predict", *map(str, arguments)]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as process:
        (timer := Timer(90, process.kill)).start()
        try:
            yield process
        finally:
            timer.cancel()
            process.kill()


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_each_line_is_answered_before_the_next_is_sent(is_interrupted):
    with predicting("-", "--format", "jsonl", "-k", 1) as process:
        for line in (
            {"id": "a", "claim": LAMP},
            {"id": "b", "claim": ""},
            {"id": "c", "claim": LAMP},
        ):
            print(json.dumps(line), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert (answer["id"], len(answer["titles"])) == (line["id"], bool(line["claim"]))
        if is_interrupted:
            process.send_signal(signal.SIGINT)
        else:
            process.stdin.close()
        assert process.wait() == (130 if is_interrupted else 1)
        assert "Traceback" not in process.stderr.read()


def test_an_interrupt_ends_a_threaded_run_with_status_130(tmp_path):
    """The first window has no claim to search, so its warning comes while the others are busy."""
    rows = [{"claim": "", "abstract": ""}] * 127 + [{"claim": "", "abstract": LAMP}]
    rows += [{"claim": LAMP}] * 384
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    slow = "--search", "mcts", "--max-expansions", 50, "--threads", 2
    with predicting(tmp_path / "in.jsonl", *slow, "--out", tmp_path / "out.csv") as process:
        assert "abstract" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read() == "Interrupted. The same command with --resume goes on.\n"
