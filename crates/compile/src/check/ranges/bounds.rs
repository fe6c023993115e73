//! What a setup tells of the values that its variables can have.

use tiltyard_game::vocabulary::{
    Event, Function, Holder, Kind, MonsterField, MoveField, Place, Slot, Stacking, StatView, TurnSystem,
    Type, Variable,
};

use super::Interval;
use crate::ast::{Lasting, MaybeExt, Setup};
use crate::check::{Meaning, Symbols, Typed};

const COUNT: Interval = Interval { low: 0.0, high: f64::INFINITY, whole: true };
const AMOUNT: Interval = Interval { low: 0.0, high: f64::INFINITY, whole: false };
const PERCENT: Interval = Interval { low: 0.0, high: 100.0, whole: false };

/// The bounds that hold all over a setup. Each includes 0, which is what an absent monster reads as.
pub struct Bounds<'a> {
    setup: &'a Setup,
    symbols: &'a Symbols<'a>,
    pub level: Interval,
    pub hp: Interval,
    stage: Interval,
    enemies: Interval,
    effectiveness: Interval,
    gauge: Interval,
    /// A move's formulas may then be worked out for the hits of a derived move.
    has_recipes: bool,
}

/// What is known only in one formula, from the entry that holds it.
#[derive(Clone, Copy)]
pub struct LocalBounds {
    pub place: Place,
    /// Of the status or field that holds it.
    pub max_stacks: Option<i32>,
    /// Of the move that holds it.
    pub max_hits: f64,
    /// Of `base` and `points`, while the HP stat is being bounded.
    pub base_and_points: [Interval; 2],
}

impl LocalBounds {
    pub fn new(place: Place) -> Self {
        Self { place, max_stacks: None, max_hits: f64::INFINITY, base_and_points: [AMOUNT, COUNT] }
    }
}

pub fn max_stacks(lasting: &Lasting) -> Option<i32> {
    match lasting.stacking.value()? {
        Stacking::Stack => lasting.max_stacks.value(),
        _ => Some(1),
    }
}

impl<'a> Bounds<'a> {
    pub fn new(setup: &'a Setup, symbols: &'a Symbols<'a>) -> Self {
        let rules = setup.rules.as_ref();
        let up_to = |max: Option<i32>| max.map_or(COUNT, |max| Interval::wholes(0, max));
        let stages = rules.and_then(|rules| rules.stage_min.value().zip(rules.stage_max.value()));
        let cells = setup
            .types
            .chart
            .iter()
            .flat_map(|(_, row)| row)
            .map(|(_, cell)| cell.value().unwrap_or(f64::INFINITY));
        let most_types = setup.species.iter().map(|species| species.types.len()).max().unwrap_or(0);
        // A chart that makes nothing strong is probably not written yet.
        let strongest = Some(cells.fold(1.0, f64::max)).filter(|&cell| cell > 1.0 && most_types > 0);
        let has_no_bar = rules.is_some_and(|rules| rules.turn_system.value() == Some(TurnSystem::SpeedOrder));
        Self {
            setup,
            symbols,
            level: up_to(rules.and_then(|rules| rules.level_max.value())),
            hp: COUNT,
            stage: stages.map_or(Interval::ANY, |(min, max)| Interval::wholes(min, max)),
            enemies: up_to(rules.and_then(|rules| rules.active.value())),
            effectiveness: strongest
                .map_or(AMOUNT, |cell| Interval::new(0.0, (0..most_types).fold(1.0, |all, _| all * cell))),
            has_recipes: setup.moves.iter().any(|a_move| a_move.recipe.is_some()),
            gauge: if has_no_bar { Interval::exactly(0.0) } else { PERCENT },
        }
    }

