"""Balances a match-up on two objectives with Optuna: an even score, and short battles."""

import optuna

import tiltyard

game = tiltyard.load("setups/lanternfen")
PATHS = ["moves.lurk.power", "moves.moonfall.power", "monsters.lampmoth.baseStats.vigour"]


def measure(values: dict[str, int]) -> tuple[float, float]:
    """Give the score's distance from even, and the mean length of a battle."""
    result = game.edit(values).simulate(teams=("Wisps", "Mudlarks"), ai="normal", count=2000)
    return abs(result["score"] - 0.5), result["turns"]["mean"]


optuna.logging.set_verbosity(optuna.logging.WARNING)
study = optuna.create_study(
    directions=["minimize", "minimize"], sampler=optuna.samplers.TPESampler(seed=1)
)
study.optimize(
    lambda trial: measure({path: trial.suggest_int(path, 10, 120) for path in PATHS}), n_trials=80
)

print("As it is: {:.1%} from even, {:.1f} turns".format(*measure({})))
for best in sorted(study.best_trials, key=lambda trial: trial.values):
    print("{:.1%} from even, {:.1f} turns:".format(*best.values), best.params)
