//! Lowers encounters and campaigns.

use std::collections::HashMap;

use tiltyard_game::ir::campaign::{
    Campaign, Carry, Condition, Encounter, Interlude, Pause, Phase, Rest, Step,
};
use tiltyard_game::ir::lists::Among;
use tiltyard_game::ir::{EncounterId, Id, ResourceId, StartField, Team};
use tiltyard_game::vocabulary::{Kind, Variable};
use tiltyard_syntax::source::Setting;

use super::Lowering;
use crate::ast::{self, FormulaId, MaybeExt, campaign as written};
use crate::check::Meaning;

impl Lowering<'_> {
    /// Adds an enemy team's encounter to the game's.
    pub(super) fn encounter(&mut self, team: &ast::Team) -> Option<EncounterId> {
        let plain = written::Encounter::default();
        let own = team.encounter.as_ref().unwrap_or(&plain);
        let stats = team.members.iter().map(|member| self.numbers(Kind::Stat, &member.stats));
        let encounter = Encounter {
            team: team.stem.clone(),
            active: own.active.value().map(|active| active as usize),
            stats: stats.collect::<Option<_>>()?,
            fields: self.start_fields(&own.fields)?,
            goals: [self.goals(&own.win)?, self.goals(&own.lose)?],
            phases: own.phases.iter().map(|phase| self.phase(phase)).collect::<Option<_>>()?,
        };
        self.encounters.push(encounter);
        Some(EncounterId::new(self.encounters.len() - 1))
    }

    pub(super) fn start_fields(&mut self, all: &[ast::StartField]) -> Option<Vec<StartField>> {
        all.iter().map(|start| self.start_field(start)).collect()
    }

    fn goals(&mut self, all: &[Setting<FormulaId>]) -> Option<Vec<Condition>> {
        all.iter().map(|&goal| self.condition(goal)).collect()
    }

    fn condition(&mut self, formula: Setting<FormulaId>) -> Option<Condition> {
        let checked = self.checked;
        let pauses = checked.runnable(formula.value).nodes().filter_map(|node| match node.meaning {
            Meaning::Variable(Variable::Turn | Variable::Action) => Some(Pause::AfterTurn),
            Meaning::Variable(Variable::Round) => Some(Pause::AfterRound),
            _ => None,
        });
        Some(Condition {
            expr: self.unkept(&Some(formula))?,
            tags: checked.setup.formulas[formula.value.0].cast.iter().map(|tag| tag.value).collect(),
            needs: pauses.min().unwrap_or(Pause::AfterFaint),
        })
    }

    fn phase(&mut self, phase: &written::Phase) -> Option<Phase> {
        Some(Phase {
            name: phase.name.as_ref().map(|name| name.value.clone()),
            when: phase.when.and_then(|when| self.condition(when)),
            message: self.message(&phase.message),
            fields: self.start_fields(&phase.fields)?,
            statuses: self.ids(Kind::Status, &phase.statuses)?,
            reinforcements: phase.reinforcements,
        })
    }

    /// `saved` are the teams that have no errors, by their stems.
    pub(super) fn campaign(
        &self,
        campaign: &written::Campaign,
        saved: &HashMap<&str, &Team>,
    ) -> Option<Campaign> {
        let (mut teams, mut places, mut steps) = (Vec::new(), HashMap::new(), Vec::new());
        for step in &campaign.steps {
            // Scaled first, so that huge weights do not add up to infinity.
            let most = step.table.iter().map(|row| row.1).fold(0.0, f64::max);
            let total: f64 = step.table.iter().map(|row| row.1 / most).sum();
            let mut table: Vec<(usize, f64)> = Vec::new();
            for (name, weight) in step.table.iter().filter(|row| row.1 > 0.0) {
                let team = *saved.get(&*name.value)?;
                let place = *places.entry(&name.value).or_insert_with(|| {
                    teams.push((name.value.clone(), team.clone()));
                    teams.len() - 1
                });
                match table.iter_mut().find(|row| row.0 == place) {
                    Some(row) => row.1 += weight / most / total,
                    None => table.push((place, weight / most / total)),
                }
            }
            let names = || table.iter().map(|row| &*teams[row.0].0).collect::<Vec<_>>().join(" or ");
            steps.push(Step {
                name: step.name.as_ref().map_or_else(names, |name| name.value.clone()),
                table: Some(table).filter(|table| !table.is_empty())?,
                after: self.interlude(&step.after, &campaign.between)?,
            });
        }
        Some(Campaign {
            id: campaign.stem.clone(),
            name: campaign.name.as_ref().map_or(&campaign.stem, |name| &name.value).clone(),
            party: campaign.party.as_ref()?.value.clone(),
            teams,
            carry: self.carry(&campaign.carry)?,
            steps: Some(steps).filter(|steps| !steps.is_empty())?,
        })
    }

    fn carry(&self, carry: &written::Carry) -> Option<Carry> {
        let all = self.checked.setup.rules.as_ref()?.resources.iter().enumerate();
        let starts_full = |resource: &ast::Resource| {
            resource.start.is_none_or(|start| Some(start.value) >= resource.max.value())
        };
        Some(Carry {
            hp: carry.hp.value()?,
            fainting: carry.fainting.or(carry.hp).value()?,
            pp: carry.pp.value()?,
            resources: match &carry.resources {
                Some(Among::These(names)) => self.ids(Kind::Resource, names)?,
                given => all
                    .filter(|(_, resource)| given.is_some() || starts_full(resource))
                    .map(|(at, _)| ResourceId::new(at))
                    .collect(),
            },
            statuses: self
                .among(Kind::Status, carry.statuses.as_ref().unwrap_or(&Among::These(Vec::new())))?,
            items: carry.items.value()?,
            bag: carry.bag.value()?,
        })
    }

    fn interlude(&self, own: &written::Interlude, usual: &written::Interlude) -> Option<Interlude> {
        let list = self.id(Kind::List, if own.list.is_some() { &own.list } else { &usual.list });
        let rest = match own.rest.as_ref().or(usual.rest.as_ref()) {
            Some(rest) => Some(Rest {
                hp: rest.hp.value()?,
                revive: rest.revive.value()?,
                pp: rest.pp.value()?,
                resources: self.numbers(Kind::Resource, &rest.resources)?,
                cures: rest.cure.value()?,
            }),
            None => None,
        };
        Some(Interlude {
            levels: own.levels.or(usual.levels).value().unwrap_or(0),
            rewards: self.numbers(
                Kind::Move,
                own.rewards.as_ref().or(usual.rewards.as_ref()).unwrap_or(&Vec::new()),
            )?,
            rest,
            usable: match own.usable.as_ref().or(usual.usable.as_ref()) {
                Some(Among::These(none)) if none.is_empty() => None,
                Some(moves) => Some(self.among(Kind::Move, moves)?),
                None => list.map(|_| Among::Any),
            },
            list,
        })
    }
}
