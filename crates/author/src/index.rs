//! Every place where an id stands, in keys, values and formulas. It works on broken files too.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use tiltyard_compile::Input;
use tiltyard_compile::dialect::{Declaration, Reference};
use tiltyard_compile::parts::Part;
use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::keys::{
    campaign_step, category, expectation, golden, member, pattern, priority_rule, rules, scenario,
    start_field, trigger, weighted_rule, weighted_team,
};
use tiltyard_game::vocabulary::{
    Ai, Function, Kind, MonsterField, MoveField, MovePart, Presence, Role, Shape, StatView, Type, Unit,
    Variable, Word,
};
use tiltyard_syntax::diagnostic::{Diagnostics, Quoting};
use tiltyard_syntax::formula::{self, Binary, Expr, ExprKind};
use tiltyard_syntax::json::{self, Node, StringSpans, Value};

use crate::expected::{ExpectedShape, Usage};

/// The kinds of entry that can be behind an event.
const CAUSES: [Kind; 5] = [Kind::Move, Kind::Ability, Kind::Item, Kind::Status, Kind::Field];

#[derive(Clone, Debug)]
pub struct Mention {
    pub kind: Kind,
    pub id: String,
    pub usage: Usage,
    /// Its file's position in the input.
    pub file: usize,
    /// With its quotes. A team or a priority list is declared by an empty range at the start of its file.
    pub range: Range<usize>,
    pub quoting: Quoting,
    /// The member or item that goes if the id does; for a declaration, the entry. `None` if that
    /// takes a person's judgement.
    pub whole: Option<Range<usize>>,
    /// Whether it is found in any letter case.
    any_case: bool,
}

impl Mention {
    pub fn is(&self, kind: Kind, id: &str) -> bool {
        self.kind == kind && (self.id == id || (self.any_case && self.id.to_lowercase() == id.to_lowercase()))
    }
}

#[derive(Debug, Default)]
pub struct Index {
    /// In the order of files and places.
    pub mentions: Vec<Mention>,
    /// Each formula that is written as text: its file, and its range with the quotes.
    pub formulas: Vec<(usize, Range<usize>)>,
    /// The entries that tests name as the cause of an event, where the id is of several kinds or of none.
    pub(crate) causes: Vec<Mention>,
    /// Each text that a test looks for in the log, after its file and its offset.
    pub(crate) log_texts: Vec<(usize, usize, String)>,
}

impl Index {
    pub fn new(input: &Input) -> Self {
        let (mut index, ids): (_, HashMap<_, _>) = (Self::default(), input.entry_ids().into_iter().collect());
        for (file, (path, content)) in input.files.iter().enumerate() {
            let (Some(part), text) = (input.part_of(path), content.text()) else { continue };
            if let Part::TeamText { .. } = part {
                continue;
            }
            let (tree, mut walk) = (json::rough_tree_of(text), Walk { index: &mut index, file, text });
            if let Some((kind, stem)) = part.named_entry() {
                walk.add((kind, Usage::Declares), stem, 0..0, Quoting::Bare, None);
            }
            let declared = input
                .dialect
                .entry_files()
                .zip(ids.get(&file))
                .map(|(entries, id)| entries.declarations(id, text));
            for Declaration { kind, id, name_range, whole, .. } in declared.into_iter().flatten() {
                walk.add((kind, Usage::Declares), &id, name_range, Quoting::Json, Some(whole));
            }
            ExpectedShape::top(input.dialect, &part, text, tree.value.form())
                .into_iter()
                .for_each(|top| walk.value(&tree, top, &Removal::default()));
        }
        index.settle_names();
        index.settle_causes();
        input
            .dialect
            .entry_files()
            .into_iter()
            .for_each(|entries| index.add_references(entries.references(input)));
        index.add_text_teams(input);
        index.mentions.sort_by_key(|mention| (mention.file, mention.range.start));
        index
    }

    /// Gives the names that a dialect looks up itself the ids that they stand for.
    fn add_references(&mut self, references: Vec<(usize, Reference)>) {
        let places: HashMap<_, _> = self
            .mentions
            .iter()
            .enumerate()
            .map(|(at, mention)| ((mention.file, mention.range.clone()), at))
            .collect();
        for (file, Reference { kind, id, range, whole }) in references {
            match places.get(&(file, range.clone())) {
                Some(&at) => (self.mentions[at].kind, self.mentions[at].id) = (kind, id),
                None => self.mentions.push(Mention {
                    kind,
                    id,
                    usage: Usage::Refers,
                    file,
                    range,
                    quoting: Quoting::Json,
                    whole: Some(whole),
                    any_case: false,
                }),
            }
        }
    }

