//! A battle from its start to its end.

use std::ops::Range;

use tiltyard_game::ir::{Expr, FieldId, Game, ResourceId};
use tiltyard_game::vocabulary::{Event, StackUse, StartSide};

use super::budget::Budget;
use super::campaign::carry::Carried;
use super::choice::asking::Offer;
use super::mechanisms::health::Revival;
use super::moves::TargetRecord;
use super::refereeing::Refereeing;
use super::schedule::plans::Plan;
use super::{
    Chooser, Dice, Frame, Halt, HeldStatus, Lineup, Moment, Observer, Purpose, Question, Seed, Side, State,
    Stream, Trace, UnitId, Watcher,
};

/// A battle that reaches this many turns is a draw, whatever the rules say.
pub const MAX_TURNS: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    Won(Side),
    /// Both sides fainted.
    BothFell,
    /// The rules' turn limit.
    TurnLimit,
    /// No action bar can fill, or it is a stalemate.
    Standstill,
    /// [`MAX_TURNS`].
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    pub turns: u32,
}

/// What one battle starts from.
#[derive(Clone, Copy, Debug)]
pub struct Opening<'a, 'g> {
    /// By seat. An enemy's, or a campaign's, is second.
    pub lineups: [&'a Lineup<'g>; 2],
    /// These are permanent, and are set after the rules' own start fields.
    pub fields: &'a [(FieldId, StartSide)],
    pub seed: Seed,
}

