//! Finds what the names in a referee's overrides and rolls stand for, and says why one was not used.

use tiltyard_battle::engine::Lineup;
use tiltyard_battle::engine::refereeing::{self as engine, RollFor, RulingId, Unused};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::rulings::{Change, Override, Rulings, SuppliedRoll};
use tiltyard_game::ir::script::Tag;
use tiltyard_game::ir::{Game, Label};
use tiltyard_syntax::diagnostic::{counted, quoted};
use tiltyard_syntax::names::is_alike;

use crate::names::{self, Roster};

/// The words for a roll that belongs to no one entry: as the text of a round has them, and as its events do.
const PURPOSES: [(&[&str], RollFor); 4] = [
    (&["accuracy", "hit"], RollFor::Hit),
    (&["critical", "crit", "critical hit"], RollFor::Crit),
    (&["speed tie", "tie"], RollFor::Tie),
    (&["chance", "roll"], RollFor::Any),
];

/// Makes rulings ready for the engine. It puts tags and ids in place of their names, so that a log outlasts a change of
/// name. `lineups` are by team.
pub fn resolve<'g>(
    rulings: &mut Rulings,
    game: &'g Game,
    lineups: &[Lineup<'g>; 2],
    seating: Seating,
) -> Result<engine::Rulings<'g>, (RulingId, String)> {
    let finder = Finder { game, roster: Roster::of_lineups(game, lineups), seating };
    let overrides = rulings.overrides.iter_mut().enumerate();
    let overrides =
        overrides.map(|(at, each)| finder.an_override(each).map_err(|why| (RulingId::Override(at), why)));
    let rolls = rulings.rolls.iter_mut().enumerate();
    let rolls = rolls.map(|(at, each)| finder.roll(each).map_err(|why| (RulingId::Roll(at), why)));
    Ok(engine::Rulings {
        is_hashed: rulings.hashed,
        overrides: overrides.collect::<Result<_, _>>()?,
        rolls: rolls.collect::<Result<_, _>>()?,
    })
}

pub fn why_unused(rulings: &Rulings, id: RulingId, why: Unused) -> String {
    let (failure, monster, absence) = match id {
        RulingId::Override(at) => {
            let Override { monster, action, .. } = &rulings.overrides[at];
            let time = action.map_or("it".into(), |action| format!("action {action}"));
            ("this override cannot be made", monster, format!("the round ends before {time}"))
        }
        RulingId::Roll(at) => {
            let SuppliedRoll { monster, action, purpose, target, .. } = &rulings.rolls[at];
            let target = target.as_ref().map(|target| format!(" against {target}")).unwrap_or_default();
            let time = action.map_or("this round".into(), |action| format!("action {action}"));
            let absence = format!("{monster} has no roll for {}{target} to make in {time}", quoted(purpose));
            ("this roll cannot be used", monster, absence)
        }
    };
    let why = match why {
        Unused::NotReached => absence,
        Unused::NoMonster => "a monster that it names is not in the battle then".into(),
        Unused::Fainted => format!("{monster} has fainted by then"),
        Unused::Benched => format!("{monster} is on the bench then, where it cannot have this"),
        Unused::NotHeld => format!("{monster} does not have this then"),
        Unused::Outside(low, high) => format!("it is none of the values that can be, from {low} to {high}"),
    };
    format!("{failure}: {why}")
}

struct Finder<'g> {
    game: &'g Game,
    roster: Roster<'g>,
    seating: Seating,
}

impl<'g> Finder<'g> {
    /// As the engine tags it, by its side.
    fn monster(&self, text: &mut String) -> Result<Tag, String> {
        let tag = self.roster.find(text, None)?;
        *text = tag.to_string();
        Ok(Tag { team: self.seating.side(TeamId::BOTH[tag.team]) as usize, ..tag })
    }

    fn entry<T>(
        &self,
        kind: &str,
        text: &mut String,
        among: impl Iterator<Item = (T, Label)> + Clone,
    ) -> Result<T, String> {
        let (entry, id) = names::entry(self.game, kind, text, among)?;
        *text = id;
        Ok(entry)
    }

