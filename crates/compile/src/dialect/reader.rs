//! Reads JSON objects by the vocabulary's keys. It records the keys that it is asked for, and
//! reports the rest.

use tiltyard_game::vocabulary::{Block, Holder, Key, Kind, Presence, Shape, Site};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Quoting, Rule, nearest, quoted};
use tiltyard_syntax::json::{Member, Node, Value as Json};
use tiltyard_syntax::source::{Setting, Sources, Span};

use crate::ast::{FromValue, Map, Maybe, Name, Setup};

pub struct Reader<'a> {
    pub sources: &'a Sources,
    pub diagnostics: &'a mut Diagnostics,
    pub setup: Setup,
    /// What surrounds the keys being read.
    pub site: Site,
}

/// A value to read: its node, what it must be, and where its key stands.
#[derive(Clone, Copy)]
pub struct Item<'n> {
    pub node: &'n Node,
    pub shape: &'static Shape,
    /// The vocabulary's key that it stands under, for messages.
    pub under: &'static str,
    pub key: Option<Span>,
}

impl<'a> Reader<'a> {
    pub fn new(sources: &'a Sources, diagnostics: &'a mut Diagnostics) -> Self {
        Self { sources, diagnostics, setup: Setup::default(), site: Site::of(Holder::Game) }
    }

    /// Reads a node that must be an object. `what` names it in messages.
    pub fn object<'n, T>(
        &mut self,
        node: &'n Node,
        what: &str,
        read: impl FnOnce(&mut Object<'_, 'a, 'n>) -> T,
    ) -> Option<T> {
        match &node.value {
            Json::Object { members, damaged } => {
                let mut object = Object::new(self, node.span, what, members, *damaged);
                let value = read(&mut object);
                object.report_unasked();
                Some(value)
            }
            Json::Error => None,
            other => {
                let message = format!("{what} must be an object, but this is {}", other.describe());
                self.diagnostics.push(Diagnostic::new(Rule::WrongType, node.span.opening(), message));
                None
            }
        }
    }

    /// Reads an object that is not there, which gives the defaults of its keys.
    pub fn absent<'n, T>(&mut self, at: Span, read: impl FnOnce(&mut Object<'_, 'a, 'n>) -> T) -> T {
        read(&mut Object::new(self, at, "", &[], true))
    }

    /// The items of a list, or `None` if it is not one.
    pub fn items<'n>(&mut self, list: Item<'n>) -> Option<impl Iterator<Item = Item<'n>> + use<'n>> {
        let (Json::Array(nodes), &Shape::List(shape)) = (&list.node.value, list.shape) else {
            self.wrong_type(list);
            return None;
        };
        Some(nodes.iter().map(move |node| Item::new(node, shape, list.under, Some(node.span))))
    }

    /// The members of an object whose keys are ids, each key once.
    pub fn members<'n>(&mut self, map: Item<'n>) -> Vec<(Name, Item<'n>)> {
        let (Json::Object { members, .. }, &Shape::Map(kind, shape)) = (&map.node.value, map.shape) else {
            self.wrong_type(map);
            return Vec::new();
        };
        let mut seen = std::collections::HashSet::new();
        let members = members.iter().filter(|member| seen.insert(&member.key)).map(|member| {
            let key = Some(member.key_span);
            let name = Setting { value: member.key.to_string(), span: member.key_span, key };
            self.setup.references.extend(kind.map(|kind| (kind, name.clone())));
            (name, Item::new(&member.node, shape, map.under, key))
        });
        members.collect()
    }

    pub fn map<T: FromValue>(&mut self, map: Item) -> Map<T> {
        self.members(map).into_iter().map(|(name, item)| (name, self.scalar(item))).collect()
    }

    /// Reports a list or an object that is empty.
    pub fn require_some(&mut self, item: Item, message: &str) {
        let empty = match &item.node.value {
            Json::Array(items) => items.is_empty(),
            Json::Object { members, damaged } => members.is_empty() && !damaged,
            _ => false,
        };
        if empty {
            self.diagnostics
                .push(Diagnostic::new(Rule::EmptyList, item.node.span, message).label("this is empty"));
        }
    }

    pub fn mark_incomplete(&mut self, kind: Kind) {
        if !self.setup.incomplete.contains(&kind) {
            self.setup.incomplete.push(kind);
        }
    }
}

/// An object being read.
pub struct Object<'r, 'a, 'n> {
    pub reader: &'r mut Reader<'a>,
    pub span: Span,
    what: &'r str,
    members: &'n [Member],
    /// Set where the object's keys are in doubt, so that none is called missing or unknown.
    allows_all: bool,
    asked: Vec<&'static str>,
}