/// Runs battles of one game, one after another, in the same buffers.
pub struct Battle<'g, C, O> {
    pub chooser: C,
    pub observer: O,
    /// A watched battle stops, as if a choice had been refused, once this round is over.
    pub last_round: Option<u32>,
    pub(crate) state: State<'g>,
    pub(crate) game: &'g Game,
    pub(crate) dice: Dice,
    /// The choosers' own streams, by seat.
    pub(crate) policy_dice: [Stream; 2],
    seed: Seed,
    pub(crate) refereeing: Refereeing<'g>,
    pub(crate) budget: Budget,
    pub(crate) running: Running<'g>,
    /// The actions that have been chosen for this turn.
    pub(crate) plans: Vec<Plan<'g>>,
    /// By side.
    pub(crate) offers: [Offer<'g>; 2],
    /// A stack of the lists of monsters that are being walked.
    pub(crate) lists: Vec<UnitId>,
    /// Monsters with a number each, while they are being ranked.
    pub(crate) ranked: Vec<(f64, UnitId)>,
    /// When to copy the state, and the copy once it is made.
    pub(crate) copy: Option<(Moment, Option<Box<State<'g>>>)>,
    pub(crate) carried: Carried,
    pub(crate) question: Option<Box<Question<'g>>>,
}

/// What the moves and events that are running keep until they end.
#[derive(Debug, Default)]
pub(crate) struct Running<'g> {
    /// How many events are open inside one another.
    pub events: u32,
    /// How many moves effects have running inside one another.
    pub nested_moves: u32,
    /// A stack of the moves' targets.
    pub targets: Vec<TargetRecord>,
    /// The revives that wait for a faint to end.
    pub revivals: Vec<Revival<'g>>,
    /// The resources that the moves have cost their users the last of.
    pub emptied: Vec<(UnitId, ResourceId)>,
    /// What the innermost volley has dealt so far.
    pub volley_damage: i32,
    /// Whether a faint has ended the turn during this action.
    pub is_cut_short: bool,
    /// In a watched battle, each monster whose latest choice names targets of a move with `maxTargets`, and a target.
    pub named_targets: Vec<[UnitId; 2]>,
    /// The ticks of the turn that is beginning.
    pub ticks: Vec<(HeldStatus<'g>, StackUse, i32)>,
}

/// The engine is compiled once for every battle that is watched rather than counted.
pub type WatchedBattle<'a, 'g> = Battle<'g, &'a mut dyn Chooser, &'a mut dyn Watcher>;

impl<'a, 'g> WatchedBattle<'a, 'g> {
    pub fn watched(game: &'g Game, chooser: &'a mut dyn Chooser, watcher: &'a mut dyn Watcher) -> Self {
        Self::new(game, chooser, watcher)
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub fn new(game: &'g Game, chooser: C, observer: O) -> Self {
        let seed = Seed::new(0);
        Self {
            chooser,
            observer,
            last_round: None,
            state: State::new(game, None),
            game,
            dice: Dice::new(seed.stream(0)),
            policy_dice: [seed.stream(1), seed.stream(2)],
            seed,
            refereeing: Refereeing::default(),
            budget: Budget::default(),
            running: Running::default(),
            plans: Vec::new(),
            offers: Default::default(),
            lists: Vec::new(),
            ranked: Vec::new(),
            copy: None,
            carried: Carried::default(),
            question: None,
        }
    }

    /// Has a traced game's formulas report to `trace`.
    pub fn traced(mut self, trace: &'g Trace) -> Self {
        self.state.formulas.trace = Some(trace);
        self
    }

    /// The state of the battle that ran last.
    pub fn state(&self) -> &State<'g> {
        &self.state
    }

    /// The battle's own dice, as this turn has left them.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    pub fn dice_mut(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// The state, with the observer.
    pub fn state_and_observer(&mut self) -> (&State<'g>, &mut O) {
        (&self.state, &mut self.observer)
    }

    pub fn state_and_chooser(&mut self) -> (&State<'g>, &mut C) {
        (&self.state, &mut self.chooser)
    }

    pub fn run(&mut self, opening: Opening<'_, 'g>) -> Result<Outcome, Halt> {
        self.start(opening);
        loop {
            if let Some(halt) = self.halted() {
                return Err(halt);
            }
            if O::READS_MESSAGES && self.is_at_pause() {
                self.tell_rolls(None);
                return Err(Halt::Refused);
            }
            if let Some(ending) = self.play_turn().and_then(|ending| self.go_on(opening, ending)) {
                return Ok(Outcome { ending, turns: self.state.turns_in_all() });
            }
        }
    }

    fn is_at_pause(&self) -> bool {
        let state = &self.state;
        self.last_round == Some(state.round())
            && state.schedule.round.action == 0
            && !state.is_decided()
            && Some(state.turn) != self.game.rules.turn_limit
    }

    /// Goes as far as the first turn.
    pub fn start(&mut self, opening: Opening<'_, 'g>) {
        if opening.lineups[1].route().is_some() {
            return self.start_at(opening, 0);
        }
        self.state.reset(opening.lineups);
        self.begin(opening.seed);
        self.open(opening.fields);
    }

    /// Sets the fields, and brings the leads in.
    pub(crate) fn open(&mut self, fields: &[(FieldId, StartSide)]) {
        self.chooser.begin_battle();
        self.set_first_fields(fields);
        self.place_leads();
        self.start_schedule();
        let leads = self.fastest_first();
        for event in [Event::SwitchIn, Event::BattleStart] {
            for at in leads.clone() {
                self.fire_if_active(event, self.lists[at]);
            }
        }
        self.lists.truncate(leads.start);
        self.settle();
        self.judge_faints();
    }

    /// Takes up a copy of a battle at a choice, so that a player can try out what may follow. It plays the rest of
    /// the turn in which `actor`, or else a side that must replace, was asked. The dice are those of `seed`.
    pub fn resume(&mut self, state: &State<'g>, actor: Option<UnitId>, seed: Seed) {
        self.take_up(state, seed);
        self.resume_turn(actor);
        self.judge_turn();
    }

    /// The same, but it plays nothing.
    #[inline]
    pub fn take_up(&mut self, state: &State<'g>, seed: Seed) {
        self.state.clone_from(state);
        self.state.formulas.trace = None;
        self.begin(seed);
    }

    pub(crate) fn begin(&mut self, seed: Seed) {
        let seed = self.state.run.map_or(seed, |run| run.seed(seed));
        (self.seed, self.running.events, self.running.nested_moves) = (seed, 0, 0);
        self.budget.reset();
        self.lists.clear();
        self.running.targets.clear();
        self.running.revivals.clear();
        self.withdraw_offers();
        self.open_turn(self.state.turn);
    }

    /// Plays one turn, unless the battle or a run's encounter is over. Between two calls all that matters is
    /// in the state.
    pub fn play_turn(&mut self) -> Option<Ending> {
        if self.state.is_decided() {
            let winner = Side::BOTH.into_iter().find(|&side| self.state.is_standing(side));
            return Some(winner.map_or(Ending::BothFell, Ending::Won));
        }
        if self.state.turn == MAX_TURNS {
            return Some(Ending::Unfinished);
        }
        if Some(self.state.turn) == self.game.rules.turn_limit {
            return Some(Ending::TurnLimit);
        }
        self.open_turn(self.state.turn + 1);
        if O::READS_MESSAGES && !self.state.has_rounds() && !self.survives_overrides() {
            return None;
        }
        let ending = self.play_scheduled_turn();
        self.judge_turn();
        ending
    }

    /// Makes the overrides before a turn that is in no round, as a part of that turn. False if they end the battle.
    fn survives_overrides(&mut self) -> bool {
        self.state.turn += 1;
        if self.make_overrides() {
            self.settle();
        }
        let goes_on = !self.state.is_decided();
        self.state.turn -= u32::from(goes_on);
        goes_on
    }

    /// After an answer, in a watched battle.
    pub(crate) fn take_new_dice(&mut self) {
        if let Some(seed) = self.chooser.new_dice() {
            (self.seed, self.dice.stream) = (seed, seed.child(u64::MAX).stream(0));
        }
    }

    /// Keys the streams afresh, so that one extra draw does not change the rolls of later turns.
    #[inline]
    fn open_turn(&mut self, turn: u32) {
        let is_hashed = O::READS_MESSAGES && self.refereeing.is_hashed;
        let key = if is_hashed { self.seed.hashed(turn.into()) } else { self.seed.child(turn.into()) };
        self.dice.stream = key.stream(0);
        self.policy_dice = [key.stream(1), key.stream(2)];
        self.budget.open_turn();
    }

    #[inline(always)]
    pub(crate) fn eval(&mut self, expr: &Expr, frame: &Frame<'g>) -> f64 {
        self.state.eval(expr, frame, &mut self.dice)
    }

    /// Rolls a percent chance. Without one, the thing always happens.
    #[inline(always)]
    pub(crate) fn rolls(&mut self, chance: &Option<Expr>, frame: &Frame<'g>) -> bool {
        chance.as_ref().is_none_or(|chance| {
            let percent = self.eval(chance, frame);
            self.dice.passes(Purpose::Chance, percent / 100.0)
        })
    }

    /// Pushes a list of monsters on the stack. Whoever walks it takes it off.
    #[inline(always)]
    pub(crate) fn list(
        &mut self,
        fill: impl FnOnce(&State<'g>, &mut Dice, &mut Vec<UnitId>),
    ) -> Range<usize> {
        let start = self.lists.len();
        fill(&self.state, &mut self.dice, &mut self.lists);
        start..self.lists.len()
    }

    /// Walks the list on top of the stack, and takes it off.
    #[inline(always)]
    pub(crate) fn walk(&mut self, list: Range<usize>, mut visit: impl FnMut(&mut Self, UnitId)) {
        for at in list.clone() {
            visit(self, self.lists[at]);
        }
        self.lists.truncate(list.start);
    }
}
