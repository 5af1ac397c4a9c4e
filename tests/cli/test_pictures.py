import json
import re
import shlex

import click
import pytest
from click.shell_completion import ShellComplete
from lxml import html
from matplotlib.image import imread

from tests.cli.test_commands import CLAIM, CLAIM_FILE, lines, run
from titlegen.cli import main


@pytest.fixture
def pairs(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, sample[:12])))
    return "pairs.jsonl"


def test_the_page_is_whole_and_runs_nothing(tmp_path):
    claim, out = "A lamp(</title><script>) comprising a bulb.", tmp_path / "new/why.HTML"
    flags = "-k", 2, "--prefix", "lamp(</title><script>)"
    result = run("explain", "-", "--out", out, *flags, stdin=claim)
    assert result.stdout == run("predict", "-", *flags, stdin=claim).stdout
    page = html.parse(out)
    assert "(</title><script>)" in page.xpath("string(//h1)")
    assert (len(page.xpath("//svg")), len(page.xpath("//details[@open]"))) == (5, 1)
    assert not page.xpath("//script|//link|//*[@src]|//*[@href]")


def test_explain_takes_the_record_that_is_named(pairs, sample, tmp_path):
    arguments = "explain", pairs, "--out", "why.png", "--panel", "scores"
    assert "first of several" in run(*arguments).stderr
    assert run(*arguments, "--id", sample[3]["id"]).stdout.startswith(sample[3]["id"])
    assert imread(tmp_path / "why.png").std() > 0


def test_compare_crosses_models_and_searches_and_agrees_with_evaluate(pairs):
    ways = "--search", "greedy", "--search", "beam", "--variant", "--beam-size 2 --shrink"
    flags = "--model", "copy", "--model", "chollet", "--beam-size", 3, "--format", "jsonl"
    rows = {row["system"]: row for row in lines(run("compare", pairs, *ways, *flags))}
    assert len(rows) == 7
    for system, same in [
        ("chollet --search beam", "--model chollet --beam-size 3"),
        ("copy --beam-size 2 --shrink", "--beam-size 2 --shrink"),
    ]:
        ours, rule = lines(run("evaluate", pairs, "--format", "jsonl", *same.split()))
        for name in "rouge_l", "best_of_k":
            assert rows[system][name] == pytest.approx(ours[name])
    assert rows["preamble rule"]["rouge_l"] == pytest.approx(rule["rouge_l"])


def test_a_sweep_prints_and_draws_its_conclusion(pairs, tmp_path):
    flags = "--beam-sizes", "1, 4", "--length-norm", "none", "--limit", 10, "--out", "beams.svg"
    printed = run("compare", pairs, "--sweep", *flags).stdout
    assert "on 10 claims" in printed and "gnmt" not in printed
    assert printed.splitlines()[-1] in (tmp_path / "beams.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["explain", CLAIM_FILE, "--out", "why.doc"], 2, ".html, .png"),
        (["explain", "claim.html", "--out", "claim.html"], 2, "overwrite"),
        (["explain", "nowhere.txt", "--out", "a.png"], 1, "nowhere.txt"),
        (["explain", CLAIM_FILE, "--id", "US1", "--out", "a.png"], 1, "no record 'US1'"),
        (["explain", CLAIM_FILE, "--require", "(a)", "--out", "a.png"], 1, "list label"),
        (["explain", CLAIM_FILE, "--rank", 9, "--out", "a.html"], 2, "from 1 to 5"),
        (["compare", CLAIM_FILE], 1, "no titles"),
        (["compare", "pairs.jsonl", "--limit", 3], 1, "at least 10"),
        (["compare", "pairs.jsonl", "--temperature", 2], 2, "--temperature"),
        (["compare", "pairs.jsonl", "--variant", "--beam 3"], 2, "--beam"),
        (["compare", "pairs.jsonl", "--sweep", "--preset", "best"], 2, "no preset"),
        (["compare", "pairs.jsonl", "--sweep", "--search", "greedy"], 2, "greedy"),
        (["compare", "pairs.jsonl", "--beam-sizes", "0,5"], 2, "from 1"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(pairs, tmp_path, arguments, status, cause):
    (tmp_path / "claim.html").write_text(CLAIM)
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr.splitlines()[-1]
    assert len(list(tmp_path.iterdir())) == 2 and (tmp_path / "claim.html").read_text() == CLAIM


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ex", ["explain"]),
        ("predict ", ["<file>"]),
        ("data stats pa", ["<file>"]),
        ("predict --model lu", ["ludwig"]),
        ("compare --model ./", ["<dir>"]),
        ("explain --preset ", ["fast", "best", "diverse"]),
        ("explain --search s", ["sample", "stochastic-beam"]),
        ("predict --rerank l", ["lm", "ludwig"]),
        ("train --config ch", ["chollet"]),
        ("train --data a.csv --valid ", ["<file>"]),
        ("score --title ", []),
    ],
)
def test_the_shell_completes(typed, offered):
    *words, last = typed.split(" ")
    items = ShellComplete(main, {}, "titlegen", "").get_completions(words, last)
    assert [item.value if item.type == "plain" else f"<{item.type}>" for item in items] == offered


def commands(command=main, path=()):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*path, name))


def test_every_command_has_an_example_that_it_accepts():
    for path, command in commands():
        name = " ".join(["titlegen", *path])
        examples = re.findall(rf"^ .*?\b{name} (.*)", run(*path, "--help").stdout, re.MULTILINE)
        assert examples, name
        if not isinstance(command, click.Group):
            for example in examples:
                command.make_context(name, shlex.split(example.partition(" > ")[0]))


def test_the_list_of_commands_has_whole_sentences():
    listed = " ".join(run("--help").stdout.split("Commands:")[1].split())
    assert "attention and the search tree." in listed and "..." not in listed


@pytest.mark.parametrize("command", ["predict", "score", "explain", "evaluate", "compare"])
def test_help_keeps_the_search_options_last(command):
    everyday, search = run(command, "--help").stdout.split("\nSearch options")
    assert "\n  --model" in everyday and "--claim-column" in everyday.split("\nInput options")[1]
    assert "\n  --length-norm" in search and "\n  --length-norm" not in everyday