impl<'r, 'a, 'n> Object<'r, 'a, 'n> {
    fn new(
        reader: &'r mut Reader<'a>,
        span: Span,
        what: &'r str,
        members: &'n [Member],
        allows_all: bool,
    ) -> Self {
        Self { reader, span, what, members, allows_all, asked: Vec::with_capacity(members.len().min(1) * 32) }
    }

    /// What is written for a key. `null` is the same as nothing.
    pub fn find(&mut self, key: &'static Key) -> Option<Item<'n>> {
        if !self.members.is_empty() {
            self.asked.push(key.name);
        }
        let member = self.members.iter().find(|member| &*member.key == key.name);
        let item = member.map(|member| Item::new(&member.node, &key.shape, key.name, Some(member.key_span)));
        match (item, key.presence) {
            (None, Presence::Required) => {
                self.report_missing(key);
                None
            }
            (Some(_), Presence::Required) => item,
            _ => item.filter(|item| !matches!(item.node.value, Json::Null)),
        }
    }

    /// Whether the object has a key, without asking for it.
    pub fn has(&self, key: &Key) -> bool {
        self.members.iter().any(|member| &*member.key == key.name)
    }

    pub fn key_span(&self, name: &str) -> Option<Span> {
        self.members.iter().find(|member| &*member.key == name).map(|member| member.key_span)
    }

    pub fn has_text(&self, key: &Key) -> bool {
        self.members
            .iter()
            .any(|member| &*member.key == key.name && matches!(member.node.value, Json::String(_)))
    }

    /// Whether a key that the first release ignored holds what it now takes. A value of another type is a note of the
    /// designer's own, and only a warning.
    fn is_of_right_type(&mut self, key: &'static Key) -> bool {
        let misfits = |member: &&Member| {
            &*member.key == key.name && member.node.value.form().is_some_and(|form| !key.shape.takes(form))
        };
        let Some(member) = self.members.iter().find(misfits) else { return true };
        let message = format!("{} means nothing unless it is {}", quoted(key.name), key.shape.describe());
        self.reader
            .diagnostics
            .push(Diagnostic::new(Rule::UnknownKey, member.key_span, message).label("ignored"));
        self.allow(key.name);
        false
    }

    /// Reads such a key, if its value is of the right type.
    pub fn later<T: Default>(
        &mut self,
        key: &'static Key,
        read: impl FnOnce(&mut Self, &'static Key) -> T,
    ) -> T {
        if self.is_of_right_type(key) { read(self, key) } else { T::default() }
    }

    /// Whether it has a value for the key, which `null` is not.
    pub fn is_given(&self, key: &Key) -> bool {
        self.members.iter().any(|member| &*member.key == key.name && !matches!(member.node.value, Json::Null))
    }

    /// The value of a key that holds no list or object, or else its default.
    pub fn get<T: FromValue>(&mut self, key: &'static Key) -> Maybe<T> {
        let item = self.find(key).filter(|item| !item.is_blank_name(key.presence));
        if let Some(item) = item {
            return self.reader.scalar(item);
        }
        let value = match key.presence {
            Presence::Required | Presence::Optional => return None,
            Presence::OrNumber(number) => Json::Number(number),
            Presence::OrBool(truth) => Json::Bool(truth),
            Presence::OrText(text) => Json::String(text.into()),
        };
        let node = Node { span: self.span.opening(), value };
        self.reader.scalar(Item::new(&node, &key.shape, key.name, None))
    }

    pub fn list<T: FromValue>(&mut self, key: &'static Key) -> Vec<Setting<T>> {
        self.each(key, |reader, item| reader.scalar(item))
    }

    /// Reads each item of a list.
    pub fn each<T>(
        &mut self,
        key: &'static Key,
        mut read: impl FnMut(&mut Reader<'a>, Item<'n>) -> Option<T>,
    ) -> Vec<T> {
        let items = self.find(key).and_then(|list| self.reader.items(list));
        items.into_iter().flatten().filter_map(|item| read(self.reader, item)).collect()
    }

    /// The same, for a key that may also hold one item without a list.
    pub fn some<T>(
        &mut self,
        key: &'static Key,
        mut read: impl FnMut(&mut Reader<'a>, Item<'n>) -> Option<T>,
    ) -> Vec<T> {
        let items = match self.find(key) {
            Some(list @ Item { shape: Shape::List(_), .. }) => {
                self.reader.items(list).into_iter().flatten().collect()
            }
            lone => Vec::from_iter(lone),
        };
        items.into_iter().filter_map(|item| read(self.reader, item)).collect()
    }

    pub fn map<T: FromValue>(&mut self, key: &'static Key) -> Map<T> {
        self.find(key).map(|map| self.reader.map(map)).unwrap_or_default()
    }

    /// Reads a list of objects.
    pub fn objects<T>(
        &mut self,
        key: &'static Key,
        mut read: impl FnMut(&mut Object<'_, 'a, 'n>) -> T,
    ) -> Vec<T> {
        self.each(key, |reader, item| reader.object(item.node, item.block().what, &mut read))
    }

    /// Reads an object of objects.
    pub fn objects_by_id<T>(
        &mut self,
        key: &'static Key,
        read: impl Fn(Name, &mut Object<'_, 'a, 'n>) -> T,
    ) -> Vec<T> {
        let members = self.find(key).map(|map| self.reader.members(map)).unwrap_or_default();
        members
            .into_iter()
            .filter_map(|(id, item)| {
                self.reader.object(item.node, item.block().what, |object| read(id, object))
            })
            .collect()
    }

    /// Reads the object under a key, if there is one.
    pub fn child<T>(
        &mut self,
        key: &'static Key,
        read: impl FnOnce(&mut Object<'_, 'a, 'n>) -> T,
    ) -> Option<T> {
        let item = self.find(key)?;
        if !matches!(item.node.value, Json::Object { .. }) {
            self.reader.wrong_type(item);
            return None;
        }
        self.reader.object(item.node, item.block().what, read)
    }

    /// Reads the object under a key, or else the defaults of its keys.
    pub fn section<T>(&mut self, key: &'static Key, read: impl Fn(&mut Object<'_, 'a, 'n>) -> T) -> T {
        self.child(key, &read).unwrap_or_else(|| self.reader.absent(self.span, read))
    }

    /// Lets a key pass that nothing reads.
    pub fn allow(&mut self, name: &'static str) {
        self.asked.push(name);
    }

    /// Reports none of the remaining keys, as when the kind of object is unknown.
    pub fn allow_all(&mut self) {
        self.allows_all = true;
    }

    /// For a finding that reasons from the absence of keys.
    pub fn report_unless_damaged(&mut self, finding: Diagnostic) {
        if !self.allows_all {
            self.reader.diagnostics.push(finding);
        }
    }

    fn report_missing(&mut self, key: &Key) {
        let message = format!("{} must have {}", self.what, quoted(key.name));
        let missing = Diagnostic::new(Rule::MissingKey, self.span.opening(), message);
        let help = format!("add \"{}\" with {}", key.name, key.shape.describe());
        self.report_unless_damaged(missing.label("this has none").help(help));
    }

    fn report_unasked(self) {
        let unasked = |member: &&Member| !self.allows_all && !self.asked.contains(&&*member.key);
        for member in self.members.iter().filter(unasked) {
            let message = format!("unknown key {} in {}", quoted(&member.key), self.what);
            let unknown = Diagnostic::new(Rule::UnknownKey, member.key_span, message).label("ignored");
            let is_free = |name: &&str| !self.members.iter().any(|member| &*member.key == *name);
            let near = nearest(&member.key, self.asked.iter().copied());
            self.reader.diagnostics.push(unknown.suggest(near).correct(
                near.filter(is_free),
                Quoting::Json,
                false,
            ));
        }
    }
}

impl<'n> Item<'n> {
    pub fn new(node: &'n Node, shape: &'static Shape, under: &'static str, key: Option<Span>) -> Self {
        Self { node, shape: shape.fitted(node.value.form()), under, key }
    }

    /// The kind of object that the vocabulary expects here.
    pub fn block(&self) -> &'static Block {
        static ANY: Block = Block { what: "an entry", keys: &[] };
        if let Shape::Block(block) = self.shape { block } else { &ANY }
    }

    /// Blank text counts as absent for an optional id, name or colour.
    fn is_blank_name(&self, presence: Presence) -> bool {
        let is_name = match self.shape {
            Shape::Text | Shape::Reference(_) => presence == Presence::Optional,
            Shape::WordOrReference(..) => true,
            _ => self.is_color(),
        };
        is_name && matches!(&self.node.value, Json::String(text) if text.trim().is_empty())
    }

    pub fn is_color(&self) -> bool {
        use tiltyard_game::vocabulary::{Color, Word};
        matches!(self.shape, Shape::Word(list) if list.name == Color::LIST.name)
    }
}
