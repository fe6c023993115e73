//! What a setup tells of the values that its variables can have.

use tiltyard_game::vocabulary::{
    Event, FieldScope, Function, Holder, Kind, MonsterField, MoveField, Place, Role, Slot, Stacking,
    StatView, StatusKind, TurnSystem, Type, Variable, Word,
};

use super::Interval;
use super::moments::Moments;
use crate::ast::{Lasting, MaybeExt, Move, Setup};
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
    turn: Interval,
    team_size: Interval,
    most_phases: i32,
    pub moments: Moments,
    /// The turns that each status and each field can have left.
    pub status_turns: Vec<Interval>,
    pub field_turns: Vec<Interval>,
    /// A move's formulas may then be worked out for the hits of a derived move.
    has_recipes: bool,
}

/// What is known only in one formula, from the entry that holds it.
#[derive(Clone, Copy)]
pub struct LocalBounds<'a> {
    pub place: Place,
    /// The move that holds it.
    pub own_move: Option<&'a Move>,
    /// Of the status or field that holds it.
    pub turns_left: Interval,
    /// Of the status or field that holds it.
    pub max_stacks: Option<i32>,
    /// Of the move that holds it.
    pub max_hits: f64,
    /// Of `base` and `points`, while the HP stat is being bounded.
    pub base_and_points: [Interval; 2],
}

