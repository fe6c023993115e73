//! The typed, spanned model of a setup. Knows no file format.
//!
//! A value that could not be read is `None`, as is an optional one that is absent. So a required
//! value, or one with a default, is `None` only where an error has been reported.

pub mod campaign;
mod config;
mod entries;
pub mod lists;
mod plans;
mod rules;
mod rulesets;
pub mod suite;
mod tactics;
mod trigger;

pub use config::{Config, HouseRule, Studies};
pub use entries::{Charge, Field, FieldRules, Lasting, Move, Passive, Recipe, Species, Status};
pub use plans::{Matchup, Variant};
pub use rules::{
    Category, DamageStep, HitType, Member, NamedFormula, Resource, Round, Rules, StartField, StatStep, Team,
    TermRule, Types,
};
pub use rulesets::{Ruleset, TeamBounds};
pub use suite::Suite;
pub use tactics::{Board, Form, Grant, Pattern, PerStack, StatBonus, Summon, Unlock};
use tiltyard_game::ir::script::{Orders, Tag};
pub use tiltyard_game::vocabulary::value::{FormulaId, FromValue, MessageId, Value, WordOr};
use tiltyard_game::vocabulary::{Kind, Place, Placeholder, Site, Unit};
use tiltyard_syntax::formula::Expr;
use tiltyard_syntax::source::{FileId, Setting, Span};
pub use trigger::{Argument, Effect, Trigger};

#[derive(Debug, Default)]
pub struct Setup {
    pub rules: Option<Rules>,
    pub types: Types,
    pub species: Vec<Species>,
    pub moves: Vec<Move>,
    pub abilities: Vec<Passive>,
    pub items: Vec<Passive>,
    pub statuses: Vec<Status>,
    pub fields: Vec<Field>,
    pub teams: Vec<Team>,
    pub suites: Vec<Suite>,
    pub lists: Vec<lists::PriorityList>,
    pub campaigns: Vec<campaign::Campaign>,
    /// The stems of the teams that a campaign meets, and that are no campaign's party.
    pub met_teams: std::collections::HashSet<String>,
    /// The place of the rule set that the request has chosen.
    pub chosen_ruleset: Option<usize>,
    /// A formula from the command line.
    pub question: Maybe<FormulaId>,
    /// Those of a script from the command line.
    pub orders: Vec<Orders<FormulaId>>,
    /// Every formula, message and reference, wherever it stands, so that a pass misses none.
    pub formulas: Vec<Formula>,
    pub messages: Vec<Message>,
    pub references: Vec<(Kind, Name)>,
    /// Kinds whose declarations could not all be read, so that an unknown id proves nothing.
    pub incomplete: Vec<Kind>,
}

impl Setup {
    /// Every ability, item, status and field.
    pub fn passives(&self) -> impl Iterator<Item = &Passive> {
        let statuses = self.statuses.iter().map(|status| &status.passive);
        let fields = self.fields.iter().map(|field| &field.passive);
        self.abilities.iter().chain(&self.items).chain(statuses).chain(fields)
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        let of_moves = self.moves.iter().flat_map(|entry| &entry.triggers);
        of_moves.chain(self.passives().flat_map(|passive| &passive.triggers))
    }