    /// Their names stand without quotes, and may be spelt otherwise than the ids.
    fn add_text_teams(&mut self, input: &Input) {
        let earlier = self.mentions.len();
        for team in input.text_teams() {
            let Some(file) = input.files.iter().position(|(path, _)| *path == team.path) else { continue };
            let mut walk = Walk { index: self, file, text: input.files[file].1.text() };
            walk.add(
                (Kind::Team, Usage::Declares),
                &team.name,
                team.heading.unwrap_or(0..0),
                Quoting::Bare,
                None,
            );
            let top = ExpectedShape::top(input.dialect, &Part::Team(team.name), "", team.tree.value.form());
            top.into_iter().for_each(|top| walk.value(&team.tree, top, &Removal::default()));
        }
        // What a member has without naming it is no use of an id.
        let added = self.mentions.split_off(earlier).into_iter();
        let written = added.filter(|mention| mention.usage == Usage::Declares || !mention.range.is_empty());
        self.mentions.extend(written.map(|mention| Mention { quoting: Quoting::Bare, ..mention }));
    }

    /// Gives each bare name in a formula the kind that is declared for it, and drops the guesses that have none.
    fn settle_names(&mut self) {
        let is_bare = |mention: &&Mention| {
            mention.usage == Usage::Declares
                && matches!(mention.kind, Kind::Resource | Kind::Term | Kind::Formula)
        };
        let declared: HashSet<_> =
            self.mentions.iter().filter(is_bare).map(|mention| (mention.kind, mention.id.clone())).collect();
        self.mentions.retain_mut(|mention| {
            let kinds: &[Kind] = match mention.kind {
                _ if mention.usage == Usage::Declares || !matches!(mention.quoting, Quoting::Bare) => {
                    return true;
                }
                Kind::List => return true,
                Kind::Formula => &[Kind::Formula],
                _ => &[Kind::Resource, Kind::Term],
            };
            let found = kinds.iter().find(|&&kind| declared.contains(&(kind, mention.id.clone())));
            mention.kind = found.copied().unwrap_or(mention.kind);
            found.is_some() || mention.kind == Kind::Stat
        });
    }

    /// A cause is a mention if only one kind of entry has its id.
    fn settle_causes(&mut self) {
        let declarations = self.mentions.iter().filter(|mention| mention.usage == Usage::Declares);
        let declared: HashSet<_> = declarations.map(|mention| (mention.kind, mention.id.clone())).collect();
        for cause in std::mem::take(&mut self.causes) {
            let mut kinds = CAUSES.into_iter().filter(|&kind| declared.contains(&(kind, cause.id.clone())));
            match (kinds.next(), kinds.next()) {
                (Some(kind), None) => self.mentions.push(Mention { kind, ..cause }),
                _ => self.causes.push(cause),
            }
        }
    }

    pub fn of(&self, kind: Kind, id: &str) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.is(kind, id))
    }

    pub fn declarations(&self, kind: Kind) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.kind == kind && mention.usage == Usage::Declares)
    }

    pub(crate) fn declaration(&self, kind: Kind, id: &str) -> Option<&Mention> {
        self.declarations(kind).find(|mention| mention.id == id)
    }

    /// The end of a name counts, as a cursor stands between characters.
    pub fn at(&self, file: usize, offset: usize) -> Option<&Mention> {
        self.mentions.iter().find(|mention| {
            mention.file == file
                && !mention.range.is_empty()
                && (mention.range.start..=mention.range.end).contains(&offset)
        })
    }

    /// The id that a mention stands for, as it is declared.
    pub fn resolve<'a>(&'a self, mention: &'a Mention) -> &'a str {
        let exact = self.declaration(mention.kind, &mention.id);
        &exact
            .or_else(|| {
                self.declarations(mention.kind).find(|declared| mention.is(declared.kind, &declared.id))
            })
            .unwrap_or(mention)
            .id
    }
}

/// Whether the fields after this name are a move's.
pub fn is_move(name: &str) -> bool {
    name == "move" || MovePart::find(name).is_some()
}

/// The kind of id that a name in a formula gives, such as `move.type`.
pub fn kind_of_name(parts: &[&str]) -> Option<Kind> {
    let ty = match *parts {
        [variable] => Variable::find(variable)?.ty(),
        [name, field] if is_move(name) => MoveField::find(field)?.ty(),
        [_, field] => MonsterField::find(field)?.ty(),
        _ => return None,
    };
    if let Type::Id(kind) = ty { Some(kind) } else { None }
}

/// Which part of a name is a stat's id, as in `self.atk` and `self.raw.atk`.
pub fn stat_in_name(parts: &[&str]) -> Option<usize> {
    match *parts {
        [monster, ..] if Role::find(monster).is_none() && Tag::parse(monster).is_none() => None,
        [_, view, _] => StatView::find(view).map(|_| 2),
        [_, field] => MonsterField::find(field).is_none().then_some(1),
        _ => None,
    }
}

