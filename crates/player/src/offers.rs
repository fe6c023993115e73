//! The choices that are on offer, by the names that scripts give them.

use tiltyard_battle::engine::{Choice, Prompt, State, UnitId};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::script::{ScriptChoice, slug};
use tiltyard_syntax::diagnostic::listed;

/// With the team that they are made to.
pub struct Offers<T>(Vec<(ScriptChoice, T)>, TeamId);

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Whether two lists have the same parts, in either order.
pub(super) fn are_same_parts(written: &[String], own: &[impl AsRef<str>]) -> bool {
    let own = || own.iter().map(AsRef::as_ref);
    own().eq(written) || own().rev().eq(written)
}

impl<'g> Offers<Choice<'g>> {
    pub fn of_prompt(state: &State<'g>, prompt: &Prompt<'_, 'g>, seating: Seating) -> Self {
        let (tag, mut offers) = (|unit| seating.tag(&state[unit]), Vec::new());
        for &option in prompt.moves {
            let id = &state.game.texts[option.def.label.id];
            let parts: Vec<_> = state.game.part_ids(option.def).into_iter().map(String::from).collect();
            for target in state.aims(prompt.actor, option.def, &mut Vec::new()) {
                offers.push((
                    ScriptChoice::Move { id: id.into(), parts: parts.clone(), target: target.map(tag) },
                    Choice::use_move(option, target),
                ));
            }
        }
        offers.extend(prompt.pass(state).map(|choice| (ScriptChoice::Pass, choice)));
        offers.extend(
            prompt.switches(state).map(|unit| (ScriptChoice::Switch(tag(unit)), Choice::switch_to(unit))),
        );
        Self(offers, seating.team(state[prompt.actor].side))
    }
}

impl Offers<UnitId> {
    pub fn of_bench(state: &State, candidates: &[UnitId], seating: Seating) -> Self {
        let offers = candidates.iter().map(|&unit| (ScriptChoice::Send(seating.tag(&state[unit])), unit));
        Self(offers.collect(), seating.team(state[candidates[0]].side))
    }
}

impl<T: Copy> Offers<T> {
    /// A target may be left out where there is one option, or one enemy among the options. It is ignored
    /// where there is no choice.
    pub fn find(&self, written: &ScriptChoice) -> Option<T> {
        use ScriptChoice::*;
        let fitting = self.0.iter().filter(|(offer, _)| match (written, offer) {
            (Move { id, parts, target }, Move { id: offered, parts: own, target: aim }) => {
                // In some dialects a move's id begins with its monster's.
                are_same_parts(parts, own)
                    && (id == offered
                        || id.is_empty()
                        || offered
                            .rsplit_once('.')
                            .is_some_and(|(_, own)| own == slug(id) && !self.has_move(id)))
                    && target
                        .as_ref()
                        .zip(aim.as_ref())
                        .is_none_or(|(target, aim)| target.eq_ignore_ascii_case(aim))
            }
            (Switch(tag), Switch(offered)) | (Send(tag), Send(offered)) => tag.eq_ignore_ascii_case(offered),
            (Pass, Pass) => true,
            _ => false,
        });
        let is_at_enemy = |(offer, _): &&(ScriptChoice, T)| matches!(offer, Move { target: Some(tag), .. } if !tag.starts_with(self.1.letter()));
        only(fitting.clone()).or_else(|| only(fitting.filter(is_at_enemy))).map(|&(_, answer)| answer)
    }

    fn has_move(&self, wanted: &str) -> bool {
        self.0.iter().any(|(offer, _)| matches!(offer, ScriptChoice::Move { id, .. } if id == wanted))
    }

    pub fn help(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|(offer, _)| offer.to_string()).collect();
        format!("the legal choices are {}", listed(names.iter().map(String::as_str)))
    }
}
