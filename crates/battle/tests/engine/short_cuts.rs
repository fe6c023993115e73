//! Every quicker way of the engine and of the lowering gives what the long way gives.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

use tiltyard_battle::engine::{Battle, Chooser, Frame, Note, Observer, ShortCut, State, Watcher, Wording};
use tiltyard_game::ir::{EventSet, Tracing};
use tiltyard_game::vocabulary::{Event, Word};

use crate::support::{GAMES, Playable, RandomChooser, opening};

/// Allows some short cuts, and keeps a digest of what happens.
#[derive(Default)]
struct Referee {
    allowed: Vec<ShortCut>,
    taken: Vec<ShortCut>,
    digest: DefaultHasher,
}

impl Observer for Referee {
    const READS_MESSAGES: bool = false;

    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        std::mem::discriminant(&note).hash(&mut self.digest);
        if let Note::Damaged { source, credit, .. } | Note::Healed { source, credit, .. } = note {
            credit.first(source).hash(&mut self.digest);
        }
        state.units.iter().for_each(|unit| unit.health.hp.hash(&mut self.digest));
    }

    fn allows(&mut self, short_cut: ShortCut) -> bool {
        let is_allowed = self.allowed.contains(&short_cut);
        if is_allowed && !self.taken.contains(&short_cut) {
            self.taken.push(short_cut);
        }
        is_allowed
    }
}

struct IdleWatcher;

impl Watcher for IdleWatcher {
    fn note<'g>(&mut self, _: &State<'g>, _: Note<'_, 'g>, _: Option<Wording<'g>>) {}
}

/// What a battle came to, as `Debug` shows it, so that a new field of the state is compared too.
struct Record {
    /// After each turn: its dice, which show how many were drawn, and any ending.
    turns: Vec<String>,
    state: String,
}

impl Record {
    fn of<'g>(
        playable: &'g Playable,
        battle: &mut Battle<'g, impl Chooser, impl Observer>,
        seed: i64,
    ) -> Self {
        battle.start(opening(&playable.lineups(), seed));
        let (mut turns, mut ending) = (Vec::new(), None);
        while ending.is_none() && battle.halted().is_none() {
            ending = battle.play_turn();
            turns.push(format!("{:?}", (battle.dice(), ending, battle.halted())));
        }
        // Reading every stat fills their caches, which may otherwise differ.
        let state = battle.state();
        for unit in state.units.ids() {
            playable.game.stats.ids().for_each(|stat| _ = state.stat(unit, stat));
        }
        Self { turns, state: format!("{state:?}") }
    }

    fn assert_same(&self, other: &Self, case: &str) {
        assert_same_items(&self.turns, &other.turns, case);
        if self.state != other.state {
            let [one, other] = [self, other].map(|record| record.state.split(", ").collect::<Vec<_>>());
            assert_same_items(&one, &other, case);
        }
    }
}

/// Shows only the first difference and what leads up to it, as the lists are long.
fn assert_same_items<T: Debug + PartialEq>(one: &[T], other: &[T], case: &str) {
    let at = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    let [one, other] = [one, other].map(|items| &items[at.saturating_sub(3)..items.len().min(at + 1)]);
    assert_eq!(one, other, "{case} differs at item {at}");
}

#[test]
fn short_cuts_on_and_off_give_equal_states() {
    let mut games_that_took = ShortCut::ALL.map(|short_cut| (short_cut, 0));
    for (number, game) in GAMES.iter().enumerate() {
        let playable = Playable::new(game, Tracing::Off);
        let [mut quick, mut long] = [ShortCut::ALL.to_vec(), Vec::new()].map(|allowed| {
            Battle::new(&playable.game, RandomChooser, Referee { allowed, ..Referee::default() })
        });
        let (mut chooser, mut watcher) = (RandomChooser, IdleWatcher);
        let mut watched = Battle::watched(&playable.game, &mut chooser, &mut watcher);
        for seed in 0..3 {
            let case = format!("battle {seed} of game {number}");
            let expected = Record::of(&playable, &mut long, seed);
            Record::of(&playable, &mut quick, seed).assert_same(&expected, &case);
            assert_eq!(quick.observer.digest.finish(), long.observer.digest.finish(), "the notes of {case}");
            Record::of(&playable, &mut watched, seed).assert_same(&expected, &format!("watched {case}"));
        }
        for (short_cut, count) in &mut games_that_took {
            *count += usize::from(quick.observer.taken.contains(short_cut));
        }
    }
    println!("games that took each short cut: {games_that_took:?}");
    assert!(games_that_took.iter().all(|&(_, count)| count * 10 >= GAMES.len()));
}

/// Tracing keeps formulas from being fused, folded into a monster or a move, or cached. The rest is cleared by hand.
#[test]
fn a_game_that_is_lowered_without_short_cuts_gives_the_same_log() {
    for (number, game) in GAMES.iter().enumerate() {
        let [quick, mut long] = [Tracing::Off, Tracing::Parts].map(|tracing| Playable::new(game, tracing));
        long.game.heard =
            Event::ALL.iter().fold(EventSet::default(), |all, &event| all | EventSet::of(event));
        (long.game.is_tactical, long.game.watches_damage) = (true, true);
        long.game.rules.stats.stages.tabled.clear();
        long.game.rules.stats.stages.is_neutral_at_zero = false;
        assert_same_items(&quick.log(0), &long.log(0), &format!("game {number}"));
    }
}

/// Of each move of each monster on each other, and of the frame that its triggers would be estimated in.
fn estimates(state: &State) -> Vec<String> {
    let mut all = Vec::new();
    for pair @ [user, target] in
        state.units.ids().flat_map(|user| state.all_active().map(move |target| [user, target]))
    {
        all.push(format!("{:?}", state.usual_share(user, target)));
        for def in state[user].moves.iter().map(|known| known.def) {
            let mut frame = Frame::empty();
            let (strike, volley) = (
                state.estimate_strike(pair, def, 1, Some(&mut frame)),
                state.estimate_volley(pair, def, 1, true),
            );
            let power = frame.in_play.take().map(|in_play| in_play.power);
            all.push(format!("{:?}", (strike, volley, power, frame)));
        }
    }
    all
}

/// A copy of a state remembers nothing.
#[test]
fn estimates_that_were_kept_equal_fresh_ones() {
    for (number, game) in GAMES.iter().enumerate() {
        let playable = Playable::new(game, Tracing::Off);
        let mut battle = Battle::new(&playable.game, RandomChooser, ());
        for seed in 0..2 {
            battle.start(opening(&playable.lineups(), seed));
            while battle.state().turn < 12 && battle.halted().is_none() && battle.play_turn().is_none() {
                let case = format!("turn {} of battle {seed} of game {number}", battle.state().turn);
                assert_same_items(&estimates(battle.state()), &estimates(&battle.state().clone()), &case);
            }
        }
    }
}