/// What a removal would take, for the value being walked.
#[derive(Clone, Default)]
struct Removal {
    /// The value itself, or the nearest object that cannot do without it.
    own: Option<Range<usize>>,
    /// The object that it is in.
    entry: Option<Range<usize>>,
    /// The test or the rule of a priority list that it is in, which is removed whole.
    test: Option<Range<usize>>,
}

struct Walk<'a> {
    index: &'a mut Index,
    file: usize,
    text: &'a str,
}

impl Walk<'_> {
    fn add(
        &mut self,
        (kind, usage): (Kind, Usage),
        id: &str,
        range: Range<usize>,
        quoting: Quoting,
        whole: Option<Range<usize>>,
    ) {
        self.index.mentions.push(Mention {
            kind,
            id: id.into(),
            usage,
            file: self.file,
            range,
            quoting,
            whole,
            any_case: (kind, usage) == (Kind::Team, Usage::Refers),
        });
    }

    fn value(&mut self, node: &Node, expected: ExpectedShape, removal: &Removal) {
        let (expected, range) = (expected.fitted(node.value.form()), node.span.range());
        match &node.value {
            Value::Array(items) => {
                let Some(inner) = expected.item() else { return };
                for item in items {
                    // Removing the only effect of a trigger or a delay removes that too.
                    let is_all = items.len() == 1 && matches!(inner.shape, Shape::Effect);
                    let own = if is_all { removal.own.clone() } else { Some(item.span.range()) };
                    // A rule that names several entries can do without one.
                    let is_spare = items.len() > 1
                        && expected.is_under(&[
                            &priority_rule::MOVE,
                            &priority_rule::SWITCH,
                            &priority_rule::SEND,
                        ]);
                    let test = removal.test.clone().filter(|_| !is_spare);
                    self.value(item, inner, &Removal { own, entry: Some(item.span.range()), test });
                }
            }
            Value::Object { .. } => self.object(node, expected, removal),
            Value::String(text)
                if expected.place().is_some() && self.text[range.clone()].starts_with('"') =>
            {
                self.index.formulas.push((self.file, range));
                let expr = formula::parse(
                    text,
                    &StringSpans::new(self.text, node.span),
                    &mut Diagnostics::default(),
                );
                expr.nodes().for_each(|part| self.formula_part(part, &removal.test));
                if let &Shape::Formula { unit: Unit::Id(kind), .. } = expected.shape {
                    self.literals(&expr, kind, false, &removal.test);
                }
            }
            Value::String(text) if expected.is_under(&[&pattern::BY]) => {
                self.add((CAUSES[0], Usage::Refers), text, range, Quoting::Json, removal.test.clone());
                self.index.causes.extend(self.index.mentions.pop());
            }
            Value::String(_) if expected.is_ai() => self.lists_in_ai(range, &removal.test),
            Value::String(text) if expected.is_under(&[&pattern::TEXT]) => {
                self.index.log_texts.push((self.file, range.start, text.to_string()));
            }
            Value::String(text)
                if !text.trim().is_empty()
                    && !matches!(expected.shape, Shape::WordOrReference(words, _) if words.position(text).is_some()) =>
            {
                let whole = if let Shape::Id(_) = expected.shape { &removal.entry } else { &removal.own };
                expected.id().into_iter().for_each(|id| {
                    self.add(id, text, range.clone(), Quoting::Json, removal.test.clone().or(whole.clone()))
                });
            }
            _ => {}
        }
    }

    /// `range` is that of a string, with its quotes.
    fn lists_in_ai(&mut self, range: Range<usize>, whole: &Option<Range<usize>>) {
        let mut start = range.start + 1;
        for piece in self.text.get(start..range.end - 1).unwrap_or_default().split(',') {
            let (name, at) = (piece.trim(), start + piece.len() - piece.trim_start().len());
            if matches!(name.parse(), Ok(Ai::List(_))) {
                self.add(
                    (Kind::List, Usage::Refers),
                    name,
                    at..at + name.len(),
                    Quoting::Bare,
                    whole.clone(),
                );
            }
            start += piece.len() + 1;
        }
    }

    fn object(&mut self, node: &Node, expected: ExpectedShape, removal: &Removal) {
        let siblings = |key: &str| {
            if let Value::String(text) = &node.member(key)?.node.value {
                Some(text.to_string())
            } else {
                None
            }
        };
        let is_test = [&scenario::BLOCK, &expectation::BLOCK, &golden::BLOCK]
            .iter()
            .any(|block| expected.is_block(block));
        let is_rule = expected.is_block(&priority_rule::BLOCK) || expected.is_block(&weighted_rule::BLOCK);
        let test = removal
            .test
            .clone()
            .filter(|_| !expected.is_block(&member::BLOCK) && !is_rule)
            .or((is_test || is_rule).then(|| node.span.range()));
        let id_keys = expected.dialect.id_keys();
        let is_disposable = [&member::BLOCK, &start_field::BLOCK, &trigger::BLOCK, &weighted_team::BLOCK]
            .iter()
            .chain(id_keys.disposable_blocks)
            .any(|block| expected.is_block(block));
        for member in node.members() {
            let own = Some(member.span().range());
            if let Some(id) = expected
                .key_ids()
                .filter(|_| &*member.key != "default" || !expected.is_under(&[&rules::STAT_FORMULAS]))
            {
                self.add(
                    id,
                    &member.key,
                    member.key_span.range(),
                    Quoting::Json,
                    test.clone().or(own.clone()),
                );
            }
            let Some(inner) = expected.member(&member.key, &siblings) else { continue };
            let own = match inner.key.map(|key| key.presence) {
                _ if matches!(expected.shape, Shape::Effect) => removal.own.clone(),
                // Without its stat, a category would deal no damage.
                _ if expected.is_block(&category::BLOCK) => None,
                _ if inner.is_under(id_keys.essential_keys) || inner.is_under(&[&campaign_step::TEAM]) => {
                    removal.own.clone()
                }
                Some(Presence::Optional) => own,
                _ => removal.own.clone().filter(|_| is_disposable),
            };
            self.value(
                &member.node,
                inner,
                &Removal { own, entry: Some(node.span.range()), test: test.clone() },
            );
        }
    }

    fn formula_part(&mut self, expr: &Expr, whole: &Option<Range<usize>>) {
        fn name(expr: &Expr) -> Vec<&str> {
            if let ExprKind::Path(parts) = &expr.kind {
                parts.iter().map(|part| &*part.text).collect()
            } else {
                Vec::new()
            }
        }
        match &expr.kind {
            ExprKind::Path(parts) if let Some(at) = stat_in_name(&name(expr)) => {
                self.add(
                    (Kind::Stat, Usage::Refers),
                    &parts[at].text,
                    parts[at].span.range(),
                    Quoting::Bare,
                    whole.clone(),
                );
            }
            ExprKind::Path(parts) => match &parts[..] {
                [whose, field] if is_move(&whose.text) && MoveField::find(&field.text).is_none() => {
                    self.guess(Kind::Term, field, whole)
                }
                [name] if Variable::find(&name.text).is_none() => self.guess(Kind::Formula, name, whole),
                _ => {}
            },
            ExprKind::Call(callee, _) if Function::find(&callee.text).is_none() => {
                self.guess(Kind::Formula, callee, whole)
            }
            ExprKind::Call(callee, arguments) if let Some(function) = Function::find(&callee.text) => {
                for (at, argument) in arguments.iter().enumerate() {
                    if let Type::Id(kind) = function.signature().parameter(at) {
                        self.literals(argument, kind, function == Function::HasType, whole);
                    }
                }
            }
            ExprKind::Binary(Binary::Equal | Binary::NotEqual, sides) => {
                for [known, other] in [[&sides[0], &sides[1]], [&sides[1], &sides[0]]] {
                    let kind = outcomes(known).into_iter().find_map(|outcome| kind_of_name(&name(outcome)));
                    kind.into_iter().for_each(|kind| self.literals(other, kind, false, whole));
                }
            }
            _ => {}
        }
    }

    fn guess(&mut self, kind: Kind, name: &formula::Part, whole: &Option<Range<usize>>) {
        self.add((kind, Usage::Refers), &name.text, name.span.range(), Quoting::Bare, whole.clone());
    }

    fn literals(&mut self, expr: &Expr, kind: Kind, any_case: bool, whole: &Option<Range<usize>>) {
        for outcome in outcomes(expr).into_iter().filter(|_| kind != Kind::StatusKind) {
            if let ExprKind::Text(id) = &outcome.kind
                && !id.is_empty()
            {
                let (usage, file, range, quoting) =
                    (Usage::Refers, self.file, outcome.span.range(), Quoting::FormulaText);
                self.index.mentions.push(Mention {
                    kind,
                    id: id.clone(),
                    usage,
                    file,
                    range,
                    quoting,
                    whole: whole.clone(),
                    any_case,
                });
            }
        }
    }
}

/// What a value can come from: the branches of a conditional, or else itself.
pub(crate) fn outcomes(expr: &Expr) -> Vec<&Expr> {
    let branches = match &expr.kind {
        ExprKind::Conditional(parts) => &parts[1..],
        ExprKind::Call(callee, parts)
            if Function::find(&callee.text) == Some(Function::If) && parts.len() == 3 =>
        {
            &parts[1..]
        }
        _ => return vec![expr],
    };
    branches.iter().flat_map(outcomes).collect()
}
