//! The choices that are on offer, by the names that scripts give them.

use super::Seating;
use crate::ast::ScriptChoice;
use crate::diagnostic::listed;
use crate::dialect::pictuary::slug;
use crate::engine::{Choice, Request, State, UnitId};

pub struct Offers<T>(Vec<(ScriptChoice, T)>);

impl<'g> Offers<Choice<'g>> {
    pub fn of_request(state: &State<'g>, request: &Request<'_, 'g>, seating: Seating) -> Self {
        let (tag, mut offers) = (|unit| seating.tag(&state[unit]), Vec::new());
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
        Self(offers)
    }
}

impl Offers<UnitId> {
    pub fn of_bench(state: &State, candidates: &[UnitId], seating: Seating) -> Self {
        Self(candidates.iter().map(|&unit| (ScriptChoice::Send(seating.tag(&state[unit])), unit)).collect())
    }
}

impl<T: Copy> Offers<T> {
    /// A target may be left out where there is one option, and is ignored where there is no choice.
    pub fn find(&self, written: &ScriptChoice) -> Option<T> {
        use ScriptChoice::*;
        let mut fitting = self.0.iter().filter(|(offer, _)| match (written, offer) {
            (Move { id, target }, Move { id: offered, target: aim }) => {
                // A Pictuary move's id begins with its monster's.
                (id == offered
                    || offered.rsplit_once('.').is_some_and(|(_, own)| own == slug(id) && !self.has_move(id)))
                    && target
                        .as_ref()
                        .zip(aim.as_ref())
                        .is_none_or(|(target, aim)| target.eq_ignore_ascii_case(aim))
            }
            (Switch(tag), Switch(offered)) | (Send(tag), Send(offered)) => tag.eq_ignore_ascii_case(offered),
            (Pass, Pass) => true,
            _ => false,
        });
        fitting.next().filter(|_| fitting.next().is_none()).map(|&(_, answer)| answer)
    }

    fn has_move(&self, wanted: &str) -> bool {
        self.0.iter().any(|(offer, _)| matches!(offer, ScriptChoice::Move { id, .. } if id == wanted))
    }

    pub fn help(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|(offer, _)| offer.to_string()).collect();
        format!("the legal choices are {}", listed(names.iter().map(String::as_str)))
    }
}
