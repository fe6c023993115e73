//! Lowers a checked setup. Each function gives `None` only for something that the checker has
//! reported as an error.

mod campaign;
mod entries;
mod formula;
mod likeness;
mod lists;
mod mechanisms;
mod rules;
mod suite;
mod tactics;
mod triggers;

use std::collections::BTreeSet;

use formula::{Compiler, Known};
use tiltyard_game::ir::campaign::{Campaign, Encounter};
use tiltyard_game::ir::suite::Suite;
use tiltyard_game::ir::{
    EventSet, Expr, Game, Id, Label, Message, MoveValue, Operand, Piece, Table, Team, Texts, Tracing,
};
use tiltyard_game::vocabulary::{
    Event, Function, Kind, MonsterField, MoveField, Placeholder, Strike, Variable, Word,
};
use tiltyard_syntax::source::Span;

use crate::ast::{self, FormulaId, Map, Maybe, MaybeExt, MessageId, Name};
use crate::check::{Checked, Meaning, Typed};

pub struct Lowered {
    pub game: Game,
    /// One for each of the setup's.
    pub teams: Vec<Option<Team>>,
    /// Likewise.
    pub campaigns: Vec<Option<Campaign>>,
    pub suites: Vec<Suite>,
}

/// A team, a campaign or a test file for which `is_valid` is false is not lowered.
pub fn lower(checked: &Checked, tracing: Tracing, is_valid: impl Fn(Span) -> bool) -> Option<Lowered> {
    let setup = checked.setup;
    let rules = setup.rules.as_ref()?;
    let mut lowering = Lowering {
        checked,
        tracing,
        texts: Texts::new(),
        heard: EventSet::default(),
        trigger_orders: vec![BTreeSet::new(); Event::ALL.len()],
        derives_moves: setup.moves.iter().any(|def| def.recipe.is_some()),
        is_tactical: is_tactical(setup, rules),
        fixed: Vec::new(),
        encounters: Vec::new(),
    };
    let teams: Vec<_> =
        setup.teams.iter().map(|team| lowering.team(team).filter(|_| is_valid(team.span))).collect();
    let saved = setup
        .teams
        .iter()
        .zip(&teams)
        .filter_map(|(written, team)| Some((&*written.stem, team.as_ref()?)))
        .collect();
    let campaigns = setup
        .campaigns
        .iter()
        .map(|own| lowering.campaign(own, &saved).filter(|_| is_valid(own.span)))
        .collect();
    let suites = setup
        .suites
        .iter()
        .filter(|suite| is_valid(suite.span))
        .filter_map(|suite| lowering.suite(suite))
        .collect();
    let categories = lowering.table(&rules.categories, Lowering::category)?;
    let counts_damage = checked
        .formulas
        .iter()
        .flat_map(Typed::nodes)
        .any(|node| matches!(node.meaning, Meaning::Call(Function::DamageTaken, _)));
    let game = Game {
        name: rules.name.as_ref().map(|name| name.value.clone()),
        rules: lowering.rules(rules)?,
        team_rules: rules::team_rules(rules, setup.ruleset())?,
        allowed: Default::default(),
        stats: lowering.stats(rules)?,
        types: lowering.types(&setup.types)?,
        species: lowering.table(&setup.species, Lowering::species)?,
        moves: lowering.table(&setup.moves, |lowering, entry| lowering.a_move(entry, &categories))?,
        abilities: lowering.table(&setup.abilities, Lowering::passive)?,
        items: lowering.table(&setup.items, Lowering::passive)?,
        statuses: lowering.table(&setup.statuses, Lowering::status)?,
        fields: lowering.table(&setup.fields, Lowering::field)?,
        blank_move: entries::blank_move(&categories),
        categories,
        derived: Default::default(),
        question: setup.question.value().map(|id| lowering.itemised(id)),
        orders: setup.orders.iter().map(|orders| lowering.orders(orders)).collect(),
        // Last, so that they move no other text's symbol.
        lists: lowering.table(&setup.lists, Lowering::priority_list)?,
        encounters: lowering.encounters.into_iter().collect(),
        heard: lowering.heard,
        ordered: Event::ALL
            .iter()
            .filter(|&&event| lowering.trigger_orders[event as usize].len() > 1)
            .fold(EventSet::default(), |all, &event| all | EventSet::of(event)),
        trigger_orders: lowering.trigger_orders.into_iter().map(Vec::from_iter).collect(),
        restricts_moves: restricts_moves(checked),
        is_tactical: lowering.is_tactical,
        has_grants: setup.passives().any(|passive| !passive.grants.is_empty()),
        has_redirects: setup.statuses.iter().any(|status| status.redirects.is_some()),
        counts_damage,
        reads_choices: checked
            .formulas
            .iter()
            .flat_map(Typed::nodes)
            .any(|node| matches!(node.meaning, Meaning::MonsterField(_, MonsterField::ChosenMove))),
        watches_damage: counts_damage
            || lowering.heard.has_any([Event::DealtDamage, Event::AllyDamaged, Event::EnemyDamaged]),
        fixed: lowering.fixed.into_iter().map(|(_, expr)| expr).collect(),
        texts: lowering.texts.finish(),
        mechanisms: if tracing == Tracing::Branches { mechanisms::list(checked) } else { Vec::new() },
    };
    Some(Lowered { game, teams, campaigns, suites })
}

fn restricts_moves(Checked { setup, formulas, .. }: &Checked) -> bool {
    let is_streak =
        |node: &Typed| matches!(node.meaning, Meaning::MoveValue(_, MoveValue::Field(MoveField::Streak)));
    setup.rules.iter().any(|rules| !rules.resources.is_empty())
        || setup.moves.iter().any(|def| def.requires.is_some() || def.recipe.is_some())
        || formulas.iter().flat_map(Typed::nodes).any(is_streak)
}

