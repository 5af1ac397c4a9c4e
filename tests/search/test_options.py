import json
import math

import click
import numpy as np
import pytest
from click.testing import CliRunner

from titlegen.cli.search_options import search_options
from titlegen.errors import OptionError
from titlegen.search import SearchOptions
from titlegen.search.options import SPECS

resolve = SearchOptions.resolve


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"beam_sise": 3}, "no search option 'beam_sise'; did you mean beam_size"),
        (
            {"search": "bean"},
            "--search must be one of astar, backtrack, beam, greedy, .*not 'bean'",
        ),
        ({"k": 0}, "-k must be a whole number from 1 to 1000, not 0"),
        ({"k": 5.0}, "-k must be a whole number"),
        ({"k": True}, "-k must be a whole number"),
        ({"k": "5"}, "-k must be a whole number"),
        ({"beam_size": 10**9}, "--beam-size must be"),
        ({"shrink": "no"}, "--shrink must be true or false"),
        ({"diversity": math.nan}, "--diversity must be a number"),
        ({"diversity": math.inf}, "--diversity must be a number"),
        ({"diversity": -1}, "--diversity must be a number from 0"),
        ({"search": "sample", "temperature": 0}, "--temperature must be a number above 0"),
        ({"search": "sample", "top_p": 1.5}, "--top-p must be"),
        ({"ban": [3]}, "--ban must be text"),
        ({"ban": "x" * 5000}, "--ban must be text of at most 1000"),
        ({"ban": ";"}, "--ban ';' holds no word"),
        ({"ban": "&"}, "--ban '&' holds no word"),
        ({"ban": "method, system"}, "reads as a list: give each entry its own --ban"),
        ({"require": ""}, "--require '' holds no word"),
        ({"require": [f"w{n}" for n in range(9)]}, "at most 8 phrases"),
        ({"rerank": "lm:heavy"}, "--rerank must be NAME or NAME:WEIGHT"),
        ({"rerank": "lm:-1"}, "--rerank must be NAME or NAME:WEIGHT"),
        ({"rerank": "lm:nan"}, "--rerank must be NAME or NAME:WEIGHT"),
        ({"rerank": ["lm", "lm:2"]}, "names 'lm' twice"),
        ({"rerank": ["none", "lm"]}, "--rerank none"),
        ({"temperature": 0.7}, "--temperature doesn't apply to --search beam"),
        ({"search": "greedy", "beam_size": 3}, "--beam-size doesn't apply to --search greedy"),
        ({"search": "greedy", "rerank": "mbr"}, "--rerank doesn't apply"),
        ({"search": "sample", "shrink": True}, "--shrink doesn't apply"),
        ({"search": "mcts", "future_cost": 1}, "--future-cost doesn't apply"),
        ({"search": "astar", "shortlist": 50}, "--shortlist doesn't apply"),
        ({"search": "backtrack", "backtrack_form": "dynamic", "beam_size": 2}, "its own width"),
        ({"length_penalty": 0.7}, "--length-penalty needs --length-norm gnmt"),
        ({"candidates": 50}, "--candidates needs --chooser, --rerank"),
        ({"candidates": 2, "rerank": "mbr"}, "--candidates 2 is below -k 5"),
        ({"mbr_temperature": 2}, "--mbr-temperature needs --rerank mbr"),
        ({"complementary": True, "k": 1}, "--complementary needs -k"),
        ({"min_length": 5, "max_length": 4}, "--min-length 5 is above --max-length 4"),
        ({"prefix": "a b c", "max_length": 2}, "--prefix 'a b c' is longer than --max-length"),
        ({"require": "Solar cell", "ban": "CELL"}, "--require 'Solar cell' contradicts --ban"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_option_is_refused_by_name(given, message):
    with pytest.raises(OptionError, match=message) as refusal:
        resolve(given, {})
    assert len(str(refusal.value).splitlines()) == 1
    if "beam_sise" not in given:
        with pytest.raises(OptionError, match=message):
            SearchOptions(**given)


def test_an_option_that_does_not_fit_is_refused_even_at_its_default():
    with pytest.raises(OptionError, match="--particles"):
        resolve({"particles": 100}, {})


def test_harmless_values_are_accepted():
    given = {"search": "greedy", "seed": np.int64(7), "shrink": False, "beam_size": None, "ban": []}
    assert resolve(given, {}) == SearchOptions(search="greedy", seed=7)
    assert resolve({"require": "solar cell", "ban": "cel"}, {}).required == (("solar", "cell"),)
    paths = resolve({"rerank": ["C:\\runs\\one", "a:b/two:0.5"]}, {})
    assert paths.rerankers == {"C:\\runs\\one": None, "a:b/two": 0.5}


def test_phrases_are_read_as_parts_of_a_title():
    options = SearchOptions(prefix="System, ", require=["12 A fuse /", "oil & gas,"], ban="pump,")
    assert options.prefix_words == ("System", ",")
    assert options.required == (("12", "A", "fuse"), ("oil", "and", "gas"))
    assert options.banned == (("pump",),)
    assert SearchOptions(ban=",").banned == ((",",),)


TUNED = {
    "beam_size": 12,
    "length_norm": "gnmt",
    "length_penalty": 0.9,
    "diversity": 0.2,
    "min_length": 3,
    "rerank": ["mbr:4"],
    "mbr_temperature": 2,
}


@pytest.mark.parametrize(
    ("given", "dropped"),
    [
        ({}, []),
        ({"length_norm": "none"}, ["length_penalty"]),
        ({"length_penalty": 0.1}, []),
        ({"max_length": 2}, ["min_length"]),
        ({"rerank": "none"}, ["mbr_temperature"]),
        ({"search": "astar"}, ["diversity"]),
        ({"search": "sample"}, ["diversity", "beam_size", "mbr_temperature"]),
        ({"search": "greedy"}, ["diversity", "beam_size", "rerank", "mbr_temperature"]),
    ],
    ids=str,
)
def test_defaults_apply_only_where_they_fit(given, dropped):
    kept = {name: value for name, value in TUNED.items() if name not in dropped}
    assert resolve(given, TUNED) == SearchOptions(**kept | given)


def test_the_width_makes_room_for_k():
    assert [resolve({"k": k}, {}).width for k in (1, 9)] == [5, 9]
    assert [resolve({"k": k}, TUNED).width for k in (1, 20)] == [12, 20]
    assert resolve({"k": 20, "beam_size": 2}, TUNED).width == 2


@click.command()
@click.option("--preset")
@search_options
def command(preset, search):
    click.echo(json.dumps([preset, search]))


@pytest.mark.parametrize(
    ("arguments", "given"),
    [
        ("", {}),
        ("-k 3 --search ASTAR --seed 0", {"k": 3, "search": "astar", "seed": 0}),
        ("--nbest 2 --no-well-formed --shrink", {"k": 2, "well_formed": False, "shrink": True}),
        ("--ban x --ban y --top-p .5", {"ban": ["x", "y"], "top_p": 0.5}),
    ],
)
def test_the_command_line_passes_on_only_what_was_typed(arguments, given):
    result = CliRunner().invoke(command, ["--preset", "best", *arguments.split()])
    assert json.loads(result.output) == ["best", given]


def test_every_option_is_in_the_help_and_the_manual(request):
    manual = (request.config.rootpath / "docs" / "searches.md").read_text(encoding="utf-8")
    usage = CliRunner().invoke(command, ["--help"]).output
    for name in SPECS:
        flag = "--nbest" if name == "k" else "--" + name.replace("_", "-")
        assert flag in usage and flag in manual