impl LocalBounds<'_> {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            own_move: None,
            turns_left: COUNT,
            max_stacks: None,
            max_hits: f64::INFINITY,
            base_and_points: [AMOUNT, COUNT],
        }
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
        let has_no_bar = rules
            .and_then(|rules| rules.turn_system.value())
            .is_some_and(|system| system != TurnSystem::ActionBar);
        Self {
            setup,
            symbols,
            level: up_to(rules.and_then(|rules| rules.level_max.value()).map(|most| {
                let enemies = setup.free_teams().flat_map(|team| &team.members);
                enemies.filter_map(|member| member.level.value()).fold(most, i32::max)
            })),
            hp: COUNT,
            stage: stages.map_or(Interval::ANY, |(min, max)| Interval::wholes(min, max)),
            enemies: up_to(setup.most_active()),
            turn: up_to(rules.and_then(|rules| rules.turn_limit.value()).filter(|&limit| limit > 0)),
            team_size: up_to(setup.largest_team()),
            most_phases: {
                let encounters = setup.all_teams().flat_map(|team| &team.encounter);
                1 + encounters.map(|encounter| encounter.phases.len() as i32).max().unwrap_or(0)
            },
            moments: Moments::new(setup),
            status_turns: Vec::new(),
            field_turns: Vec::new(),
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
            Meaning::MonsterField(role, MonsterField::Hp | MonsterField::HpPercent)
                if has_fainted(*role, around.place) =>
            {
                Interval::exactly(0.0)
            }
            Meaning::MoveField(field) if let Some(value) = self.own_number(*field, around) => {
                Interval::exactly(value)
            }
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
            Meaning::Call(Function::TypeCount, _) if around.place.slot != Slot::Scenario => self.team_size,
            Meaning::Call(function, _) => {
                typed.tested_id().and_then(|(kind, id, _)| self.of_call(*function, kind, id)).unwrap_or(COUNT)
            }
            _ => Interval::ANY,
        }
    }

    /// Whether two battle functions, asked of one monster, cannot both be true.
    pub fn exclude_each_other(&self, one: &Typed, other: &Typed) -> bool {
        let (
            Meaning::Call(function, _),
            Meaning::Call(other_function, _),
            Some((kind, id, _)),
            Some((_, other_id, _)),
        ) = (&one.meaning, &other.meaning, one.tested_id(), other.tested_id())
        else {
            return false;
        };
        if function != other_function || id == other_id {
            return false;
        }
        let places = self.symbols.find(kind, id).zip(self.symbols.find(kind, other_id));
        places.is_some_and(|(at, other_at)| match function {
            Function::HasAbility | Function::HasItem => true,
            Function::HasStatus => [at, other_at]
                .iter()
                .all(|&at| self.setup.statuses[at].kind.value() == Some(StatusKind::Major)),
            Function::FieldActive | Function::SideField => {
                let [group, other_group] = [at, other_at].map(|at| {
                    let field = &self.setup.fields[at];
                    let is_one_place =
                        *function == Function::SideField || field.scope.value() == Some(FieldScope::Global);
                    field.group.as_ref().filter(|_| is_one_place).map(|group| &group.value)
                });
                group.is_some() && group == other_group
            }
            _ => false,
        })
    }

    fn of_call(&self, function: Function, kind: Kind, id: &str) -> Option<Interval> {
        let at = self.symbols.find(kind, id)?;
        let stacks = |lasting| Some(Interval::wholes(0, max_stacks(lasting)?));
        match function {
            Function::StatusStacks => stacks(&self.setup.statuses[at].lasting),
            Function::FieldStacks | Function::SideFieldStacks => stacks(&self.setup.fields[at].lasting),
            Function::FieldTurns => Some(Interval { low: 0.0, ..*self.field_turns.get(at)? }),
            Function::StatusCount => {
                matches!(StatusKind::find(id)?, StatusKind::Major | StatusKind::Attachment)
                    .then_some(Interval::TRUTH)
            }
            _ => None,
        }
    }

    /// In a move's own formulas, its plain numbers are constants: `move.pp` is not what is left.
    fn own_number(&self, field: MoveField, around: &LocalBounds) -> Option<f64> {
        let own = around.own_move.filter(|_| !self.has_recipes)?;
        match field {
            MoveField::Pp => own.pp.value().map(f64::from),
            MoveField::Cooldown => own.cooldown.value().map(f64::from),
            _ => None,
        }
    }

    fn is_in_harmless_move(&self, around: &LocalBounds) -> bool {
        let category =
            around.own_move.filter(|own| own.power.is_none() && !self.has_recipes).and_then(|own| {
                self.setup
                    .rules
                    .as_ref()?
                    .categories
                    .get(self.symbols.find_name(Kind::Category, &own.category)?)
            });
        category.is_some_and(|category| category.attack.is_none() && category.defense.is_none())
    }

    fn of_variable(&self, variable: Variable, around: &LocalBounds) -> Interval {
        use Variable::*;
        let Place { slot, site } = around.place;
        match variable {
            Turn if matches!(site.event, Some(Event::TurnStart | Event::TurnEnd)) => {
                Interval { low: 1.0, ..self.turn }
            }
            Turn if slot != Slot::Scenario => self.turn,
            TurnsLeft => Interval { low: 0.0, ..around.turns_left },
            Phase => Interval::wholes(1, self.most_phases),
            Action if let Some(round) = self.setup.rules.as_ref().and_then(|rules| rules.round.as_ref()) => {
                round.actions.value().map_or(COUNT, |most| Interval::wholes(0, most))
            }
            Turn | Amount | Round | Action | Counter | Crits | LastDamage => COUNT,
            Allies => Interval::wholes(0, self.enemies.high - 1.0),
            Enemies => self.enemies,
            HpBefore => self.hp,
            // A multiplier can make the pending damage anything.
            Damage if matches!(site.event, Some(Event::ModifyDamageDealt | Event::ModifyDamageTaken)) => {
                AMOUNT
            }
            Damage if slot == Slot::Rule => AMOUNT,
            Damage if slot == Slot::DamageStep => Interval::ANY,
            Damage if site.event == Some(Event::Hit) && self.is_in_harmless_move(around) => {
                Interval::exactly(0.0)
            }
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

pub fn has_fainted(role: Role, place: Place) -> bool {
    place.site.event.and_then(Event::fainted_role) == Some(place.plain_role(role))
}