    fn action(&self, action: Option<u32>) -> Result<Option<u32>, String> {
        let most = self.game.rules.scheduler.rounds().map_or(1, |rounds| rounds.actions);
        match action {
            Some(action) if action > most => Err(format!(
                "there is no action {action}, as a round has {}",
                counted(most as usize, "action")
            )),
            _ => Ok(action),
        }
    }

    fn an_override(&self, written: &mut Override) -> Result<engine::Override<'g>, String> {
        Ok(engine::Override {
            round: written.round,
            action: self.action(written.action)?,
            monster: self.monster(&mut written.monster)?,
            change: self.change(&mut written.change)?,
            reason: written.reason.clone(),
        })
    }

    fn change(&self, written: &mut Change) -> Result<engine::Change<'g>, String> {
        let game = self.game;
        Ok(match written {
            Change::Hp(hp) => engine::Change::Hp(*hp),
            Change::Resource { id, amount } => {
                let all: Vec<_> = game.rules.resources.entries().map(|(id, def)| (id, def.label)).collect();
                engine::Change::Resource(self.entry("resource", id, all.into_iter())?, *amount)
            }
            Change::Stage { id, stage } => {
                let all: Vec<_> = game.stats.entries().map(|(id, def)| (id, def.label)).collect();
                engine::Change::Stage(self.entry("stat", id, all.into_iter())?, *stage)
            }
            Change::Status { id, counter, turns, stacks, source } => {
                let all: Vec<_> = game.statuses.entries().map(|(id, def)| (id, def.passive.label)).collect();
                engine::Change::Status {
                    id: self.entry("status", id, all.into_iter())?,
                    counter: *counter,
                    turns: *turns,
                    stacks: *stacks,
                    source: source.as_mut().map(|text| self.monster(text)).transpose()?,
                }
            }
            Change::Item(id) => engine::Change::Item(self.entry(
                "item",
                id,
                game.items.iter().map(|item| (item, item.label)),
            )?),
            Change::Without(id) => {
                let statuses =
                    game.statuses.iter().map(|def| (engine::Change::NoStatus(def), def.passive.label));
                let items = game.items.iter().map(|item| (engine::Change::NoItem(item), item.label));
                match self.entry("status", id, statuses.clone()) {
                    Ok(change) => change,
                    Err(_) => self.entry("status or item", id, statuses.chain(items))?,
                }
            }
        })
    }

    fn roll(&self, written: &mut SuppliedRoll) -> Result<engine::SuppliedRoll, String> {
        Ok(engine::SuppliedRoll {
            round: written.round,
            action: self.action(written.action)?,
            monster: self.monster(&mut written.monster)?,
            target: written.target.as_mut().map(|text| self.monster(text)).transpose()?,
            purpose: self.purpose(&mut written.purpose)?,
            value: written.roll,
        })
    }

    fn purpose(&self, text: &mut String) -> Result<RollFor, String> {
        let game = self.game;
        let plain = |text: &str| {
            let mut purposes = PURPOSES.into_iter();
            purposes
                .find(|(words, _)| words.iter().any(|word| is_alike(word, text)))
                .map(|(_, purpose)| purpose)
        };
        if let Some(purpose) = plain(text) {
            return Ok(purpose);
        }
        let labels = game
            .moves
            .iter()
            .map(|def| def.label)
            .chain(game.abilities.iter().chain(game.items.iter()).map(|passive| passive.label))
            .chain(game.statuses.iter().map(|def| def.passive.label))
            .chain(game.fields.iter().map(|def| def.passive.label));
        let ids = names::entries(game, text, labels.clone().map(|label| (label.id, label)));
        match ids[..] {
            [] => {
                let near = names::suggestion(game, text, labels);
                let help = "; write `Accuracy`, `Critical`, `Speed tie`, `Chance`, or the name of an entry";
                return Err(format!(
                    "no roll is for {}{}",
                    quoted(text),
                    if near.is_empty() { help } else { &near }
                ));
            }
            [only] if plain(&game.texts[only]).is_none() => *text = game.texts[only].into(),
            _ => {}
        }
        Ok(RollFor::Entries(ids))
    }
}
