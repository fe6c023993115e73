//! Resolves the names that a formula reads.

use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::{
    Event, Function, Holder, Kind, MonsterField, MoveField, MovePart, Place, Role, Slot, StatView, Type,
    Variable, Word,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule, listed, nearest, quoted};
use tiltyard_syntax::formula::Part;
use tiltyard_syntax::source::Span;

use super::{Checker, Meaning, MoveValue, Typed};

/// The name before the dot in `move.power`.
const MOVE: &str = "move";

/// A resolved name, or `Err` with the finding, if the fault is new.
type Resolved = Result<(Type, Meaning), Option<Box<Diagnostic>>>;

fn fault(diagnostic: Diagnostic) -> Resolved {
    Err(Some(Box::new(diagnostic)))
}

impl Checker<'_> {
    pub(super) fn path(&mut self, span: Span, parts: &[Part]) -> Typed {
        let Some((first, rest)) = parts.split_first() else { return Typed::error(span) };
        if rest.is_empty()
            && let Some(at) = self.parameters.iter().position(|parameter| parameter.value == first.text)
        {
            return Typed { span, ty: Type::Number, meaning: Meaning::Parameter(at) };
        }
        if rest.is_empty()
            && let Some(at) = self.symbols.find(Kind::Formula, &first.text)
        {
            return self.named(span, first, at, &[]);
        }
        let resolved = if let Some(tag) = Tag::parse(&first.text).filter(|_| self.place.slot.facts().has_tags)
        {
            self.tagged(tag, first, rest)
        } else if let Some(role) = Role::find(&first.text) {
            self.monster(role, first, rest)
        } else if first.text == MOVE || (!rest.is_empty() && MovePart::find(&first.text).is_some()) {
            self.move_field(first, rest)
        } else {
            self.variable(first, rest)
        };
        match resolved {
            Ok((_, meaning)) if let Some(why) = circular(self.place, &meaning) => {
                let message = format!("this cannot be read in {}", self.place.slot.text());
                self.diagnostics.push(Diagnostic::new(Rule::UnavailableName, span, message).help(why));
                Typed::error(span)
            }
            Ok((ty, meaning)) => Typed { span, ty, meaning },
            Err(diagnostic) => {
                diagnostic.into_iter().for_each(|finding| self.diagnostics.push(*finding));
                Typed::error(span)
            }
        }
    }

    fn variable(&self, name: &Part, rest: &[Part]) -> Resolved {
        let Some(variable) = Variable::find(&name.text) else { return fault(self.unknown_variable(name)) };
        if !self.place.has(variable) {
            return fault(self.unavailable(name).help(places_of(variable)));
        }
        last(name, rest, variable.ty(), Meaning::Variable(variable))
    }

    fn unknown_variable(&self, name: &Part) -> Diagnostic {
        let text = name.text.as_str();
        let facts = self.place.slot.facts();
        let variables = Variable::ALL
            .iter()
            .filter(|&&variable| self.place.has(variable))
            .map(|variable| variable.text());
        let roles = facts
            .roles
            .iter()
            .map(|role| role.text())
            .chain(["A", "B"].into_iter().filter(|_| facts.has_tags));
        let names: Vec<_> = roles
            .chain(facts.has_move.then_some(MOVE))
            .chain(variables)
            .chain(self.parameters.iter().map(|parameter| &*parameter.value))
            .chain(self.symbols.ids(Kind::Formula).iter().copied())
            .collect();
        let of_monsters = MonsterField::find(text).is_some() || self.symbols.find(Kind::Stat, text).is_some();
        let unknown =
            Diagnostic::new(Rule::UnknownVariable, name.span, format!("unknown name {}", quoted(text)));
        if let Some(function) = Function::find(text) {
            unknown.help(format!("it is a function: {}", function.signature().usage))
        } else if of_monsters && facts.in_battle() {
            unknown.help(format!("say whose it is, as in `{}.{text}`", names[0]))
        } else {
            let near = nearest(text, names.iter().copied().chain(["true", "false"]));
            unknown.help(format!("the names here are {}", listed(names))).correct(
                near,
                Quoting::Bare,
                is_same(near, text),
            )
        }
    }

    fn monster(&self, role: Role, name: &Part, rest: &[Part]) -> Resolved {
        let roles = self.place.slot.facts().roles;
        if !roles.contains(&role) {
            return fault(self.unavailable(name).help(match (role, roles) {
                _ if self.place.slot.facts().has_tags => "name a monster by its tag, as in `A.hp` or `B2.hp`",
                (_, []) => "it is worked out apart from any monster in battle",
                (Role::Recipient, _) => "it exists only in the numbers of an effect that has a target",
                _ => "the only monster here is `self`",
            }));
        }
        self.monster_field(role, rest)
    }

    fn tagged(&self, tag: Tag, name: &Part, rest: &[Part]) -> Resolved {
        match self.cast.iter().zip(Role::ALL).find(|(known, _)| known.value == tag) {
            Some((_, &role)) => self.monster_field(role, rest),
            None => {
                let message = format!("one formula can name at most {} monsters", Role::ALL.len());
                fault(Diagnostic::new(Rule::InvalidTest, name.span, message).help("split it in two"))
            }
        }
    }

    fn monster_field(&self, role: Role, rest: &[Part]) -> Resolved {
        let Some((field, rest)) = rest.split_first() else {
            return Ok((Type::Monster, Meaning::Monster(role)));
        };
        if let (Some(view), Some((stat, rest))) = (StatView::find(&field.text), rest.split_first()) {
            return match self.symbols.find(Kind::Stat, &stat.text) {
                Some(at) => last(stat, rest, Type::Number, Meaning::Stat(role, Some(view), at)),
                None if !self.symbols.is_complete(Kind::Stat) => Err(None),
                None => fault(self.symbols.unknown(
                    Rule::UnknownVariable,
                    Kind::Stat,
                    &stat.text,
                    stat.span,
                    Quoting::Bare,
                )),
            };
        }
        if let Some(at) = self.symbols.find(Kind::Resource, &field.text) {
            return last(field, rest, Type::Number, Meaning::Resource(role, at));
        }
        if let Some(at) = self.symbols.find(Kind::Term, &field.text) {
            return last(field, rest, Type::Number, Meaning::Total(role, at));
        }
        match (MonsterField::find(&field.text), self.symbols.find(Kind::Stat, &field.text)) {
            (Some(known), _) => last(field, rest, known.ty(), Meaning::MonsterField(role, known)),
            (None, Some(at)) => last(field, rest, Type::Number, Meaning::Stat(role, None, at)),
            (None, None) if !self.symbols.is_complete(Kind::Stat) || self.has_unread_names() => Err(None),
            (None, None) => fault(self.unknown_monster_field(field)),
        }
    }

    fn unknown_monster_field(&self, field: &Part) -> Diagnostic {
        let message = format!("a monster has no stat or field {}", quoted(&field.text));
        let unknown = Diagnostic::new(Rule::UnknownVariable, field.span, message);
        if StatView::find(&field.text).is_some() {
            return unknown.help(format!("name a stat after it, as in `{}.hp`", field.text));
        }
        let fields = MonsterField::LIST
            .texts
            .iter()
            .chain(StatView::LIST.texts)
            .copied()
            .chain(self.declared_fields());
        let near = self.symbols.named(Kind::Stat, &field.text).or_else(|| {
            let ids = self.symbols.meant(Kind::Stat, &field.text);
            nearest(&field.text, ids.into_iter().chain(fields)).or(ids)
        });
        let stats = listed(self.symbols.ids(Kind::Stat).iter().copied());
        let fields = listed(
            self.declared_fields().chain(MonsterField::LIST.texts.iter().copied()).collect::<Vec<_>>(),
        );
        let is_certain = is_same(near, &field.text) || self.symbols.named(Kind::Stat, &field.text).is_some();
        unknown.help(format!("its stats are {stats}; its fields are {fields}")).correct(
            near,
            Quoting::Bare,
            is_certain,
        )
    }

    fn move_field(&self, name: &Part, rest: &[Part]) -> Resolved {
        if !self.place.slot.facts().has_move {
            return fault(self.unavailable(name).help("no move is involved there"));
        }
        let fields =
            || self.declared_fields().chain(MoveField::LIST.texts.iter().copied()).collect::<Vec<_>>();
        let unknown = |span, message: String| {
            Diagnostic::new(Rule::UnknownVariable, span, message)
                .help(format!("its fields are {}", listed(fields())))
        };
        let Some((field, rest)) = rest.split_first() else {
            return fault(unknown(name.span, "`move` needs a field after it".into()));
        };
        let (part, position) =
            (MovePart::find(&name.text), |kind| self.symbols.find(kind, &field.text).map(|at| at as u32));
        if let Some(value) =
            position(Kind::Resource).map(MoveValue::Cost).or(position(Kind::Term).map(MoveValue::Term))
        {
            return last(field, rest, Type::Number, Meaning::MoveValue(part, value));
        }
        match MoveField::find(&field.text) {
            Some(known) if part.is_some() || matches!(known, MoveField::Streak | MoveField::Hits) => {
                last(field, rest, known.ty(), Meaning::MoveValue(part, MoveValue::Field(known)))
            }
            Some(known) => last(field, rest, known.ty(), Meaning::MoveField(known)),
            None if self.has_unread_names() => Err(None),
            None => {
                let message = format!("a move has no field {}", quoted(&field.text));
                let near = nearest(&field.text, fields());
                fault(unknown(field.span, message).correct(near, Quoting::Bare, is_same(near, &field.text)))
            }
        }
    }

    /// The resources and the terms, which monsters and moves both have.
    fn declared_fields(&self) -> impl Iterator<Item = &str> {
        self.symbols.ids(Kind::Resource).iter().chain(self.symbols.ids(Kind::Term)).copied()
    }

    fn has_unread_names(&self) -> bool {
        [Kind::Resource, Kind::Term]
            .into_iter()
            .any(|kind| !self.symbols.is_complete(kind) && !self.symbols.ids(kind).is_empty())
    }

    pub(super) fn unavailable(&self, name: &Part) -> Diagnostic {
        let place = match self.place.site.event {
            Some(event) if Variable::find(&name.text).is_some() => format!("this `{}` trigger", event.text()),
            _ if self.place.slot == Slot::Trigger => "this part of a trigger".into(),
            _ => self.place.slot.text().into(),
        };
        Diagnostic::new(
            Rule::UnavailableName,
            name.span,
            format!("{} does not exist in {place}", quoted(&name.text)),
        )
    }
}

