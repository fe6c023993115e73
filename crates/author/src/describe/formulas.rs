//! Common formulas in words. Any other is shown as it is written.

use serde_json::Value;
use tiltyard_game::vocabulary::{Function, Kind, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::formula::{self, Binary, Expr, ExprKind, Unary};
use tiltyard_syntax::json::StringSpans;
use tiltyard_syntax::source::{FileId, Span};
use tiltyard_words::{Language, say};

use super::Describer;

fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

/// What is left of a product or a quotient without its plain numbers, and what those come to.
fn scaled(expr: &Expr) -> (&Expr, f64) {
    let ExprKind::Binary(operator, operands) = &expr.kind else { return (expr, 1.0) };
    let (rest, factor) = match (operator, &**operands) {
        (Binary::Multiply, [rest, part] | [part, rest]) if let Some(factor) = number(part) => (rest, factor),
        (Binary::Divide, [rest, parts]) if let Some(parts) = number(parts).filter(|&parts| parts != 0.0) => {
            (rest, 1.0 / parts)
        }
        _ => return (expr, 1.0),
    };
    let (whole, inner) = scaled(rest);
    (whole, inner * factor)
}

fn number(expr: &Expr) -> Option<f64> {
    match &expr.kind {
        ExprKind::Number(value) => Some(*value),
        ExprKind::Unary(Unary::Minus, inner) => number(inner).map(|value| -value),
        _ => None,
    }
}

fn path(expr: &Expr) -> Vec<&str> {
    if let ExprKind::Path(parts) = &expr.kind {
        parts.iter().map(|part| &*part.text).collect()
    } else {
        Vec::new()
    }
}

/// A blank one has no words.
fn text(expr: &Expr) -> Option<&str> {
    if let ExprKind::Text(text) = &expr.kind {
        Some(&**text).filter(|text| !text.trim().is_empty())
    } else {
        None
    }
}

/// A monster as a subject, and as an owner.
fn who(language: Language, role: &str) -> Option<[&'static str; 2]> {
    Some(match role {
        "self" => [language.text("entry-it"), language.text("entry-its")],
        "other" => [language.text("entry-the-other-monster"), language.text("entry-the-other-monster-2")],
        "user" => [language.text("entry-the-user"), language.text("entry-the-user-2")],
        "target" => [language.text("entry-the-target"), language.text("entry-the-target-2")],
        "recipient" => [language.text("entry-it"), language.text("entry-their-own")],
        _ => return None,
    })
}

impl Describer<'_> {
    fn or_written(&self, value: &Value, words: impl FnOnce(&Expr) -> Option<String>) -> String {
        let Some(text) = self.with_numbers(value) else { return value.to_string() };
        words(&formula::tree_of(&text)).unwrap_or_else(|| format!("`{text}`"))
    }

    /// A formula with each constant's number in place of its name.
    fn with_numbers(&self, value: &Value) -> Option<String> {
        let mut quoted = value.to_string();
        let spans = StringSpans::new(&quoted, Span::new(FileId::NOWHERE, 0..quoted.len()));
        let tree = formula::parse(value.as_str()?, &spans, &mut Diagnostics::default());
        let mut constants: Vec<_> = (tree.nodes())
            .filter_map(|node| match &node.kind {
                ExprKind::Path(parts) if let [name] = &parts[..] => {
                    Some((name.span.range(), self.constant(&name.text)?))
                }
                _ => None,
            })
            .collect();
        constants.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        constants.into_iter().for_each(|(range, number)| quoted.replace_range(range, &number.to_string()));
        serde_json::from_str(&quoted).ok()
    }

    pub fn amount(&self, value: &Value) -> String {
        self.or_written(value, |expr| self.quantity(expr))
    }

    /// For a number from 0 to 1.
    pub(super) fn share(&self, value: &Value) -> String {
        value.as_f64().map_or_else(|| self.amount(value), percent)
    }

    pub(super) fn turns(&self, value: &Value) -> String {
        say!(self.language, "entry-count-count", count = self.amount(value))
    }

    pub fn condition(&self, value: &Value) -> String {
        self.or_written(value, |expr| self.test(expr, true))
    }

    fn quantity(&self, expr: &Expr) -> Option<String> {
        match &expr.kind {
            _ if let Some(value) = number(expr) => Some(value.to_string()),
            ExprKind::Call(name, arguments) => match (Function::find(&name.text)?, &arguments[..]) {
                (Function::Floor | Function::Ceil | Function::Round, [inner]) => self.quantity(inner),
                (Function::Max, [least, inner]) if number(least) == Some(1.0) => self.quantity(inner),
                (Function::Randint | Function::Random, [low, high]) => {
                    Some(say!(self.language, "entry-to", low = number(low)?, high = number(high)?))
                }
                _ => None,
            },
            ExprKind::Binary(operator, operands) => match (operator, &**operands) {
                (Binary::Multiply, [whole, stacks]) if path(stacks) == ["stacks"] => {
                    Some(say!(self.language, "entry-for-each-stack", amount = self.quantity(whole)?))
                }
                (Binary::Divide, [whole, parts])
                    if let Some((parts, whole)) = number(parts).zip(self.reading(whole)) =>
                {
                    Some(say!(self.language, "entry-1-of", parts, whole))
                }
                (Binary::Power, [factor, stacks]) if path(stacks) == ["stacks"] => {
                    Some(say!(self.language, "entry-for-each-stack", amount = number(factor)?))
                }
                (Binary::Add, [whole, more]) => Some(say!(
                    self.language,
                    "entry-plus",
                    whole = self.reading(whole)?,
                    more = number(more)?
                )),
                (Binary::Subtract, [whole, less]) => Some(say!(
                    self.language,
                    "entry-less",
                    whole = self.reading(whole)?,
                    less = number(less)?
                )),
                _ => match scaled(expr) {
                    (whole, -1.0) => {
                        Some(say!(self.language, "entry-the-opposite-of", whole = self.reading(whole)?))
                    }
                    (whole, share) => Some(say!(
                        self.language,
                        "entry-of",
                        share = percent(share),
                        whole = self.reading(whole)?
                    )),
                },
            },
            _ => self.reading(expr),
        }
    }

    /// A name that stands for a number.
    fn reading(&self, expr: &Expr) -> Option<String> {
        if let ExprKind::Call(name, arguments) = &expr.kind
            && let (Some(Function::StatusCount), [of, kind]) = (Function::find(&name.text), &arguments[..])
        {
            return Some(say!(
                self.language,
                "entry-the-number-of-statuses",
                whose = who(self.language, path(of).first()?)?[1],
                kind = text(kind)?
            ));
        }
        if let ExprKind::Call(name, arguments) = &expr.kind
            && let (Some(Function::DamageTaken), [of, category @ ..]) =
                (Function::find(&name.text), &arguments[..])
        {
            let category =
                category.first().map_or(Some(String::new()), |id| Some(format!("{} ", text(id)?)))?;
            return Some(say!(
                self.language,
                "entry-the-damage-that-has-taken",
                category,
                monster = who(self.language, path(of).first()?)?[0]
            ));
        }
        Some(match path(expr)[..] {
            ["hpBefore"] => self.language.text("entry-its-hp-before-this-damage").into(),
            ["damage"] => self.language.text("entry-the-damage").into(),
            ["turn"] => self.language.text("entry-the-turn").into(),
            ["value"] => self.language.text("entry-what-it-was").into(),
            ["hitIndex"] => self.language.text("entry-the-hit-number").into(),
            ["hitCount"] => self.language.text("entry-the-number-of-hits").into(),
            ["allies"] => self.language.text("entry-the-number-of-its-allies").into(),
            ["stacks"] => self.language.text("entry-the-number-of-stacks").into(),
            ["stages"] => self.language.text("entry-the-change-of-stage").into(),
            ["counter"] => self.language.text("entry-its-counter").into(),
            ["move", "power"] => self.language.text("entry-the-move-power").into(),
            [role, "maxHp"] => say!(self.language, "entry-max-hp", whose = who(self.language, role)?[1]),
            [role, "hp"] => say!(self.language, "entry-hp", whose = who(self.language, role)?[1]),
            [role, "level"] => say!(self.language, "entry-level", whose = who(self.language, role)?[1]),
            [role, stat] if self.all(Kind::Stat).contains_key(stat) => {
                say!(
                    self.language,
                    "entry-whose-stat",
                    whose = who(self.language, role)?[1],
                    stat = self.name(Kind::Stat, stat)
                )
            }
            _ => return None,
        })
    }

    /// Says that a condition is true, or with `result` false, that it is not.
    fn test(&self, expr: &Expr, result: bool) -> Option<String> {
        let holds = if result { "yes" } else { "no" };
        let has =
            |monster: &str, what: &str| say!(self.language, "entry-monster-holds-what", monster, holds, what);
        let subject = |monster: &Expr| Some(who(self.language, path(monster).first()?)?[0]);
        Some(match &expr.kind {
            ExprKind::Unary(Unary::Not, inner) => self.test(inner, !result)?,
            ExprKind::Binary(operator @ (Binary::And | Binary::Or), parts) => {
                // Words have no brackets, so they could not show how a nested condition groups.
                let is_mixed = |part: &Expr| matches!(&part.kind, ExprKind::Binary(inner @ (Binary::And | Binary::Or), _) if inner != operator);
                let [left, right] =
                    parts.each_ref().map(|part| self.test(part, result).filter(|_| !is_mixed(part)));
                format!(
                    "{} {} {}",
                    left?,
                    if (*operator == Binary::And) == result {
                        self.language.text("entry-and")
                    } else {
                        self.language.text("entry-or-2")
                    },
                    right?
                )
            }
            ExprKind::Binary(operator, sides) => self.comparison(*operator, sides, result)?,
            ExprKind::Call(name, arguments) => match (Function::find(&name.text)?, &arguments[..]) {
                (Function::HasStatus, [of, id]) => has(subject(of)?, self.name(Kind::Status, text(id)?)),
                (Function::HasAbility, [of, id]) => has(subject(of)?, self.name(Kind::Ability, text(id)?)),
                (Function::HasItem, [of]) => has(subject(of)?, self.language.text("entry-an-item")),
                (Function::HasType, [of, id]) => {
                    say!(
                        self.language,
                        "entry-monster-holds-element",
                        monster = subject(of)?,
                        element = self.name(Kind::Type, text(id)?),
                        holds
                    )
                }
                (Function::HasFlag, [flag]) => {
                    say!(self.language, "entry-the-move-the-flag", flag = text(flag)?, holds)
                }
                (Function::FieldActive, [id]) => {
                    say!(self.language, "entry-in-play", field = self.name(Kind::Field, text(id)?), holds)
                }
                (Function::SameSide, [one, other]) => {
                    say!(
                        self.language,
                        "entry-on-side",
                        monster = subject(other)?,
                        whose = who(self.language, path(one).first()?)?[1],
                        holds
                    )
                }
                _ => return None,
            },
            _ => match path(expr)[..] {
                ["isCrit"] => say!(self.language, "entry-the-hit-critical", holds),
                ["cancelled"] => say!(self.language, "entry-the-move-already-stopped", holds),
                ["landed"] => say!(self.language, "entry-the-move", holds),
                [role, "acted"] => {
                    say!(self.language, "entry-has", monster = who(self.language, role)?[0], holds)
                }
                [role, "charging"] => {
                    say!(self.language, "entry-charging", monster = who(self.language, role)?[0], holds)
                }
                _ => return None,
            },
        })
    }

    fn comparison(&self, operator: Binary, [left, right]: &[Expr; 2], result: bool) -> Option<String> {
        let relations = match operator {
            Binary::Equal => ["is", "is not"],
            Binary::NotEqual => ["is not", "is"],
            Binary::Less => ["is under", "is at least"],
            Binary::LessOrEqual => ["is at most", "is over"],
            Binary::Greater => ["is over", "is at most"],
            Binary::GreaterOrEqual => ["is at least", "is under"],
            _ => return None,
        };
        let english = relations[usize::from(!result)];
        let relation = self.language.term("relation", english);
        let named =
            |subject: &str, kind| Some(format!("{subject} {relation} {}", self.name(kind, text(right)?)));
        let is_blank = matches!(&right.kind, ExprKind::Text(text) if text.is_empty());
        let has_none = if english == "is" { "yes" } else { "no" };
        match path(left)[..] {
            ["move", "id"] if is_blank => Some(say!(self.language, "entry-move-is-involved", has_none)),
            ["move", "type"] if is_blank => Some(say!(self.language, "entry-the-move-has-type", has_none)),
            ["move", "type"] => named(self.language.text("entry-the-move-2"), Kind::Type),
            ["move", "category"] => named(self.language.text("entry-the-move-2"), Kind::Category),
            ["move", "id"] => named(self.language.text("entry-the-move-2"), Kind::Move),
            ["status"] => named(self.language.text("entry-the-status"), Kind::Status),
            ["field"] => named(self.language.text("entry-the-field"), Kind::Field),
            ["effectiveness"] if english == "is over" && number(right) == Some(1.0) => {
                Some(self.language.text("entry-the-move-is-strong-against").into())
            }
            ["other", "maxHp"] if english == "is over" && number(right) == Some(0.0) => {
                Some(self.language.text("entry-there-is-another-monster").into())
            }
            [role, "hpPercent"] => Some(say!(
                self.language,
                "entry-hp-whose",
                whose = who(self.language, role)?[1],
                relation,
                percent = number(right)?
            )),
            _ => Some(format!("{} {relation} {}", self.reading(left)?, self.quantity(right)?)),
        }
    }
}
