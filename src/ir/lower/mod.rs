//! Lowers a checked setup. Each function gives `None` only for something that the checker has
//! reported as an error.

mod effects;
mod entries;
mod formula;
mod mechanisms;
mod rules;
mod suite;

use formula::{Compiler, Known};

use super::suite::Suite;
use super::{EventSet, Expr, Game, Id, Label, Message, Piece, Table, Team, Texts, Tracing};
use crate::ast::{self, FormulaId, Maybe, MaybeExt, MessageId, Name};
use crate::check::{Checked, Term, Typed};
use crate::source::FileId;
use crate::vocabulary::{Function, Kind, Placeholder, Word};

pub struct Lowered {
    pub game: Game,
    /// One for each of the setup's.
    pub teams: Vec<Option<Team>>,
    pub suites: Vec<Suite>,
}

/// A team or a test file for which `is_sound` is false is not lowered.
pub fn lower(checked: &Checked, tracing: Tracing, is_sound: impl Fn(FileId) -> bool) -> Option<Lowered> {
    let setup = checked.setup;
    let rules = setup.rules.as_ref()?;
    let mut it =
        Lowering { checked, tracing, texts: Texts::new(), heard: EventSet::default(), fixed: Vec::new() };
    let teams = setup.teams.iter().map(|team| it.team(team).filter(|_| is_sound(team.span.file))).collect();
    let suites = setup
        .suites
        .iter()
        .filter(|suite| is_sound(suite.span.file))
        .filter_map(|suite| it.suite(suite))
        .collect();
    let categories = it.table(&rules.categories, Lowering::category)?;
    let game = Game {
        name: rules.name.as_ref().map(|name| name.value.clone()),
        rules: it.rules(rules)?,
        team_rules: rules::team_rules(rules)?,
        stats: it.stats(rules)?,
        types: it.types(&setup.types)?,
        species: it.table(&setup.species, Lowering::species)?,
        moves: it.table(&setup.moves, |it, entry| it.a_move(entry, &categories))?,
        abilities: it.table(&setup.abilities, Lowering::passive)?,
        items: it.table(&setup.items, Lowering::passive)?,
        statuses: it.table(&setup.statuses, Lowering::status)?,
        fields: it.table(&setup.fields, Lowering::field)?,
        blank_move: entries::blank_move(&categories),
        categories,
        question: setup.question.value().map(|id| it.itemised(id)),
        heard: it.heard,
        counts_damage: checked
            .formulas
            .iter()
            .flat_map(Typed::nodes)
            .any(|it| matches!(it.term, Term::Call(Function::DamageTaken, _))),
        fixed: it.fixed.into_iter().map(|(_, expr)| expr).collect(),
        texts: it.texts.finish(),
        mechanisms: if tracing == Tracing::Branches { mechanisms::list(checked) } else { Vec::new() },
    };
    Some(Lowered { game, teams, suites })
}

struct Lowering<'a> {
    checked: &'a Checked<'a>,
    tracing: Tracing,
    texts: Texts,
    heard: EventSet,
    /// The values that monsters keep, each with its shape to know it by.
    fixed: Vec<(String, Expr)>,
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
        Compiler { texts: &mut self.texts, fixed: &mut self.fixed, slot, known, tracing: self.tracing }
    }

    fn formula(&mut self, formula: &Maybe<FormulaId>) -> Option<Expr> {
        let (id, checked) = (formula.value()?, self.checked);
        Some(self.compiler(id, Known::Nothing).number(&checked.formulas[id.0]))
    }

    /// A short formula's value, if it depends on nothing but what is known.
    fn tabled(&mut self, formula: &Maybe<FormulaId>, known: Known) -> Option<f64> {
        let (id, checked) = (formula.value()?, self.checked);
        let typed = Some(&checked.formulas[id.0]).filter(|typed| typed.span.range().len() < 1000)?;
        if let Expr::Const(value) = self.compiler(id, known).number(typed) { Some(value) } else { None }
    }

    fn conditions(&mut self, formula: &Maybe<FormulaId>) -> Vec<Expr> {
        let (mut parts, checked) = (Vec::new(), self.checked);
        if let Some(id) = formula.value() {
            self.compiler(id, Known::Nothing).conjuncts(&checked.formulas[id.0], &mut parts);
        }
        parts
    }

    /// A traced formula never is, as a cached value would report nothing.
    fn is_steady(&self, formula: &Maybe<FormulaId>) -> bool {
        let is_steady = |id: FormulaId| formula::is_steady(&self.checked.formulas[id.0]);
        formula.value().is_none_or(|id| self.tracing == Tracing::Off && is_steady(id))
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
