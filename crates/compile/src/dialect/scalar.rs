//! Reads one value that is neither a list nor an object, by the shape that the vocabulary gives it.

use tiltyard_game::ir::script::Tag;
use tiltyard_game::vocabulary::{
    Kind, Place, Placeholder, Role, Shape, Slot, Unit, Wildcard, Word, WordList,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Fix, Quoting, Rule, listed, nearest, quoted};
use tiltyard_syntax::formula::{self, Expr, ExprKind};
use tiltyard_syntax::json::{StringSpans, Value as Json};
use tiltyard_syntax::source::Setting;

use super::reader::{Item, Reader};
use crate::ast::{Formula, FormulaId, FromValue, Maybe, Message, MessageId, Piece, Value};

impl Reader<'_> {
    pub fn scalar<T: FromValue>(&mut self, item: Item) -> Maybe<T> {
        T::from_setting(Setting { value: self.value(item)?, span: item.node.span, key: item.key })
    }

    pub fn value(&mut self, item: Item) -> Option<Value> {
        Some(match (item.shape, &item.node.value) {
            (Shape::Bool, &Json::Bool(truth)) => Value::Bool(truth),
            (Shape::Text | Shape::Open(_), Json::String(text)) => Value::Text(text.to_string()),
            (&Shape::Integer { min, max }, &Json::Number(number)) if number.fract() == 0.0 => {
                Value::Integer(self.within(item, number, min.into(), max.into())? as i32)
            }
            (Shape::Positive, &Json::Number(number)) if number <= 0.0 => {
                return self.out_of_range(item, "above 0");
            }
            (Shape::Amount | Shape::Positive, &Json::Number(number)) => {
                Value::Number(self.within(item, number, 0.0, f64::INFINITY)?)
            }
            (&Shape::Id(kind), Json::String(id)) => self.id(item, kind, id),
            (&Shape::Reference(kind), Json::String(id)) => self.reference(item, kind, id),
            (&Shape::WordOrReference(list, kind), Json::String(text)) => {
                list.position(text).map_or_else(|| self.reference(item, kind, text), Value::Word)
            }
            (Shape::Word(list), Json::String(text)) => self.word(item, list, text)?,
            (&Shape::Formula { slot, min, unit }, Json::Number(_) | Json::String(_)) => {
                self.formula(item, slot, unit, min)?
            }
            (&Shape::Switch(slot), Json::Number(_) | Json::String(_) | Json::Bool(true)) => {
                self.formula(item, slot, Unit::Condition, f64::NEG_INFINITY)?
            }
            (Shape::Switch(_), Json::Bool(false)) => return None,
            (Shape::Message(filled), Json::String(text)) => self.message(item, filled, text),
            _ => {
                self.wrong_type(item);
                return None;
            }
        })
    }

    pub fn wrong_type(&mut self, item: Item) {
        let (found, help) = match (item.shape, &item.node.value) {
            (_, Json::Error) => return,
            (Shape::Integer { .. }, Json::Number(_)) => ("a fraction", None),
            (Shape::Integer { .. } | Shape::Amount | Shape::Positive, Json::String(text)) => {
                let quoted_number = formula::plain_constant(text).is_some();
                ("text", Some(if quoted_number { "remove the quotes" } else { "this key takes no formula" }))
            }
            (Shape::Bool, Json::String(_)) => ("text", Some("write it without quotes")),
            (Shape::Formula { .. }, found @ Json::Bool(_)) => (found.describe(), Some("put it in quotes")),
            (Shape::List(_), found @ (Json::String(_) | Json::Object { .. })) => {
                (found.describe(), Some("put it in `[` and `]`"))
            }
            (_, found) => (found.describe(), None),
        };
        let span = match item.node.value {
            Json::Array(_) | Json::Object { .. } => {
                item.key.unwrap_or(item.node.span).to(item.node.span.opening())
            }
            _ => item.node.span,
        };
        let message = format!("{} needs {} here, not {found}", quoted(item.under), item.shape.describe());
        let error = Diagnostic::new(Rule::WrongType, span, message);
        let fix = self.retyped(item).map(|text| Fix::replace(item.node.span, text).safe_if(true));
        let help = help.map(String::from).or_else(|| match item.shape {
            Shape::Block(block) => {
                Some(format!("{} has the keys {}", block.what, listed(block.keys.iter().map(|key| key.name))))
            }
            _ => None,
        });
        self.diagnostics.push(Diagnostic { help, ..error }.fix(fix));
    }

    /// The same value in the type that its key needs, where that is only a matter of punctuation.
    fn retyped(&self, item: Item) -> Option<String> {
        let written = &self.sources[item.node.span.file].text()[item.node.span.range()];
        match (item.shape, &item.node.value) {
            (Shape::Integer { .. } | Shape::Amount | Shape::Positive, Json::String(text)) => {
                formula::plain_constant(text)
                    .filter(|number| number.is_finite())
                    .map(|number| number.to_string())
            }
            (Shape::Bool, Json::String(text)) => text.parse::<bool>().ok().map(|truth| truth.to_string()),
            (Shape::Formula { .. }, Json::Bool(_)) => Some(Quoting::Json.quote(written)),
            (Shape::List(Shape::Text | Shape::Reference(_)), Json::String(text)) => {
                (!text.contains(',')).then(|| format!("[{written}]"))
            }
            _ => None,
        }
    }

    fn within(&mut self, item: Item, number: f64, min: f64, max: f64) -> Option<f64> {
        if number < min {
            self.out_of_range(item, &format!("at least {min}"))
        } else if number > max {
            self.out_of_range(item, &format!("at most {max}"))
        } else {
            Some(number)
        }
    }

    fn out_of_range<T>(&mut self, item: Item, bound: &str) -> Option<T> {
        let message = format!("{} needs a number that is {bound}", quoted(item.under));
        self.diagnostics.push(Diagnostic::new(Rule::OutOfRange, item.node.span, message));
        None
    }

    fn id(&mut self, item: Item, kind: Kind, id: &str) -> Value {
        let simple = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !id.starts_with(|first: char| first.is_ascii_digit());
        let fault = match kind {
            _ if id.trim().is_empty() => Some("it is blank"),
            _ if kind.is_simple() && !simple => {
                Some("it may hold only ASCII letters, digits and `_`, and cannot start with a digit")
            }
            Kind::Status | Kind::Field if Wildcard::find(id).is_some() => {
                Some("effects use that word for every one")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            let message = format!("{} cannot be {}: {fault}", quoted(id), kind.an_id());
            self.diagnostics.push(Diagnostic::new(Rule::InvalidId, item.node.span, message));
            self.mark_incomplete(kind);
        }
        Value::Text(id.into())
    }

    fn reference(&mut self, item: Item, kind: Kind, id: &str) -> Value {
        self.setup.references.push((kind, Setting { value: id.into(), span: item.node.span, key: item.key }));
        Value::Text(id.into())
    }

    fn word(&mut self, item: Item, list: &WordList, text: &str) -> Option<Value> {
        let found = list.position(text).map(Value::Word);
        if found.is_none() {
            let rule = if item.is_color() { Rule::UnknownColor } else { Rule::UnknownChoice };
            let unknown =
                Diagnostic::new(rule, item.node.span, format!("unknown {} {}", list.name, quoted(text)));
            let words = || list.texts.iter().copied();
            let squashed = |word: &str| word.replace(['_', '-', ' '], "").to_lowercase();
            let near = nearest(text, words());
            let unknown = unknown.help(format!("it can be {}", listed(words())));
            self.diagnostics.push(unknown.correct(
                near,
                Quoting::Json,
                near.is_some_and(|word| squashed(word) == squashed(text)),
            ));
        }
        found
    }

    fn formula(&mut self, item: Item, slot: Slot, unit: Unit, min: f64) -> Option<Value> {
        let leaf = |kind| Expr { span: item.node.span, kind };
        let (expr, constant) = match &item.node.value {
            Json::String(text) => (
                formula::parse(text, &self.string_spans(item), self.diagnostics),
                formula::plain_constant(text),
            ),
            &Json::Number(number) => (leaf(ExprKind::Number(number)), Some(number)),
            _ => (leaf(ExprKind::Bool(true)), None),
        };
        if let Some(constant) = constant {
            self.within(item, constant, min, f64::INFINITY)?;
        }
        let cast = if slot.facts().has_tags { cast(&expr) } else { Vec::new() };
        self.setup.formulas.push(Formula {
            expr,
            place: Place { slot, site: self.site },
            entry: None,
            unit,
            constant,
            cast,
        });
        Some(Value::Formula(FormulaId(self.setup.formulas.len() - 1)))
    }

    fn message(&mut self, item: Item, filled: &'static [Placeholder], text: &str) -> Value {
        let spans = self.string_spans(item);
        let mut pieces = Vec::new();
        let (mut done, mut opening) = (0, None);
        for (at, brace) in text.match_indices(['{', '}']) {
            if brace == "{" {
                opening = Some(at);
            } else if let Some(open) = opening.take() {
                pieces.push(Piece::Text(text[done..open].into()));
                pieces.push(Piece::Braced(text[open + 1..at].into(), spans.span(open..at + 1)));
                done = at + 1;
            }
        }
        pieces.push(Piece::Text(text[done..].into()));
        self.setup.messages.push(Message { pieces, site: self.site, filled });
        Value::Message(MessageId(self.setup.messages.len() - 1))
    }

    fn string_spans(&self, item: Item) -> StringSpans {
        let span = item.node.span;
        let file_text = self.sources[span.file].text();
        // A default stands in no file, and text in the wrong quotes has not been unescaped.
        if item.key.is_some() && file_text[span.range()].starts_with('"') {
            StringSpans::new(file_text, span)
        } else {
            StringSpans::unwritten(span)
        }
    }
}

/// The monsters that a formula names by their tags, each at its first mention. One more than there
/// are roles is enough to report.
fn cast(expr: &Expr) -> Vec<Setting<Tag>> {
    let mut cast: Vec<Setting<Tag>> = Vec::new();
    for node in expr.nodes() {
        if let ExprKind::Path(parts) = &node.kind
            && let Some(tag) = Tag::parse(&parts[0].text)
            && cast.len() <= Role::ALL.len()
            && !cast.iter().any(|known| known.value == tag)
        {
            cast.push(Setting { value: tag, span: parts[0].span, key: None });
        }
    }
    cast
}
