//! A battle from its start to its end, and the budget that makes sure it has one.

use std::ops::Range;

use tiltyard_game::ir::{Expr, FieldId, Game, Message, ResourceId};
use tiltyard_game::vocabulary::{Event, StackUse, StartSide, TurnSystem};
use tiltyard_syntax::source::Span;

use super::choice::Offer;
use super::dice::{Dice, Purpose};
use super::moves::Struck;
use super::schedule::Plan;
use super::unit::{HeldStatus, Revival};
use super::{
    Chooser, Decision, Fill, Frame, Lineup, MoveOption, Note, Observer, Prompt, Refused, Seed, Side, State,
    Stream, Trace, UnitId, Watcher, Wording,
};

/// A battle that reaches this many turns is a draw, whatever the rules say.
pub const MAX_TURNS: u32 = 100_000;

/// A budget of hits, trigger firings and effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Turn,
    Battle,
}

impl Limit {
    pub fn steps(self) -> u32 {
        match self {
            Self::Turn => 1_000_000,
            Self::Battle => 20_000_000,
        }
    }
}

/// Why a battle stopped short of an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OverBudget(Limit),
    Refused,
}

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
    /// By seat.
    pub lineups: [&'a Lineup<'g>; 2],
    /// Set for good, after the rules' own start fields.
    pub fields: &'a [(FieldId, StartSide)],
    pub seed: Seed,
}

