//! Writes formulas that read only what exists in their place.

use serde_json::Value;
use tiltyard_game::vocabulary::{
    Function, Holder, Kind, MonsterField, MoveField, Place, Purity, Role, Site, Slot, StatView, Type,
    Variable, Word,
};

use crate::Generator;

/// The rules' named formula, which takes one number.
pub const NAMED_FORMULA: &str = "half";
const EXTREMES: &[&str] = &["(0)", "(-3)", "(0.5)", "(1e18)", "(-1e18)", "(1e999)", "(0-8)^0.5"];

/// The place of a formula that is not in a trigger.
pub fn place(holder: Holder, slot: Slot) -> Place {
    Place { slot, site: Site::of(holder) }
}

impl Generator {
    /// A number or a formula that comes to about `usual`.
    pub(crate) fn number(&self, place: Place, usual: f64) -> Value {
        let random = &self.random;
        if self.outline.has_extreme_numbers && random.chance(15) {
            return random.pick(EXTREMES).into();
        }
        match random.between(0..=11) {
            0 => format!("{} ? {usual} : {}", self.condition(place), usual * 1.5).into(),
            1 => format!("{usual} * clamp({}, 0.5, 1.5)", self.reading(place)).into(),
            2 => format!("floor({} % 3 * {usual} / 2) + {usual}", self.reading(place)).into(),
            3 => format!("{NAMED_FORMULA}({})", usual * 2.0).into(),
            4 if place.slot.facts().has_dice => format!("{usual} * random(0.5, 1.5)").into(),
            5 if place.slot.facts().in_battle() => {
                format!("{usual} * {}.maxHp / 100", self.role(place)).into()
            }
            _ => usual.into(),
        }
    }

    pub(crate) fn condition(&self, place: Place) -> String {
        let random = &self.random;
        match random.between(0..=7) {
            0 => format!("({} {} {})", self.condition(place), random.pick(&["&&", "||"]), self.test(place)),
            1 => format!("!{}", self.test(place)),
            _ => self.test(place),
        }
    }

    fn test(&self, place: Place) -> String {
        let (random, role) = (&self.random, self.role(place));
        let comparison = random.pick(&["<", "<=", ">", ">=", "!="]);
        match random.between(0..=5) {
            0 => format!("(turn % {} != 0)", random.between(2..=3)),
            1 => format!("({role}.hp * 2 {comparison} {role}.maxHp)"),
            2 if place.may_have_move() => format!("(move.type == '{}')", self.id(Kind::Type)),
            _ => format!("({} {comparison} {})", self.reading(place), random.pick(&[0, 1, 2, 50])),
        }
    }

    /// A name or a call that gives a number or a truth.
    fn reading(&self, place: Place) -> String {
        let (random, role) = (&self.random, self.role(place));
        let own_ids = [Kind::Resource, Kind::Term].map(|kind| self.outline.ids(kind)).concat();
        match random.between(0..=7) {
            0 => format!("{role}.{}", self.numeric(MonsterField::ty, |_| true)),
            1 => format!("{role}.{}", self.id(Kind::Stat)),
            2 => format!("{role}.{}.{}", random.word::<StatView>(), self.id(Kind::Stat)),
            3 if place.may_have_move() => {
                // Only the parts of a derived move have `hits`, and a `streak` restricts how moves are run.
                let exists = |field| match field {
                    MoveField::Hits => false,
                    MoveField::Streak => self.outline.restricts_moves,
                    _ => true,
                };
                format!("move.{}", self.numeric(MoveField::ty, exists))
            }
            4 if !own_ids.is_empty() && place.slot != Slot::Term && !place.slot.facts().raw_stats => {
                format!("{role}.{}", random.pick(&own_ids))
            }
            5 | 6 => self.call(place),
            _ => self.numeric(Variable::ty, |variable| place.has(variable)).into(),
        }
    }

    fn numeric<W: Word>(&self, type_of: fn(W) -> Type, exists: impl Fn(W) -> bool) -> &'static str {
        let fits = |&word: &W| matches!(type_of(word), Type::Number | Type::Truth) && exists(word);
        self.random.pick(&W::ALL.iter().copied().filter(fits).collect::<Vec<_>>()).text()
    }

    fn call(&self, place: Place) -> String {
        let exists = |function: &Function| {
            (function.signature().purity != Purity::RollsDice || place.slot.facts().has_dice)
                && *function != Function::CanChoose
                && (*function != Function::HasFlag || place.may_have_move())
        };
        let function = self.random.pick(&Function::ALL.iter().copied().filter(exists).collect::<Vec<_>>());
        let signature = function.signature();
        let counts: Vec<_> = (0..=3).filter(|&count| signature.accepts(count)).collect();
        let arguments = (0..self.random.pick(&counts)).map(|at| match signature.parameter(at) {
            Type::Monster => self.role(place).into(),
            Type::Id(kind) => format!("'{}'", self.id(kind)),
            _ if self.random.chance(30) => self.reading(place),
            _ => self.random.pick(&[1, 2, 3, 50]).to_string(),
        });
        format!("{}({})", function.text(), arguments.collect::<Vec<_>>().join(", "))
    }

    fn role(&self, place: Place) -> &'static str {
        let roles = place.slot.facts().roles;
        if roles.is_empty() { Role::Owner.text() } else { self.random.pick(roles).text() }
    }

    /// The game must have some of that kind.
    pub(crate) fn id(&self, kind: Kind) -> &'static str {
        self.random.pick(self.outline.ids(kind))
    }

    /// An object with a value for some of the ids of a kind.
    pub(crate) fn by_id(&self, kind: Kind, mut value: impl FnMut() -> Value) -> Value {
        self.random.sample(1..=2, self.outline.ids(kind)).into_iter().map(|id| (id, value())).collect()
    }
}
