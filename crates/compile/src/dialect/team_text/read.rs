//! Turns the lines of a team into the tree of a native team file, with spans into the text.

use std::ops::Range;

use tiltyard_game::vocabulary::keys::{member, team};
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule, listed, nearest, quoted};
use tiltyard_syntax::json::{Member, Node, Value};
use tiltyard_syntax::source::{FileId, Span};

use super::lines::{Block, Field, Head, Line, Section, Sort, within};
use super::names::{List, Names, Options, fold, stat_spellings};

pub(super) struct Reading<'a> {
    pub names: &'a Names,
    pub text: &'a str,
    file: FileId,
    /// That of a member which gives none.
    level: Option<i32>,
    pub findings: Vec<Diagnostic>,
    /// The names and numbers that mean nothing. They are in the tree as they were typed, so that edits keep them.
    unreadable: Vec<Span>,
}

fn keyed(key: &str, key_span: Span, node: Node) -> Member {
    Member { key: key.into(), key_span, node }
}

fn object(span: Span, members: Vec<Member>) -> Node {
    Node { span, value: Value::Object { members: members.into(), damaged: false } }
}

fn text_node(span: Span, text: &str) -> Node {
    Node { span, value: Value::String(text.into()) }
}

impl<'a> Reading<'a> {
    pub fn new(names: &'a Names, text: &'a str, file: FileId) -> Self {
        Self { names, text, file, level: names.level, findings: Vec::new(), unreadable: Vec::new() }
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        Span::new(self.file, range.clone())
    }

    fn span_of(&self, part: &str) -> Span {
        self.span(&within(self.text, part))
    }

