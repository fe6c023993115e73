import json
import logging
import multiprocessing
import os
import pickle
import re
import shutil
import signal
import sys
import threading
import time
from pathlib import Path

import polars
import polars.testing
import pytest

import tiltyard

GAME = "setups/lanternfen"
FIGHT = {"teams": ("Wisps", "Mudlarks"), "ai": "easy", "count": 200}
WORDS = "--teams Wisps,Mudlarks --ai easy --count 200"
QUICK = {"ai": "easy", "count": 20}
LURK = "moves.lurk.power"

SAME = [
    ("simulate", FIGHT | {"seed": -4, "one_way": True}, f"{WORDS} --seed=-4 --one-way"),
    ("simulate", {"monster": "duskbat", "ban": "lurk"} | QUICK, "--monster duskbat --ban lurk"),
    ("simulate", {"ai": ("hard", "easy"), "precision": 9}, "--ai hard,easy --precision 9"),
    ("report", QUICK, ""),
    ("meta", QUICK, ""),
    ("matrix", QUICK, ""),
    ("matrix", {"monsters": [], "loadouts": "first"} | QUICK, "--monsters --loadouts first"),
    ("spar", {"species": "duskbat"} | QUICK, "duskbat"),
    ("weigh", FIGHT | {"no_stats": True}, f"{WORDS} --no-stats"),
    ("sweep", FIGHT | {"vary": {LURK: range(20, 41, 10)}}, f"{WORDS} --vary {LURK}=20,30,40"),
    (
        "tune",
        FIGHT | {"vary": {LURK: "10..90"}, "target": "40%..60%"},
        f"{WORDS} --vary {LURK}=10..90 --target 40%..60%",
    ),
    ("coverage", QUICK, ""),
    ("exploit", {"generations": 1} | QUICK, "--generations 1"),
    ("bout", {"ai": ("normal", "easy"), "count": 40}, "--ai normal,easy --count 40"),
    ("habits", FIGHT, WORDS),
    ("battle", {"teams": "Wisps", "ai": "hard", "index": 3}, "--teams Wisps --ai hard --index 3"),
    ("calc", {"user": "duskbat", "target": "lampmoth"}, "--user duskbat --target lampmoth"),
    ("check", {}, ""),
]


@pytest.mark.parametrize(("name", "options", "words"), SAME)
def test_a_method_gives_what_its_command_prints(game, command, name, options, words):
    quick = "--ai easy --count 20" if options.get("count") == 20 else ""
    printed = command(f"{name} {GAME} {words} {quick} --format json")
    assert getattr(game, name)(**options).to_dict() == printed


def test_campaigns_diffs_and_descriptions_do_too(game, command):
    dungeon = tiltyard.load("setups/saltmarrow")
    for name, own in [("campaign", {}), ("simulate", {"campaign": "Descent"})]:
        words = "--campaign Descent" if own else ""
        printed = command(f"{name} setups/saltmarrow {words} --ai easy --count 20 --format json")
        assert getattr(dungeon, name)(**own, **QUICK).to_dict() == printed
    edited = game.edit({LURK: 90})
    printed = command(f"diff {GAME} --set {LURK}=90 {WORDS} --format json")
    assert edited.diff(**FIGHT).to_dict() == printed
    assert game.diff(edited, **FIGHT)["matchups"] == printed["matchups"]
    assert game.show("moves").to_dict() == command(f"show moves --setup {GAME} --format json")


def test_the_config_applies_and_travels(tmp_path, command):
    folder = shutil.copytree(GAME, tmp_path / "game")
    (folder / "tiltyard.toml").write_text('[studies]\nai = "easy"\ncount = 30\nseed = 9\n')
    game, printed = tiltyard.load(folder), command(f"simulate {folder} --format json")
    shutil.rmtree(folder)
    assert pickle.loads(pickle.dumps(game)).simulate()["wins"] == printed["wins"]
    assert printed["battles"] == 30


def test_an_edit_is_a_new_game(game, command):
    edited = game.edit({"moves.moonfall.power": 5}).edit({LURK + "+": 1})
    words = f"--set moves.moonfall.power=5 --set {LURK}+=1"
    printed = command(f"simulate {GAME} {WORDS} {words} --format json")
    assert edited.simulate(**FIGHT).to_dict() == printed != game.simulate(**FIGHT).to_dict()
    assert game.files["Moves.json"] == Path(GAME, "Moves.json").read_text()
    assert edited.files["Moves.json"] != game.files["Moves.json"]
    with pytest.raises(tiltyard.RequestError, match="lurk"):
        game.edit({"moves.lurc.power": 1})


