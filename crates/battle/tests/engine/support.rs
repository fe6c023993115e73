//! The generated games, and ways to compile and play them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{
    Battle, Choice, Chooser, Lineup, Opening, Prompt, Refused, Seed, Side, State, Stream, UnitId, Watcher,
};
use tiltyard_battle::transcript::Transcript;
use tiltyard_compile::{Goal, Input, compile};
use tiltyard_game::ir::{Game, Team, Tracing};
use tiltyard_syntax::source::Content;
use tiltyard_testkit::GeneratedGame;

/// By seed. Set `GENERATED_GAMES` for a longer search.
pub static GAMES: LazyLock<Vec<GeneratedGame>> = LazyLock::new(|| {
    let count = std::env::var("GENERATED_GAMES").map_or(300, |count| count.parse().unwrap());
    (0..count).map(GeneratedGame::new).collect()
});

/// A compiled game with its two saved teams.
pub struct Playable {
    pub game: Game,
    teams: [Team; 2],
}

impl Playable {
    /// Panics if the game has an error.
    pub fn new(generated: &GeneratedGame, tracing: Tracing) -> Self {
        Self::from_texts(generated.texts(), tracing)
    }

    pub fn from_texts(texts: BTreeMap<String, String>, tracing: Tracing) -> Self {
        let files = texts.into_iter().map(|(path, text)| (path, Content::Text(text))).collect();
        let compiled = compile(Input::of(files, None), &|_| None, Goal::Run(tracing));
        let errors: Vec<_> = compiled.diagnostics.iter().filter(|finding| finding.is_error()).collect();
        assert!(errors.is_empty(), "{errors:#?}");
        let teams: Vec<_> = compiled.teams.into_iter().map(|saved| saved.team.unwrap()).collect();
        Self { game: compiled.game.unwrap(), teams: teams.try_into().unwrap() }
    }

    pub fn lineups(&self) -> [Lineup<'_>; 2] {
        self.teams.each_ref().map(|team| Lineup::new(&self.game, team))
    }

    /// Plays one battle for a watcher.
    pub fn watch(&self, seed: i64, watcher: &mut dyn Watcher) {
        let (lineups, mut chooser) = (self.lineups(), RandomChooser);
        // A battle that passes its budget has still shown what came before.
        _ = Battle::watched(&self.game, &mut chooser, watcher).run(opening(&lineups, seed));
    }

    /// The events of one battle's log.
    pub fn log(&self, seed: i64) -> Vec<Value> {
        let mut transcript = Transcript::new(Seating::A_FIRST);
        self.watch(seed, &mut transcript);
        transcript.logged_events.into_iter().map(|logged| logged.event).collect()
    }
}

pub fn opening<'a, 'g>(lineups: &'a [Lineup<'g>; 2], seed: i64) -> Opening<'a, 'g> {
    Opening { lineups: lineups.each_ref(), fields: &[], seed: Seed::new(seed) }
}

/// Makes any legal choice. Unlike the `easy` level, it also switches and picks moves that will be blocked.
pub struct RandomChooser;

impl Chooser for RandomChooser {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let switches: Vec<_> = prompt.switches(state).collect();
        if let Some(&entrant) = dice.pick(switches.iter()).filter(|_| dice.below(8) == 0) {
            return Ok(Choice::switch_to(entrant));
        }
        let Some(&option) = dice.pick(prompt.moves.iter()) else { return Ok(Choice::PASS) };
        let mut targets = Vec::new();
        state.list_target_options(prompt.actor, option.def, &mut targets);
        Ok(Choice::use_move(option, dice.pick(targets.into_iter())))
    }

    fn replace(
        &mut self,
        _: &State,
        _: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        Ok(candidates[dice.below(candidates.len())])
    }
}