    fn at(&self, range: &Range<usize>) -> &'a str {
        &self.text[range.clone()]
    }

    pub fn head(&self, block: &Block) -> Head<'a> {
        Head::of(self.at(&block.head), &|name| self.names.is_species(name))
    }

    pub fn team(&mut self, section: &Section) -> Node {
        if let Some(first) = section.loose.first() {
            let loose = Diagnostic::new(Rule::TeamSyntax, self.span(first), "this line belongs to no member");
            self.findings.push(loose.help("a member begins with a line that names its species"));
        }
        let span = self.span(&section.range);
        let format =
            section.format.as_ref().map(|format| self.at(format)).filter(|format| !format.is_empty());
        let names = self.names;
        let ruleset = format.and_then(|format| Some((self.span_of(format), names.ruleset(format)?)));
        if let Some(format) = format.filter(|_| ruleset.is_none() && !names.rulesets.entries.is_empty()) {
            let known = listed(names.rulesets.entries.iter().map(|entry| &*entry.id));
            self.ignore(
                self.span_of(format),
                &format!("this game has no rule set {}, only {known}", quoted(format)),
            );
        }
        self.level = ruleset.and_then(|(_, own)| names.levels.get(&own.id).copied()).unwrap_or(names.level);
        let ruleset = ruleset.map(|(span, own)| keyed(team::RULESET.name, span, text_node(span, &own.id)));
        let members = section.blocks.iter().map(|block| self.member(block)).collect();
        let first = section.name.as_ref().or(section.blocks.first().map(|block| &block.head));
        let list = Node { span, value: Value::Array(members) };
        let members = keyed(team::MEMBERS.name, first.map_or(span, |first| self.span(first)), list);
        object(span, ruleset.into_iter().chain([members]).collect())
    }

    /// The tree for the checker, in which what has been reported causes no further finding.
    pub fn marked(&mut self, tree: &Node) -> Node {
        self.unreadable.sort();
        self.mark(tree)
    }

    fn mark(&self, node: &Node) -> Node {
        let is_unreadable = |span: Span| self.unreadable.binary_search(&span).is_ok();
        let value = match &node.value {
            Value::Object { members, .. } => {
                let is_unknown_stat =
                    |own: &&Member| matches!(own.node.value, Value::Number(_)) && is_unreadable(own.key_span);
                let own = members.iter().filter(|own| !is_unknown_stat(own));
                let own = own.map(|own| keyed(&own.key, own.key_span, self.mark(&own.node)));
                return object(node.span, own.collect());
            }
            // A lone line that names no species, such as a title, does not count as a member.
            Value::Array(items) => Value::Array(
                items.iter().filter(|item| !is_unreadable(item.span)).map(|item| self.mark(item)).collect(),
            ),
            _ if is_unreadable(node.span) => Value::Error,
            other => other.clone(),
        };
        Node { span: node.span, value }
    }

    pub fn member(&mut self, block: &Block) -> Node {
        let (names, head, mut keys) = (self.names, self.head(block), Vec::new());
        let mut add = |key: &str, node: Node| keys.push(keyed(key, node.span, node));
        if let Some(nickname) = head.nickname {
            add(member::NICKNAME.name, text_node(self.span_of(nickname), nickname));
        }
        let form = names.forms.find(head.species, &[]).filter(|_| !names.species.has(head.species));
        let species = match form {
            Some(form) => text_node(self.span_of(head.species), &form.id),
            None => self.name("species", &names.species, head.species, Some(&[])),
        };
        let is_known = self.unreadable.last() != Some(&species.span);
        let options = is_known.then(|| names.options(species.text().unwrap_or_default()));
        add(member::SPECIES.name, species);
        if let Some(gender) = head.gender {
            self.ignore(self.span_of(gender), "this game has no use for a gender");
        }
        match head.item.filter(|item| names.items.has(item) || !["none", "noitem"].contains(&&*fold(item))) {
            Some(item) if names.items.is_unused() => {
                self.ignore(self.span_of(item), "this game has no held items");
            }
            Some(item) => add(member::ITEM.name, self.name("item", &names.items, item, Some(&[]))),
            None => {}
        }
        let given = self.lines(block, options, &mut keys);

        // What is not written stands where the member's species does.
        let start = self.span(&(block.head.start..block.head.start));
        let mut supplied = Vec::new();
        let mut supply = |key: &str, value: serde_json::Value| {
            supplied.push(keyed(key, start, Node::of(&value, start)));
        };
        if !given.contains(&Field::Level) {
            supply(member::LEVEL.name, self.level.unwrap_or(1).into());
        }
        if let Some(form) = form.filter(|_| !given.contains(&Field::Form)) {
            supply(member::FORM.name, form.name.clone().into());
        }
        if let Some(options) = options.filter(|_| names.fills_in_members) {
            if let Some(first) = options.abilities.first().filter(|_| !given.contains(&Field::Ability)) {
                supply(member::ABILITY.name, first.clone().into());
            }
            if block.moves().next().is_none() {
                supply(member::MOVES.name, options.moves.clone().into());
            }
        }
        supplied.extend(keys);
        supplied.sort_by_key(|key| key.key_span.start);
        object(self.span(&block.range()), supplied)
    }

    /// Adds the keys of the lines below the first, and gives the fields among them.
    fn lines(&mut self, block: &Block, options: Option<&Options>, keys: &mut Vec<Member>) -> Vec<Field> {
        let (mut given, mut moves) = (Vec::<(Field, Span)>::new(), Vec::new());
        for Line { range, sort } in &block.lines {
            let (span, line) = (self.span(range), self.at(range));
            match sort {
                Sort::Move(name) => moves.push(self.a_move(self.at(name), options)),
                Sort::Field(field, _)
                    if let Some(&(_, first)) = given.iter().find(|(own, _)| own == field) =>
                {
                    let message = format!("this member has two lines of {}", quoted(field.label()));
                    let twice = Diagnostic::new(Rule::RepeatedKey, span, message);
                    self.findings.push(twice.related(first, "the first is here"));
                }
                Sort::Field(field, value) => {
                    given.push((*field, span));
                    let node = self.field(*field, span, self.at(value), options);
                    let label = self.span(&(range.start..value.start));
                    keys.extend(node.map(|node| keyed(field.key().name, label, node)));
                }
                Sort::Unknown(label) if let Some(meant) = nearest(self.at(label), self.names.labels()) => {
                    let message = format!("a member has no line of {}", quoted(self.at(label)));
                    let misspelt = Diagnostic::new(Rule::TeamSyntax, self.span(label), message);
                    self.findings.push(misspelt.correct(Some(meant), Quoting::Bare, false));
                }
                Sort::Unused | Sort::Unknown(_) => {
                    let what = line.split_once(':').map_or("a nature".into(), |(label, _)| quoted(label));
                    self.ignore(span, &format!("this game has no use for {what}"));
                }
                Sort::Comment => {}
                Sort::Stray => {
                    let stray = Diagnostic::new(Rule::TeamSyntax, span, "this line is no part of a team");
                    let as_move = self.names.moves.has(line).then(|| format!("- {line}"));
                    let stray = stray.help("a move follows `- `, an item follows the species and ` @ `, and a blank line comes before a new member");
                    self.findings.push(stray.correct(as_move.as_deref(), Quoting::Bare, false));
                }
            }
        }
        if let (Some((first, _)), Some(last)) = (block.moves().next(), moves.last()) {
            let first = self.span(&first.range);
            let list = Node { span: first.to(last.span), value: Value::Array(moves.into()) };
            keys.push(keyed(member::MOVES.name, first, list));
        }
        given.into_iter().map(|(field, _)| field).collect()
    }

    /// A type in square brackets is a part of the name, unless the game has the move only without it.
    fn a_move(&mut self, typed: &'a str, options: Option<&Options>) -> Node {
        let (moves, own) = (&self.names.moves, options.map(|options| &*options.moves));
        let plain = typed.split_once('[').map(|(name, _)| name.trim_end());
        let Some(plain) = plain.filter(|plain| !moves.has(typed) && moves.has(plain)) else {
            return self.name("move", moves, typed, own);
        };
        let bracketed = self.span_of(typed[plain.len()..].trim_start());
        self.ignore(bracketed, &format!("this game has only one {}", quoted(plain)));
        self.name("move", moves, plain, own)
    }

    fn field(&mut self, field: Field, line: Span, typed: &'a str, options: Option<&Options>) -> Option<Node> {
        let (names, span) = (self.names, self.span_of(typed));
        let lacking = match field {
            Field::Ability
                if !names.abilities.has(typed) && ["", "none", "noability"].contains(&&*fold(typed)) =>
            {
                return None;
            }
            Field::Ability if names.abilities.is_unused() => "abilities",
            Field::Points if names.stats.is_unused() => "stat points",
            Field::Form if names.forms.is_unused() => "forms",
            Field::Slot if !names.has_board => "board",
            Field::Attachment if names.attachments.is_unused() => "attachments",
            Field::List if names.lists.is_unused() => "priority lists",
            Field::List => return Some(self.name("priority list", &names.lists, typed, Some(&[]))),
            Field::Ability => {
                let own = options.map(|options| &*options.abilities);
                return Some(self.name("ability", &names.abilities, typed, own));
            }
            Field::Attachment => return Some(self.name("attachment", &names.attachments, typed, Some(&[]))),
            Field::Form => {
                return Some(match options {
                    Some(options) => self.name("form", &options.forms, typed, Some(&[])),
                    None => self.as_typed(typed),
                });
            }
            Field::Points => return self.points(typed),
            Field::Level => {
                return Some(match typed.parse::<i32>() {
                    Ok(level) => Node { span, value: Value::Number(level.into()) },
                    Err(_) => self.malformed(typed, "a level is a whole number"),
                });
            }
            Field::Slot => {
                let numbers: Result<Vec<u16>, _> = typed.split(',').map(|part| part.trim().parse()).collect();
                return Some(match numbers {
                    Ok(pair) if pair.len() == 2 => Node::of(&pair.into(), span),
                    _ => self.malformed(typed, "a slot is a column and a row, as in `0, 1`"),
                });
            }
        };
        self.ignore(line, &format!("this game has no {lacking}"));
        None
    }

    /// `252 HP / 4 Def`.
    fn points(&mut self, typed: &'a str) -> Option<Node> {
        let (names, mut points, mut lacking) = (self.names, Vec::<Member>::new(), Vec::new());
        for part in typed.split('/').map(str::trim).filter(|part| !part.is_empty()) {
            let halves = part.split_once(char::is_whitespace);
            let Some((amount, digits, label)) = halves
                .and_then(|(digits, label)| Some((digits.parse::<i32>().ok()?, digits, label.trim_start())))
            else {
                self.malformed(part, "EVs are a whole number and a stat, with `/` before the next");
                continue;
            };
            let stat = match names.stat(label) {
                Some(stat) => text_node(self.span_of(label), &stat.id),
                None if stat_spellings(label).is_some() => {
                    lacking.push(label);
                    continue;
                }
                None => self.name("stat", &names.stats, label, Some(&[])),
            };
            let id = stat.text().unwrap_or_default();
            if let Some(first) = points.iter().find(|first| &*first.key == id) {
                let twice = Diagnostic::new(Rule::RepeatedKey, stat.span, "this stat has its EVs twice");
                self.findings.push(twice.related(first.key_span, "the first is here"));
                continue;
            }
            points.push(keyed(
                id,
                stat.span,
                Node { span: self.span_of(digits), value: Value::Number(amount.into()) },
            ));
        }
        if let Some(first) = lacking.first() {
            let message = format!("this game has no stat for the EVs of {}", listed(lacking.iter().copied()));
            self.ignore(self.span_of(first), &message);
        }
        (!points.is_empty()).then(|| object(self.span_of(typed), points))
    }

    /// The id that a name stands for. `own` are those that the member can have, unless its species is unknown.
    fn name(&mut self, what: &str, list: &List, typed: &str, own: Option<&[String]>) -> Node {
        let (span, preferred) = (self.span_of(typed), own.unwrap_or_default());
        let unknown = |message: String| Diagnostic::new(Rule::UnknownId, span, message);
        match &list.matches(typed, preferred)[..] {
            [only] => return text_node(span, &only.id),
            [] if list.is_incomplete => return text_node(span, typed),
            [] => {
                let known: Vec<_> = match preferred {
                    [] => list.entries.iter().map(|entry| &*entry.name).collect(),
                    _ => preferred.iter().map(|id| list.spelling(id, preferred)).collect(),
                };
                let lead = if preferred.is_empty() { "this setup has" } else { "it can have" };
                let meant = list.nearest(typed, preferred).map(|meant| list.spelling(&meant.id, preferred));
                let unknown = unknown(format!("unknown {what} {}", quoted(typed)))
                    .help(format!("{lead}: {}", listed(known)));
                self.findings.push(unknown.correct(meant, Quoting::Bare, false));
            }
            _ if own.is_none() => {}
            several => {
                let ids = listed(several.iter().map(|entry| &*entry.id));
                let unclear = unknown(format!("more than one {what} is called {}", quoted(typed)));
                self.findings.push(unclear.help(format!("write its id: {ids}")));
            }
        }
        self.as_typed(typed)
    }

    fn malformed(&mut self, typed: &str, message: &str) -> Node {
        self.findings.push(Diagnostic::new(Rule::TeamSyntax, self.span_of(typed), message));
        self.as_typed(typed)
    }

    fn as_typed(&mut self, typed: &str) -> Node {
        let span = self.span_of(typed);
        self.unreadable.push(span);
        text_node(span, typed)
    }

    pub fn ignore(&mut self, span: Span, message: &str) {
        self.findings.push(Diagnostic::new(Rule::IgnoredText, span, message).label("ignored"));
    }
}