/// Why a name must not be read in a place: its value might need that of the formula there.
pub(super) fn circular(Place { slot, site }: Place, meaning: &Meaning) -> Option<&'static str> {
    match meaning {
        Meaning::Total(..) if slot == Slot::Term || slot.facts().raw_stats => {
            Some("a term's total may itself depend on this formula")
        }
        Meaning::MoveValue(None, MoveValue::Cost(_))
            if matches!(slot, Slot::Power | Slot::Cost | Slot::Term) =>
        {
            Some("the move's cost may itself depend on this formula")
        }
        Meaning::MoveValue(None, MoveValue::Term(_)) if slot == Slot::Term && site.holder == Holder::Move => {
            Some("one term of a move cannot read another; a named formula can hold what they share")
        }
        Meaning::MoveValue(None, MoveValue::Field(MoveField::Hits)) => {
            Some("only `first` and `second` have `hits`; during a hit there is `hitCount`")
        }
        _ => None,
    }
}

/// Whether a suggestion differs from what was typed only in letter case.
pub(super) fn is_same(near: Option<&str>, typed: &str) -> bool {
    near.is_some_and(|near| near.eq_ignore_ascii_case(typed))
}

/// Ends a path at `part`, which has no fields.
fn last(part: &Part, rest: &[Part], ty: Type, meaning: Meaning) -> Resolved {
    let Some(extra) = rest.first() else { return Ok((ty, meaning)) };
    let message =
        format!("{} is {}, and has no field {}", quoted(&part.text), ty.describe(), quoted(&extra.text));
    fault(Diagnostic::new(Rule::UnknownVariable, extra.span, message))
}

/// Says where a variable does exist.
fn places_of(variable: Variable) -> String {
    let slots = Slot::ALL.iter().filter(|slot| slot.facts().variables.contains(&variable));
    let events = Event::ALL.iter().filter(|event| event.facts().variables.contains(&variable));
    let events: Vec<_> = events.map(|event| event.text()).collect();
    let triggers = (!events.is_empty()).then(|| format!("triggers on {}", listed(events)));
    let places: Vec<_> = slots.map(|slot| slot.text().to_string()).chain(triggers).collect();
    match variable {
        Variable::Stacks | Variable::TurnsLeft => {
            "it exists in a status's or a field's own formulas; elsewhere see `statusStacks` and `fieldStacks`".into()
        }
        Variable::Counter => "it exists in a status's own formulas; elsewhere see `statusCounter`".into(),
        Variable::KeptMove => "it exists in a status's own formulas".into(),
        _ if places.is_empty() => "it exists only during a battle".into(),
        _ => format!("it exists in {}", places.join("; ")),
    }
}