/// Runs battles of one game, one after another, in the same buffers.
pub struct Battle<'g, C, O> {
    pub chooser: C,
    pub observer: O,
    /// A watched battle stops, as if a choice had been refused, once this round is over.
    pub last_round: Option<u32>,
    pub(super) state: State<'g>,
    pub(super) game: &'g Game,
    pub(super) dice: Dice,
    policy_dice: [Stream; 2],
    seed: Seed,
    steps: u32,
    /// The count of steps that this turn may not pass.
    step_limit: u32,
    pub(super) halt: Option<Halt>,
    /// The triggers and moves that were running when the budget ran out, innermost first.
    pub(super) trail: Vec<Span>,
    pub(super) open_events: u32,
    pub(super) nested_moves: u32,
    /// A stack of the lists of monsters that are being walked.
    pub(super) lists: Vec<UnitId>,
    /// A stack of the targets of the moves that are running.
    pub(super) struck: Vec<Struck>,
    pub(super) waiting_revivals: Vec<Revival<'g>>,
    /// The resources that the running moves have cost their users the last of.
    pub(super) emptied: Vec<(UnitId, ResourceId)>,
    /// What the running volley has dealt so far.
    pub(super) dealt: i32,
    /// Those of the turn that is beginning.
    pub(super) ticks: Vec<(HeldStatus<'g>, StackUse, i32)>,
    pub(super) plans: Vec<Plan<'g>>,
    /// By side.
    offers: [Offer<'g>; 2],
    /// Monsters with a number each, while they are being ranked.
    pub(super) ranked: Vec<(f64, UnitId)>,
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
            emptied: Vec::new(),
            state: State::new(game, None),
            game,
            dice: Dice::new(seed.stream(0)),
            policy_dice: [seed.stream(1), seed.stream(2)],
            seed,
            steps: 0,
            step_limit: 0,
            halt: None,
            trail: Vec::new(),
            open_events: 0,
            nested_moves: 0,
            lists: Vec::new(),
            struck: Vec::new(),
            waiting_revivals: Vec::new(),
            dealt: 0,
            ticks: Vec::new(),
            plans: Vec::new(),
            offers: Default::default(),
            ranked: Vec::new(),
        }
    }

    /// Has a traced game's formulas report to `trace`.
    pub fn traced(mut self, trace: &'g Trace) -> Self {
        self.state.trace = Some(trace);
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

    /// The state, with the observer.
    pub fn state_and_observer(&mut self) -> (&State<'g>, &mut O) {
        (&self.state, &mut self.observer)
    }

    pub fn halted(&self) -> Option<Halt> {
        self.halt
    }

    /// After [`Halt::OverBudget`], the triggers and moves that were running, innermost first.
    pub fn trail(&self) -> &[Span] {
        &self.trail
    }

    pub fn run(&mut self, opening: Opening<'_, 'g>) -> Result<Outcome, Halt> {
        self.start(opening);
        loop {
            if let Some(halt) = self.halt {
                return Err(halt);
            }
            if O::READS_MESSAGES && self.is_at_pause() {
                self.tell_rolls(None);
                return Err(Halt::Refused);
            }
            if let Some(ending) = self.play_turn() {
                return Ok(Outcome { ending, turns: self.state.turn });
            }
        }
    }

    fn is_at_pause(&self) -> bool {
        let state = &self.state;
        self.last_round == Some(state.round())
            && state.action == 0
            && !state.is_decided()
            && Some(state.turn) != self.game.rules.turn_limit
    }

    /// Goes as far as the first turn.
    pub fn start(&mut self, opening: Opening<'_, 'g>) {
        self.state.reset(opening.lineups);
        self.begin(opening.seed);

        self.set_start_fields(opening.fields);
        self.place_leads();
        if self.game.rules.turn_system == TurnSystem::ActionBar {
            self.fill_starting_bars();
        }
        let leads = self.fastest_first();
        for event in [Event::SwitchIn, Event::BattleStart] {
            for at in leads.clone() {
                self.fire_if_active(event, self.lists[at]);
            }
        }
        self.lists.truncate(leads.start);
        self.settle_opening();
    }

    pub(super) fn take_up(&mut self, state: &State<'g>, seed: Seed) {
        self.state.copy_from(state);
        self.begin(seed);
    }

    fn begin(&mut self, seed: Seed) {
        (self.seed, self.steps, self.open_events, self.nested_moves) = (seed, 0, 0, 0);
        self.halt = None;
        self.trail.clear();
        self.lists.clear();
        self.struck.clear();
        self.waiting_revivals.clear();
        self.withdraw_offers();
        self.open_turn(self.state.turn);
    }

    pub(super) fn settle_opening(&mut self) {
        self.replace_fainted();
        if self.game.rules.turn_system == TurnSystem::ActionValue {
            self.retime();
        }
    }

    /// Plays one turn, unless the battle is over. Between two calls all that matters is
    /// in the state.
    pub fn play_turn(&mut self) -> Option<Ending> {
        if self.state.is_decided() {
            let winner = Side::BOTH.into_iter().find(|&side| self.state.camps[side as usize].standing > 0);
            return Some(winner.map_or(Ending::BothFell, Ending::Won));
        }
        if self.state.turn == MAX_TURNS {
            return Some(Ending::Unfinished);
        }
        if Some(self.state.turn) == self.game.rules.turn_limit {
            return Some(Ending::TurnLimit);
        }
        self.open_turn(self.state.turn + 1);
        match self.game.rules.turn_system {
            TurnSystem::SpeedOrder if let Some(round) = self.game.rules.round => {
                self.play_action(round);
                return None;
            }
            TurnSystem::SpeedOrder => self.play_speed_turn(),
            TurnSystem::ActionValue => return self.play_timed_turn(),
            TurnSystem::ActionBar => {
                let Some((actor, extra)) = self.next_actor() else { return Some(Ending::Standstill) };
                self.play_bar_turn(actor, extra);
            }
        }
        self.replace_fainted();
        None
    }

    /// Keys the streams afresh, so that one extra draw does not change the luck of later turns.
    #[inline]
    fn open_turn(&mut self, turn: u32) {
        let key = self.seed.child(turn.into());
        self.dice.stream = key.stream(0);
        self.policy_dice = [key.stream(1), key.stream(2)];
        self.step_limit = (self.steps + Limit::Turn.steps()).min(Limit::Battle.steps());
    }

    /// Counts one hit, trigger firing or effect against the budget. False once the battle has halted.
    #[inline(always)]
    #[must_use]
    pub(super) fn spend(&mut self) -> bool {
        if self.steps < self.step_limit {
            self.steps += 1;
            return true;
        }
        self.stop(Halt::OverBudget(if self.steps == Limit::Battle.steps() {
            Limit::Battle
        } else {
            Limit::Turn
        }));
        false
    }

    #[inline(always)]
    pub(super) fn can_spend(&self, steps: u32) -> bool {
        self.steps + steps <= self.step_limit
    }

    /// Halts the battle. What is running winds down unseen: nothing more is spent, asked or
    /// logged. That is cheaper than having every call in a turn return a `Result`.
    #[cold]
    fn stop(&mut self, why: Halt) {
        self.halt.get_or_insert(why);
        self.step_limit = 0;
    }

    /// Notes that a trigger or a move was running, if the battle has just halted inside it.
    #[inline(always)]
    pub(super) fn leave_trail(&mut self, span: Option<Span>) {
        if self.halt.is_some() {
            std::hint::cold_path();
            self.trail.extend(span);
        }
    }

    /// Asks a monster's side for its action. `taken` lists the switches that its allies have planned.
    #[inline(always)]
    pub(super) fn ask(&mut self, actor: UnitId, taken: Range<usize>) -> Decision<'g> {
        let side = self.state[actor].side;
        self.offers[side as usize].renew(&self.state, actor, &mut self.observer);
        let decision = self.put_prompt(actor, side, taken);
        decision.map_or(Decision::Pass, |it| self.state.or_fallback(it))
    }

    pub(super) fn first_on_offer(&mut self, actor: UnitId) -> Option<MoveOption<'g>> {
        let offer = &mut self.offers[self.state[actor].side as usize];
        offer.renew(&self.state, actor, &mut self.observer);
        offer.moves.first().copied()
    }

    /// To be called whenever a move runs out of PP or gets some back, or a monster gets other moves.
    #[inline]
    pub(super) fn withdraw_offers(&mut self) {
        self.offers.iter_mut().for_each(Offer::withdraw);
    }

    /// The same in a switch phase, unless the monster has nobody to switch to.
    pub(super) fn ask_switch(&mut self, actor: UnitId, taken: Range<usize>) -> Option<UnitId> {
        let side = self.state[actor].side;
        self.offers[side as usize].clear();
        let prompt = Prompt { actor, moves: &[], taken: &self.lists[taken.clone()] };
        prompt
            .switches(&self.state)
            .next()
            .filter(|_| self.state[actor].is_active() && !self.state.is_decided())?;
        if let Decision::Switch(entrant) = self.put_prompt(actor, side, taken)? {
            Some(entrant)
        } else {
            None
        }
    }

    /// Offers the moves that are listed. `None` once the battle has halted.
    #[inline(always)]
    fn put_prompt(&mut self, actor: UnitId, side: Side, taken: Range<usize>) -> Option<Decision<'g>> {
        let prompt = Prompt {
            actor,
            moves: &self.offers[side as usize].moves,
            taken: if taken.is_empty() { &[] } else { &self.lists[taken] },
        };
        let dice = &mut self.policy_dice[side as usize];
        let answer =
            if self.halt.is_none() { self.chooser.act(&self.state, &prompt, dice) } else { Err(Refused) };
        let Ok(choice) = answer else {
            self.stop(Halt::Refused);
            return None;
        };
        self.observer.note(&self.state, Note::Chose { prompt: &prompt, choice }, None);
        Some(choice.decision())
    }

    /// Asks a side who comes in from its bench, leaving out those listed in `taken`.
    pub(super) fn ask_replacement(&mut self, side: Side, taken: Range<usize>) -> Option<UnitId> {
        let start = self.lists.len();
        for unit in self.state.bench(side) {
            if !self.lists[taken.clone()].contains(&unit) {
                self.lists.push(unit);
            }
        }
        if self.lists.len() == start || self.halt.is_some() {
            self.lists.truncate(start);
            return None;
        }
        let entrant = self.chooser.replace(
            &self.state,
            side,
            &self.lists[start..],
            &mut self.policy_dice[side as usize],
        );
        self.lists.truncate(start);
        let entrant = entrant.inspect_err(|Refused| self.stop(Halt::Refused)).ok()?;
        self.note(Note::ChoseReplacement { entrant });
        Some(entrant)
    }

    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &Expr, frame: &Frame<'g>) -> f64 {
        self.state.eval(expr, frame, &mut self.dice)
    }

    /// Rolls a percent chance. Without one, the thing always happens.
    #[inline(always)]
    pub(super) fn rolls(&mut self, chance: &Option<Expr>, frame: &Frame<'g>) -> bool {
        chance.as_ref().is_none_or(|chance| {
            let percent = self.eval(chance, frame);
            self.dice.passes(Purpose::Chance, percent / 100.0)
        })
    }

    #[inline(always)]
    pub(super) fn note(&mut self, note: Note<'_, 'g>) {
        self.tell(note, None);
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        self.tell_rolls(None);
        if !O::READS_MESSAGES || self.halt.is_none() {
            self.observer.note(&self.state, note, wording);
        }
    }

    /// Fills in a message, if there is one and the observer reads them.
    #[inline(always)]
    pub(super) fn word(
        &self,
        message: Option<&'g Message>,
        fill: impl FnOnce(&State<'g>) -> Fill,
    ) -> Option<Wording<'g>> {
        message.filter(|_| O::READS_MESSAGES).map(|message| Wording { message, fill: fill(&self.state) })
    }

    /// Pushes a list of monsters on the stack. Whoever walks it takes it off.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        fill: impl FnOnce(&State<'g>, &mut Dice, &mut Vec<UnitId>),
    ) -> Range<usize> {
        let start = self.lists.len();
        fill(&self.state, &mut self.dice, &mut self.lists);
        start..self.lists.len()
    }

    /// Walks the list on top of the stack, and takes it off.
    #[inline(always)]
    pub(super) fn walk(&mut self, list: Range<usize>, mut visit: impl FnMut(&mut Self, UnitId)) {
        for at in list.clone() {
            visit(self, self.lists[at]);
        }
        self.lists.truncate(list.start);
    }
}