    /// The bounds of a variable, a field or a battle function.
    pub fn of(&self, typed: &Typed, around: &LocalBounds) -> Interval {
        match &typed.meaning {
            _ if typed.ty == Type::Truth => Interval::TRUTH,
            Meaning::Variable(variable) => self.of_variable(*variable, around),
            Meaning::MonsterField(_, MonsterField::Hp | MonsterField::MaxHp) => self.hp,
            Meaning::MonsterField(_, MonsterField::HpPercent) => PERCENT,
            Meaning::MonsterField(_, MonsterField::Gauge) => self.gauge,
            Meaning::MonsterField(_, MonsterField::Level) => self.level,
            Meaning::MonsterField(_, MonsterField::Shield | MonsterField::Revives) => COUNT,
            Meaning::Stat(_, Some(StatView::Stage), _) => self.stage,
            Meaning::Stat(..) | Meaning::MoveField(MoveField::Power | MoveField::Accuracy) => AMOUNT,
            Meaning::MoveField(MoveField::Pp | MoveField::Cooldown) => COUNT,
            Meaning::Resource(_, at) => self
                .setup
                .rules
                .as_ref()
                .and_then(|rules| rules.resources[*at].max.value())
                .map_or(COUNT, |max| Interval::wholes(0, max)),
            Meaning::Call(Function::TypeMultiplier, _) => self.effectiveness,
            Meaning::Call(_, arguments) => {
                let id = arguments.iter().find_map(|argument| {
                    if let Meaning::Text(id) = &argument.meaning { Some(id) } else { None }
                });
                id.and_then(|id| self.most_stacks(typed, id)).map_or(COUNT, |max| Interval::wholes(0, max))
            }
            _ => Interval::ANY,
        }
    }

    fn most_stacks(&self, call: &Typed, id: &str) -> Option<i32> {
        max_stacks(match call.meaning {
            Meaning::Call(Function::StatusStacks, _) => {
                &self.setup.statuses[self.symbols.find(Kind::Status, id)?].lasting
            }
            Meaning::Call(Function::FieldStacks | Function::SideFieldStacks, _) => {
                &self.setup.fields[self.symbols.find(Kind::Field, id)?].lasting
            }
            _ => return None,
        })
    }

    fn of_variable(&self, variable: Variable, around: &LocalBounds) -> Interval {
        use Variable::*;
        let Place { slot, site } = around.place;
        match variable {
            Turn if matches!(site.event, Some(Event::TurnStart | Event::TurnEnd)) => {
                Interval { low: 1.0, ..COUNT }
            }
            Action if let Some(round) = self.setup.rules.as_ref().and_then(|rules| rules.round.as_ref()) => {
                round.actions.value().map_or(COUNT, |most| Interval::wholes(0, most))
            }
            Turn | TurnsLeft | Amount | Round | Action | Counter | Crits | LastDamage => COUNT,
            Allies => Interval::wholes(0, self.enemies.high - 1.0),
            Enemies => self.enemies,
            HpBefore => self.hp,
            // A multiplier can make the pending damage anything.
            Damage if matches!(site.event, Some(Event::ModifyDamageDealt | Event::ModifyDamageTaken)) => {
                AMOUNT
            }
            Damage if slot == Slot::DamageStep => Interval::ANY,
            Damage => COUNT,
            // Outside a hit, a power formula reads them as 0.
            HitIndex | HitCount => {
                let most = if site.holder == Holder::Move && !self.has_recipes {
                    around.max_hits
                } else {
                    f64::INFINITY
                };
                Interval::wholes(u8::from(!matches!(slot, Slot::Power | Slot::Term | Slot::Named)), most)
            }
            Stacks => Interval::wholes(1, around.max_stacks.map_or(f64::INFINITY, f64::from)),
            Effectiveness => self.effectiveness,
            // A formula for area moves is often kept in a game of singles, so the slots do not bound this.
            Targets if matches!(slot, Slot::Term | Slot::Named) => COUNT,
            Targets => Interval { low: 1.0, ..COUNT },
            Attack | Defense | Speed => AMOUNT,
            Base => around.base_and_points[0],
            Points => around.base_and_points[1],
            Level => self.level,
            _ => Interval::ANY,
        }
    }
}
