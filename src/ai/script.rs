//! Plays both sides from a script, and refuses a choice that is not on offer.

use super::{Seating, TeamId};
use crate::ast::{Script, ScriptChoice, Setting};
use crate::diagnostic::{Diagnostic, Rule, listed, quoted};
use crate::engine::{Choice, Chooser, Refused, Request, Side, State, Stream, UnitId};

pub struct Scripted<'s> {
    script: &'s Script,
    seating: Seating,
    /// How many of each team's choices have been taken.
    taken: [usize; 2],
    /// Why the battle was stopped, if it was.
    pub refusal: Option<Diagnostic>,
}

impl<'s> Scripted<'s> {
    pub fn new(script: &'s Script, seating: Seating) -> Self {
        Self { script, seating, taken: [0; 2], refusal: None }
    }

    pub fn unused(&self, team: TeamId) -> usize {
        self.script.teams[team as usize].0.len().saturating_sub(self.taken[team as usize])
    }

    /// Takes the side's next choice, if `accept` knows it. `legal` lists those on offer.
    fn answer<T>(
        &mut self,
        side: Side,
        asked: &str,
        legal: impl FnOnce() -> Vec<String>,
        accept: impl FnOnce(&ScriptChoice) -> Option<T>,
    ) -> Result<T, Refused> {
        let team = self.seating.team(side);
        let (choices, end) = &self.script.teams[team as usize];
        let next = choices.get(self.taken[team as usize]);
        self.taken[team as usize] += 1;
        let (span, message) = match next {
            Some(Setting { value, span, .. }) => match accept(value) {
                Some(answer) => return Ok(answer),
                None => (*span, format!("{} is not legal for {asked}", quoted(&describe(value)))),
            },
            None => (
                *end,
                format!("the choices of {} run out before the battle ends: {asked} has none", team.letter()),
            ),
        };
        let help = format!("the legal choices are {}", listed(legal().iter().map(String::as_str)));
        self.refusal = Some(Diagnostic::new(Rule::IllegalChoice, span, message).help(help));
        Err(Refused)
    }
}

impl Chooser for Scripted<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        request: &Request<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let seating = self.seating;
        let tag = |unit| seating.tag(&state[unit]);
        let mut offers = Vec::new();
        for &option in request.moves {
            let id = &state.game.texts[option.def.label.id];
            for target in state.aims(request.actor, option.def, &mut Vec::new()) {
                offers.push((
                    ScriptChoice::Move { id: id.into(), target: target.map(tag) },
                    Choice::use_move(option, target),
                ));
            }
        }
        offers.extend(request.moves.is_empty().then_some((ScriptChoice::Pass, Choice::PASS)));
        offers.extend(
            request.switches(state).map(|unit| (ScriptChoice::Switch(tag(unit)), Choice::switch_to(unit))),
        );

        let asked = format!("{} on turn {}", tag(request.actor), state.turn);
        let legal = || offers.iter().map(|(offer, _)| describe(offer)).collect();
        self.answer(state[request.actor].side, &asked, legal, |written| {
            let mut fitting = offers.iter().filter(|(offer, _)| fits(written, offer));
            fitting.next().filter(|_| fitting.next().is_none()).map(|&(_, choice)| choice)
        })
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let seating = self.seating;
        let offer = |unit: UnitId| ScriptChoice::Send(seating.tag(&state[unit]));
        let asked = format!("the replacement on turn {}", state.turn);
        let legal = || candidates.iter().map(|&unit| describe(&offer(unit))).collect();
        self.answer(side, &asked, legal, |written| {
            candidates.iter().copied().find(|&unit| fits(written, &offer(unit)))
        })
    }
}

/// A target may be left out where there is one option, and is ignored where there is no choice.
fn fits(written: &ScriptChoice, offer: &ScriptChoice) -> bool {
    use ScriptChoice::*;
    match (written, offer) {
        (Move { id, target }, Move { id: offered, target: aim }) => {
            id == offered
                && target
                    .as_ref()
                    .zip(aim.as_ref())
                    .is_none_or(|(target, aim)| target.eq_ignore_ascii_case(aim))
        }
        (Switch(tag), Switch(offered)) | (Send(tag), Send(offered)) => tag.eq_ignore_ascii_case(offered),
        (Pass, Pass) => true,
        _ => false,
    }
}

fn describe(choice: &ScriptChoice) -> String {
    match choice {
        ScriptChoice::Move { id, target: Some(target) } => format!("move {id}, target {target}"),
        ScriptChoice::Move { id, target: None } => format!("move {id}"),
        ScriptChoice::Switch(tag) => format!("switch {tag}"),
        ScriptChoice::Send(tag) => format!("send {tag}"),
        ScriptChoice::Pass => "pass".into(),
    }
}