def test_a_game_can_come_from_dictionaries(game):
    files = {path: text for path, text in game.files.items() if not path.startswith("Tests")}
    team = {"members": json.loads(files["Teams/Wisps.json"])["members"]}
    copy = tiltyard.load(files | {"Teams/Mine.json": team})
    mine = copy.simulate(**FIGHT | {"teams": ("Mine", "Mudlarks")})
    assert mine["wins"] == game.simulate(**FIGHT)["wins"]


def test_a_bad_game_raises_what_the_terminal_prints(tmp_path, command, monkeypatch):
    folder = shutil.copytree(GAME, tmp_path / "game")
    (folder / "Moves.json").write_text('[{"id": "poke" "power": 5}]')
    monkeypatch.chdir(tmp_path)
    game = tiltyard.load("game")
    with pytest.raises(tiltyard.GameError) as raised:
        game.simulate(**FIGHT)
    assert str(raised.value) == command(f"simulate game {WORDS}").stderr.rstrip()
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert game.check().failed


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"cuont": 5}, TypeError, "cuont"),
        ({"count": 0}, tiltyard.RequestError, "at least one battle"),
        ({"count": 5, "precision": 1}, tiltyard.RequestError, "cannot be used with"),
        ({"teams": ("Wisps", "Nobody")}, tiltyard.RequestError, "Nobody"),
        ({"ai": "agent:ghost"}, tiltyard.RequestError, "no agent"),
    ],
)
def test_bad_arguments_are_named(game, options, kind, words):
    with pytest.raises(kind, match=words):
        game.simulate(**{"ai": "easy"} | options)


def test_frames_are_those_of_the_files(game, command, tmp_path):
    out = f"--out {tmp_path}/battles.parquet --out-moves {tmp_path}/moves.parquet"
    command(f"simulate {GAME} {WORDS} {out}")
    result = game.simulate(**FIGHT)
    for rows in ("battles", "moves"):
        written = polars.read_parquet(tmp_path / f"{rows}.parquet")
        polars.testing.assert_frame_equal(result.to_polars(rows), written)
    assert result.to_pandas().winner.eq("a").sum() == result["wins"][0]
    sweep = game.sweep({LURK: [20, 90]}, **FIGHT)
    for own in (sweep, pickle.loads(pickle.dumps(sweep))):
        assert polars.DataFrame(own)["score"].to_list() == [one["score"] for one in own["points"]]


def test_a_notebook_shows_plots_and_takes_names_as_text(game):
    named = game.edit({"rules.name": "<script>alert(1)</script>"})
    sweep = named.sweep({LURK: [20, 50, 90]}, **FIGHT)
    assert "<svg" in sweep.html
    assert "<script>alert" not in sweep.html
    for result in (sweep, named.simulate(**FIGHT)):
        assert "alert(1)" in result._repr_html_()
        assert "<script>" not in result._repr_html_()


def test_notes_are_logged(game, caplog):
    with caplog.at_level(logging.WARNING, "tiltyard"):
        game.simulate(**FIGHT, ban="lampmoth")
    assert "banned" in caplog.text


def fight(game):
    return game.simulate(**FIGHT)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_games_and_results_go_between_processes(game, method, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    games = [game.edit({LURK: power}) for power in (5, 95)]
    wanted = [fight(own).to_dict() for own in games]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [result.to_dict() for result in pool.map(fight, games)] == wanted


def test_other_threads_run_and_ctrl_c_stops_a_long_call(game, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)

    def interrupt():
        time.sleep(2)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        game.simulate(**FIGHT | {"count": 10**12})
    signal.signal(signal.SIGINT, before)
    assert "/1,000,000,000,000 battles" in capsys.readouterr().err


def test_the_guides_examples_run(capsys):
    blocks = re.findall(r"```python\n(.*?)```", Path("docs/guides/python.md").read_text(), re.S)
    exec("\n".join(blocks), {})
    printed = capsys.readouterr().out
    assert "Nothing wrong." in printed
    assert "agent:first_legal against easy" in printed
