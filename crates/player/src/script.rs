//! Plays both sides from a script, and refuses a choice that is not on offer.

use tiltyard_battle::engine::{Choice, Chooser, Prompt, Refused, Seed, Side, State, Stream, UnitId};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::script::{Script, ScriptChoice};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::source::Setting;

use crate::{Illegal, legal_choice, legal_entrant};

pub struct Scripted<'s> {
    script: &'s Script,
    seating: Seating,
    /// Whether a pass is always legal, as it is in orders.
    may_wait: bool,
    /// For each choice, the key of the dice that follow it, or 0.
    keys: &'s [u32],
    /// How many of each team's choices have been taken.
    taken: [usize; 2],
    /// Why the battle was stopped, if it was.
    pub refusal: Option<Diagnostic>,
}

impl<'s> Scripted<'s> {
    pub fn new(script: &'s Script, seating: Seating) -> Self {
        Self { script, seating, may_wait: false, keys: &[], taken: [0; 2], refusal: None }
    }

    /// For the choices of a log. Those of a refereed match may have lost actions among them.
    pub fn saved(script: &'s Script, seating: Seating, is_refereed: bool) -> Self {
        Self { may_wait: is_refereed, ..Self::new(script, seating) }
    }

    /// For a battle that was played over a network, in which a player who ran out of time lost an action.
    pub fn with_keys(self, keys: &'s [u32]) -> Self {
        Self { keys, may_wait: self.may_wait || !keys.is_empty(), ..self }
    }

    pub fn unused(&self, team: TeamId) -> usize {
        self.script.teams[team as usize].0.len().saturating_sub(self.taken[team as usize])
    }

    /// Takes the side's next choice, if it is on offer.
    fn answer<T>(
        &mut self,
        side: Side,
        asked: &str,
        legal: impl Fn(&ScriptChoice) -> Result<T, Illegal>,
    ) -> Result<T, Refused> {
        let team = self.seating.team(side);
        let (choices, end) = &self.script.teams[team as usize];
        let next = choices.get(self.taken[team as usize]);
        self.taken[team as usize] += 1;
        let (span, message, help) = match next {
            Some(Setting { value, span, .. }) => match legal(value) {
                Ok(answer) => return Ok(answer),
                Err(Illegal { why, help, .. }) => {
                    (*span, format!("{} is not legal for {asked}: {why}", quoted(&value.to_string())), help)
                }
            },
            None => (
                *end,
                format!("the choices of {} run out before the battle ends: {asked} has none", team.letter()),
                // To send in nobody is never legal.
                legal(&ScriptChoice::Send(String::new()))
                    .err()
                    .map(|illegal| illegal.help)
                    .unwrap_or_default(),
            ),
        };
        self.refusal = Some(Diagnostic::new(Rule::IllegalChoice, span, message).help(help));
        Err(Refused)
    }
}

impl Chooser for Scripted<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let asked = format!("{} on turn {}", self.seating.tag(&state[prompt.actor]), state.turn);
        let Self { seating, may_wait, .. } = *self;
        self.answer(state[prompt.actor].side, &asked, |choice| {
            match legal_choice(state, prompt, seating, choice) {
                Err(_) if may_wait && matches!(choice, ScriptChoice::Pass) => Ok(Choice::WAIT),
                answer => answer,
            }
        })
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let asked = format!("the replacement on turn {}", state.turn);
        let seating = self.seating;
        self.answer(side, &asked, |choice| legal_entrant(state, candidates, seating, choice))
    }

    fn new_dice(&mut self) -> Option<Seed> {
        self.keys
            .get(self.taken[0] + self.taken[1] - 1)
            .filter(|&&key| key != 0)
            .map(|&key| Seed::new(key.into()))
    }
}

/// Plays the choices of a saved battle, and then hands over.
pub struct Resumed<'a> {
    pub saved: Scripted<'a>,
    pub then: &'a mut dyn Chooser,
}

impl Resumed<'_> {
    fn chooser(&mut self, side: Side) -> &mut dyn Chooser {
        if self.saved.unused(self.saved.seating.team(side)) > 0 { &mut self.saved } else { self.then }
    }
}

impl Chooser for Resumed<'_> {
    fn begin_battle(&mut self) {
        self.then.begin_battle();
    }

    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        self.chooser(state[prompt.actor].side).act(state, prompt, dice)
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        self.chooser(side).replace(state, side, candidates, dice)
    }
}