    /// Those of every trigger, nested ones too.
    pub(crate) fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.triggers().flat_map(Trigger::all_effects).map(|(effect, _)| effect)
    }

    /// The value of a formula that is a plain constant.
    pub fn constant(&self, formula: &Maybe<FormulaId>) -> Option<f64> {
        self.formulas[formula.as_ref()?.value.0].constant
    }

    /// Whether it is a team's, a campaign's or a test file, whose errors do not stop the game.
    pub(crate) fn is_side_file(&self, file: FileId) -> bool {
        self.teams.binary_search_by_key(&file, |team| team.span.file).is_ok()
            || self.campaigns.binary_search_by_key(&file, |campaign| campaign.span.file).is_ok()
            || self.suites.binary_search_by_key(&file, |suite| suite.span.file).is_ok()
    }

    pub(crate) fn team(&self, stem: &str) -> Option<&Team> {
        self.teams.iter().find(|team| team.stem == stem)
    }

    /// Whether a team need not keep to the rules for players' teams.
    pub(crate) fn is_free(&self, team: &Team) -> bool {
        team.encounter.is_some() || self.met_teams.contains(&team.stem)
    }

    pub(crate) fn free_teams(&self) -> impl Iterator<Item = &Team> {
        self.all_teams().filter(|team| self.is_free(team))
    }

    fn encounters(&self) -> impl Iterator<Item = &campaign::Encounter> {
        self.all_teams().flat_map(|team| &team.encounter)
    }

    pub(crate) fn phases(&self) -> impl Iterator<Item = &campaign::Phase> {
        self.encounters().flat_map(|encounter| &encounter.phases)
    }

    /// Those of the rules, of encounters and of their phases.
    pub(crate) fn start_fields(&self) -> impl Iterator<Item = &StartField> {
        let of_rules = self.rules.iter().flat_map(|rules| &rules.start_fields);
        let of_encounters = self.encounters().flat_map(|encounter| &encounter.fields);
        of_rules.chain(of_encounters).chain(self.phases().flat_map(|phase| &phase.fields))
    }

    /// Under the rules themselves, under any rule set, or among the enemies.
    pub(crate) fn largest_team(&self) -> Option<i32> {
        let rules = self.rules.as_ref()?;
        let of_rulesets = rules.rulesets.iter().filter_map(|ruleset| ruleset.bounds.max.value());
        let of_enemies = self.free_teams().map(|team| team.members.len() as i32);
        Some(of_rulesets.chain(of_enemies).fold(rules.team_max.value()?, i32::max))
    }

    /// The most monsters that a side can have on the field.
    pub(crate) fn most_active(&self) -> Option<i32> {
        let (rules, largest) = (self.rules.as_ref()?, self.largest_team()?);
        let of_enemies = self.encounters().filter_map(|encounter| encounter.active.value());
        // Between encounters the whole party is on the field.
        let mut interludes = self.campaigns.iter().flat_map(campaign::Campaign::interludes);
        let of_party = interludes.any(|own| own.usable.is_some() || own.list.is_some()).then_some(largest);
        let active = of_enemies.chain(of_party).fold(rules.active.value()?, i32::max);
        Some(if rules.summons.is_empty() { active.min(largest) } else { active })
    }

    /// Those of its files, and those written out in its tests.
    pub(crate) fn all_teams(&self) -> impl Iterator<Item = &Team> {
        let sides = self.suites.iter().flat_map(Suite::meetings).flat_map(|matchup| &matchup.teams);
        let written =
            sides.filter_map(|side| if let suite::Side::Written(team) = side { Some(&**team) } else { None });
        self.teams.iter().chain(written)
    }
}

pub type Maybe<T> = Option<Setting<T>>;
pub type Name = Setting<String>;
/// The members of an object whose keys are ids.
pub type Map<T> = Vec<(Name, Maybe<T>)>;

/// Shorthands for a setting that may be absent or broken.
pub trait MaybeExt<T> {
    fn value(&self) -> Option<T>
    where
        T: Copy;

    /// The setting, unless it is a default.
    fn written(&self) -> Option<&Setting<T>>;
}

impl<T> MaybeExt<T> for Maybe<T> {
    fn value(&self) -> Option<T>
    where
        T: Copy,
    {
        self.as_ref().map(|setting| setting.value)
    }

    fn written(&self) -> Option<&Setting<T>> {
        self.as_ref().filter(|setting| setting.is_written())
    }
}

/// What every entry of a list has.
#[derive(Clone, Debug)]
pub struct Entry {
    pub span: Span,
    pub id: Option<Name>,
    pub name: Option<Name>,
}

impl Entry {
    pub(crate) fn id_text(&self) -> &str {
        self.id.as_ref().map_or("", |id| &id.value)
    }

    pub(crate) fn display_name(&self) -> &str {
        self.name.as_ref().map_or(self.id_text(), |name| &name.value)
    }
}

#[derive(Debug)]
pub struct Formula {
    pub expr: Expr,
    pub place: Place,
    /// The position in its list of the entry that holds it. Its span may be in another, which that one extends.
    pub entry: Option<usize>,
    pub unit: Unit,
    /// Set if it is a plain constant.
    pub constant: Option<f64>,
    /// In a scenario, the monsters that it names. Each takes the role at its position.
    pub cast: Vec<Setting<Tag>>,
}

#[derive(Debug)]
pub struct Message {
    pub pieces: Vec<Piece>,
    pub site: Site,
    /// The placeholders that its key fills, besides those of its trigger.
    pub filled: &'static [Placeholder],
}

impl Message {
    pub fn fills(&self, placeholder: Placeholder) -> bool {
        self.filled.contains(&placeholder) || placeholder.is_filled_by_trigger(self.site)
    }
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    /// What stands between a pair of braces; the span includes them.
    Braced(String, Span),
}
