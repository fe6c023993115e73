//! Reads a priority list.

use tiltyard_game::ir::lists::Among;
use tiltyard_game::vocabulary::keys::priority_rule::{
    HIGHEST, IF, LOWEST, MOVE, OF, ONE_OF, PASS, SEND, SWITCH,
};
use tiltyard_game::vocabulary::keys::{LEVELS, priority_list, weighted_rule, why_no_list_name};
use tiltyard_game::vocabulary::{Holder, Key, Level, LevelError, Site};
use tiltyard_syntax::diagnostic::{Diagnostic, Quoting, Rule as Finding, nearest, quoted};
use tiltyard_syntax::json::{Node, Value as Json};
use tiltyard_syntax::source::{Setting, Span};

use super::bakemon::top_level;
use super::reader::{Item, Object, Reader};
use crate::ast::lists::{Action, PriorityList, Rule};
use crate::ast::{Maybe, Name};

pub(super) fn read(reader: &mut Reader, root: &Node, stem: &str) -> PriorityList {
    reader.site = Site::of(Holder::Game);
    if let Some(why) = why_no_list_name(stem) {
        let message = format!("a priority list cannot be called {}: {why}", quoted(stem));
        let invalid = Diagnostic::new(Finding::InvalidId, Span::new(root.span.file, 0..0), message);
        reader.diagnostics.push(invalid.help("rename its file"));
    }
    let read = top_level(reader, root, priority_list::BLOCK.what, |file| {
        file.get::<i32>(&priority_list::VERSION);
        file.get::<String>(&priority_list::DESCRIPTION);
        let rules = file.objects(&priority_list::RULES, |object| rule(object, false));
        (rules, file.get(&priority_list::OTHERWISE).and_then(|name| level(file.reader, name)))
    });
    let (rules, otherwise) = read.unwrap_or_default();
    PriorityList { span: root.span, stem: stem.into(), rules, otherwise }
}

/// In a game without priority lists the key is unknown, and may be a note of the designer's own.
pub(super) fn named(object: &mut Object, key: &'static Key) -> Option<Name> {
    (!object.reader.setup.lists.is_empty()).then(|| object.get(key)).flatten()
}

fn level(reader: &mut Reader, Setting { value: name, span, key }: Name) -> Maybe<Level> {
    let report = |why: LevelError| {
        let near = nearest(&name, LEVELS.texts.iter().copied()).filter(|_| why == LevelError::Unknown);
        let unknown =
            Diagnostic::new(Finding::UnknownChoice, span, format!("unknown AI level {}", quoted(&name)));
        reader.diagnostics.push(unknown.help(why.to_string()).correct(near, Quoting::Json, false));
    };
    name.parse().map_err(report).ok().map(|value| Setting { value, span, key })
}

fn rule(object: &mut Object, is_drawn: bool) -> Rule {
    let rule = Rule {
        span: object.span,
        condition: object.get(&IF),
        action: action(object, is_drawn),
        lowest: object.get(&LOWEST),
        highest: object.get(&HIGHEST),
        weight: is_drawn.then(|| object.get(&weighted_rule::WEIGHT)).flatten(),
    };
    if let Some((lowest, highest)) = rule.lowest.zip(rule.highest) {
        let both = conflict(highest.with_key(), "a rule takes `lowest` or `highest`, not both");
        object.reader.diagnostics.push(both.related(lowest.with_key(), "the other is here"));
    }
    // Left out in silence, it would make the rule fire every time.
    if let Some(key) = object.key_span(weighted_rule::WEIGHT.name).filter(|_| !is_drawn) {
        object.allow(weighted_rule::WEIGHT.name);
        let stray = conflict(key, "only a rule under `oneOf` has a `weight`");
        object.reader.diagnostics.push(stray.help("put the rules to draw from in `{\"oneOf\": [ … ]}`"));
    }
    rule
}

fn conflict(span: Span, message: &str) -> Diagnostic {
    Diagnostic::new(Finding::ConflictingKeys, span, message)
}

fn action(object: &mut Object, is_drawn: bool) -> Maybe<Action> {
    let [moves, of, switch, send, pass] = [&MOVE, &OF, &SWITCH, &SEND, &PASS].map(|key| object.find(key));
    let one_of = (!is_drawn).then(|| object.find(&ONE_OF)).flatten();
    let mut given = [moves.or(of), switch, send, pass, one_of].into_iter().flatten();
    let Some(first) = given.next() else {
        let message = "a rule must have an action";
        let missing =
            Diagnostic::new(Finding::MissingKey, object.span.opening(), message).label("this has none");
        let help = if is_drawn {
            "add `move`, `switch`, `send` or `pass`"
        } else {
            "add `move`, `switch`, `send`, `pass` or `oneOf`"
        };
        object.report_unless_damaged(missing.help(help));
        return None;
    };
    if let Some(second) = given.next() {
        let both = conflict(second.key.unwrap_or(second.node.span), "a rule has only one action");
        object.reader.diagnostics.push(both.related(first.key, "the other is here").help("split it in two"));
        return None;
    }
    let value = if moves.or(of).is_some() {
        let parts = object.list(&OF);
        Action::Move(moves.map_or(Some(Among::Any), |item| among(object.reader, item))?, parts)
    } else if switch.is_some() {
        Action::Switch(among(object.reader, first)?)
    } else if send.is_some() {
        Action::Send(among(object.reader, first)?)
    } else if pass.is_some() {
        is_true(object.reader, first).then_some(Action::Pass)?
    } else {
        Action::OneOf(object.objects(&ONE_OF, |object| rule(object, true)))
    };
    Some(Setting { value, span: first.node.span, key: first.key })
}

/// An id, a list of them, or `true`.
fn among(reader: &mut Reader, item: Item) -> Option<Among<Name>> {
    Some(match item.node.value {
        Json::Bool(_) => is_true(reader, item).then_some(Among::Any)?,
        Json::Array(_) => {
            reader.require_some(item, &format!("{} needs at least one id", quoted(item.under)));
            Among::These(reader.items(item)?.filter_map(|item| reader.scalar(item)).collect())
        }
        _ => Among::These(vec![reader.scalar(item)?]),
    })
}

fn is_true(reader: &mut Reader, item: Item) -> bool {
    let truth = reader.scalar::<bool>(item).map(|setting| setting.value);
    if truth == Some(false) {
        let message = format!("{} cannot be `false`", quoted(item.under));
        let wrong = Diagnostic::new(Finding::WrongType, item.node.span, message);
        reader.diagnostics.push(wrong.help("to turn a rule off, give it `\"if\": \"false\"`"));
    }
    truth == Some(true)
}