fn is_tactical(setup: &ast::Setup, rules: &ast::Rules) -> bool {
    rules.board.is_some()
        || rules.strike.value() != Some(Strike::Hits)
        || rules.terms.iter().any(|term| term.fixed.value() == Some(true))
        || setup
            .statuses
            .iter()
            .any(|status| status.taunts.value() == Some(true) || status.redirects.is_some())
        || setup.moves.iter().any(|def| def.type_formula.is_some() || def.accuracy_formula.is_some())
}

struct Lowering<'a> {
    checked: &'a Checked<'a>,
    tracing: Tracing,
    texts: Texts,
    heard: EventSet,
    /// By event.
    trigger_orders: Vec<BTreeSet<i32>>,
    derives_moves: bool,
    is_tactical: bool,
    /// The values that monsters keep, each with its shape to know it by.
    fixed: Vec<(String, Expr)>,
    encounters: Vec<Encounter>,
}

impl Lowering<'_> {
    fn table<I, A, T>(
        &mut self,
        entries: &[A],
        lower: impl Fn(&mut Self, &A) -> Option<T>,
    ) -> Option<Table<I, T>> {
        entries.iter().map(|entry| lower(self, entry)).collect()
    }

    fn label(&mut self, entry: &ast::Entry) -> Label {
        Label { id: self.texts.intern(entry.id_text()), name: self.texts.intern(entry.display_name()) }
    }

    fn id<I: Id>(&self, kind: Kind, name: &Option<Name>) -> Option<I> {
        self.checked.symbols.find_name(kind, name).map(I::new)
    }

    fn id_of<I: Id>(&self, kind: Kind, id: &str) -> Option<I> {
        self.checked.symbols.find(kind, id).map(I::new)
    }

    fn ids<I: Id>(&self, kind: Kind, names: &[Name]) -> Option<Vec<I>> {
        names.iter().map(|name| self.id_of(kind, &name.value)).collect()
    }

    fn compiler(&mut self, id: FormulaId, known: Known) -> Compiler<'_> {
        let slot = self.checked.setup.formulas[id.0].place.slot;
        let one_blow = self.one_blow();
        Compiler {
            texts: &mut self.texts,
            fixed: &mut self.fixed,
            slot,
            known,
            tracing: self.tracing,
            one_blow,
        }
    }

    fn formula(&mut self, formula: &Maybe<FormulaId>) -> Option<Expr> {
        let (id, checked) = (formula.value()?, self.checked);
        Some(self.compiler(id, Known::Nothing).number(checked.runnable(id)))
    }

    fn operand(&mut self, formula: &Maybe<FormulaId>) -> Option<Operand> {
        let (id, checked) = (formula.value()?, self.checked);
        Some(self.compiler(id, Known::Nothing).operand(checked.runnable(id)))
    }

    fn formulas<I: Id>(&mut self, kind: Kind, map: &Map<FormulaId>) -> Option<Vec<(I, Expr)>> {
        map.iter().map(|(name, formula)| self.id_of(kind, &name.value).zip(self.formula(formula))).collect()
    }

    fn numbers<I: Id, N: Copy>(&self, kind: Kind, map: &Map<N>) -> Option<Vec<(I, N)>> {
        map.iter().map(|(name, number)| self.id_of(kind, &name.value).zip(number.value())).collect()
    }

    /// A short formula's value, if it depends on nothing but what is known.
    fn tabled(&mut self, formula: &Maybe<FormulaId>, known: Known) -> Option<f64> {
        let (id, checked) = (formula.value()?, self.checked);
        let typed = Some(checked.runnable(id)).filter(|typed| typed.nodes().nth(1000).is_none())?;
        if let Expr::Const(value) = self.compiler(id, known).number(typed) { Some(value) } else { None }
    }

    fn conditions(&mut self, formula: &Maybe<FormulaId>) -> Vec<Expr> {
        let (mut parts, checked) = (Vec::new(), self.checked);
        if let Some(id) = formula.value() {
            self.compiler(id, Known::Nothing).conjuncts(checked.runnable(id), &mut parts);
        }
        parts
    }

    fn one_blow(&self) -> bool {
        self.checked.setup.rules.iter().any(|rules| rules.one_blow.value() == Some(true))
    }

    fn reads_hit_count(&self, formula: &Maybe<FormulaId>) -> bool {
        let mut nodes = formula.value().into_iter().flat_map(|id| self.checked.runnable(id).nodes());
        nodes.any(|node| matches!(node.meaning, Meaning::Variable(Variable::HitCount)))
    }

    fn reads_crit(&self, formula: &Maybe<FormulaId>) -> bool {
        let mut nodes = formula.value().into_iter().flat_map(|id| self.checked.runnable(id).nodes());
        // A term's own formulas may read it.
        nodes.any(|node| {
            matches!(
                node.meaning,
                Meaning::Variable(Variable::Crit | Variable::IsCrit | Variable::Crits)
                    | Meaning::Total(..)
                    | Meaning::MoveValue(..)
            )
        })
    }

    fn message(&self, message: &Maybe<MessageId>) -> Option<Message> {
        let message = &self.checked.setup.messages[message.value()?.0];
        let pieces = message.pieces.iter().filter_map(|piece| match piece {
            ast::Piece::Text(text) => (!text.is_empty()).then(|| Piece::Text(text.clone())),
            ast::Piece::Braced(name, _) => match Placeholder::find(name) {
                Some(known) => message.fills(known).then_some(Piece::Placeholder(known)),
                None => Some(Piece::Text(format!("{{{name}}}"))),
            },
        });
        Some(Message(pieces.collect()))
    }
}
