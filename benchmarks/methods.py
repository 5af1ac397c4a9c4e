"""The settings that the manual compares and shows. The first is the baseline."""

METHODS = [
    {},
    {"preset": "fast"},
    {"preset": "best"},
    {"preset": "diverse"},
    {"score_threshold": 0},
    {"chooser": False},
    {"search": "greedy"},
    {"shrink": True},
    {"beam_size": 20},
    {"search": "sample"},
    {"search": "sample", "temperature": 0.7, "top_p": 0.9},
    {"search": "stochastic-beam"},
    {"search": "astar", "length_norm": "none"},
    {"search": "backtrack"},
    {"search": "backtrack", "backtrack_form": "branch"},
    {"search": "backtrack", "backtrack_form": "dynamic"},
    {"search": "particle"},
    {"search": "mcts"},
    {"beam_threshold": 3},
    {"shortlist": 200},
    {"length_norm": "none"},
    {"length_norm": "average"},
    {"length_norm": "gnmt", "length_penalty": 0.6},
    {"length_norm": "predicted"},
    {"coverage_penalty": 0.01},
    {"diversity": 1},
    {"future_cost": 0.5},
    {"rerank": "lm"},
    {"rerank": "reverse"},
    {"rerank": "ludwig:0.02"},
    {"rerank": "mbr"},
    {"complementary": True, "candidates": 30},
]

CONSTRAINTS = [
    {"prefix": "Predicting"},
    {"require": "gearbox"},
    {"ban": "method"},
    {"min_length": 12},
    {"max_length": 4},
    {"style": "broad"},
    {"style": "descriptive"},
    {"no_repeat_ngram_size": 1},
]


def as_flags(options):
    flags = []
    for name, value in options.items():
        flag, text = f"--{name.replace('_', '-')}", f'"{value}"' if " " in str(value) else value
        switches = {True: flag, False: f"--no-{flag[2:]}"}
        flags.append(switches[value] if isinstance(value, bool) else f"{flag} {text}")
    return " ".join(flags)
