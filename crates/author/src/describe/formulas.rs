//! Common formulas in words. Any other is shown as it is written.

use serde_json::Value;
use tiltyard_game::vocabulary::{Function, Kind, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::formula::{self, Binary, Expr, ExprKind, Unary};
use tiltyard_syntax::json::StringSpans;
use tiltyard_syntax::source::{FileId, Span};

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
fn who(role: &str) -> Option<[&'static str; 2]> {
    Some(match role {
        "self" => ["it", "its"],
        "other" => ["the other monster", "the other monster's"],
        "user" => ["the user", "the user's"],
        "target" => ["the target", "the target's"],
        "recipient" => ["it", "their own"],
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
        format!("{} turn{}", self.amount(value), if *value == 1 { "" } else { "s" })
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
                    Some(format!("{} to {}", number(low)?, number(high)?))
                }
                _ => None,
            },
            ExprKind::Binary(operator, operands) => match (operator, &**operands) {
                (Binary::Multiply, [whole, stacks]) if path(stacks) == ["stacks"] => {
                    Some(self.quantity(whole)? + " for each stack")
                }
                (Binary::Divide, [whole, parts])
                    if let Some((parts, whole)) = number(parts).zip(self.reading(whole)) =>
                {
                    Some(format!("1/{parts} of {whole}"))
                }
                (Binary::Power, [factor, stacks]) if path(stacks) == ["stacks"] => {
                    Some(format!("{} for each stack", number(factor)?))
                }
                (Binary::Add, [whole, more]) => {
                    Some(format!("{} plus {}", self.reading(whole)?, number(more)?))
                }
                (Binary::Subtract, [whole, less]) => {
                    Some(format!("{} less {}", self.reading(whole)?, number(less)?))
                }
                _ => match scaled(expr) {
                    (whole, -1.0) => Some(format!("the opposite of {}", self.reading(whole)?)),
                    (whole, share) => Some(format!("{} of {}", percent(share), self.reading(whole)?)),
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
            return Some(format!("the number of {} {} statuses", who(path(of).first()?)?[1], text(kind)?));
        }
        if let ExprKind::Call(name, arguments) = &expr.kind
            && let (Some(Function::DamageTaken), [of, category @ ..]) =
                (Function::find(&name.text), &arguments[..])
        {
            let category =
                category.first().map_or(Some(String::new()), |id| Some(format!("{} ", text(id)?)))?;
            return Some(format!(
                "the {category}damage that {} has taken this turn",
                who(path(of).first()?)?[0]
            ));
        }
        Some(match path(expr)[..] {
            ["hpBefore"] => "its HP before this damage".into(),
            ["damage"] => "the damage".into(),
            ["turn"] => "the turn".into(),
            ["value"] => "what it was".into(),
            ["hitIndex"] => "the hit's number".into(),
            ["hitCount"] => "the number of hits".into(),
            ["allies"] => "the number of its allies".into(),
            ["stacks"] => "the number of stacks".into(),
            ["stages"] => "the change of stage".into(),
            ["counter"] => "its counter".into(),
            ["move", "power"] => "the move's power".into(),
            [role, "maxHp"] => format!("{} max HP", who(role)?[1]),
            [role, "hp"] => format!("{} HP", who(role)?[1]),
            [role, "level"] => format!("{} level", who(role)?[1]),
            [role, stat] if self.all(Kind::Stat).contains_key(stat) => {
                format!("{} {}", who(role)?[1], self.name(Kind::Stat, stat))
            }
            _ => return None,
        })
    }

    /// Says that a condition is true, or with `result` false, that it is not.
    fn test(&self, expr: &Expr, result: bool) -> Option<String> {
        let (is, has) = if result { ("is", "has") } else { ("is not", "does not have") };
        let subject = |monster: &Expr| Some(who(path(monster).first()?)?[0]);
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
                    if (*operator == Binary::And) == result { "and" } else { "or" },
                    right?
                )
            }
            ExprKind::Binary(operator, sides) => self.comparison(*operator, sides, result)?,
            ExprKind::Call(name, arguments) => match (Function::find(&name.text)?, &arguments[..]) {
                (Function::HasStatus, [of, id]) => {
                    format!("{} {has} {}", subject(of)?, self.name(Kind::Status, text(id)?))
                }
                (Function::HasAbility, [of, id]) => {
                    format!("{} {has} {}", subject(of)?, self.name(Kind::Ability, text(id)?))
                }
                (Function::HasItem, [of]) => format!("{} {has} an item", subject(of)?),
                (Function::HasType, [of, id]) => {
                    format!("{} {is} {}", subject(of)?, self.name(Kind::Type, text(id)?))
                }
                (Function::HasFlag, [flag]) => format!("the move {has} the flag {}", text(flag)?),
                (Function::FieldActive, [id]) => {
                    format!("{} {is} in play", self.name(Kind::Field, text(id)?))
                }
                (Function::SameSide, [one, other]) => {
                    format!("{} {is} on {} side", subject(other)?, who(path(one).first()?)?[1])
                }
                _ => return None,
            },
            _ => match path(expr)[..] {
                ["isCrit"] => format!("the hit {is} critical"),
                ["cancelled"] => format!("the move {is} already stopped"),
                ["landed"] => format!("the move {}", if result { "landed" } else { "did not land" }),
                [role, "acted"] => {
                    format!("{} has {}", who(role)?[0], if result { "acted" } else { "yet to act" })
                }
                [role, "charging"] => format!("{} {is} charging", who(role)?[0]),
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
        let relation = relations[usize::from(!result)];
        let named =
            |subject: &str, kind| Some(format!("{subject} {relation} {}", self.name(kind, text(right)?)));
        let is_blank = matches!(&right.kind, ExprKind::Text(text) if text.is_empty());
        let has_none = relation == "is";
        match path(left)[..] {
            ["move", "id"] if is_blank => {
                Some(format!("{} move is involved", if has_none { "no" } else { "a" }))
            }
            ["move", "type"] if is_blank => {
                Some(format!("the move has {} type", if has_none { "no" } else { "a" }))
            }
            ["move", "type"] => named("the move", Kind::Type),
            ["move", "category"] => named("the move", Kind::Category),
            ["move", "id"] => named("the move", Kind::Move),
            ["status"] => named("the status", Kind::Status),
            ["field"] => named("the field", Kind::Field),
            ["effectiveness"] if relation == "is over" && number(right) == Some(1.0) => {
                Some("the move is strong against its target".into())
            }
            ["other", "maxHp"] if relation == "is over" && number(right) == Some(0.0) => {
                Some("there is another monster".into())
            }
            [role, "hpPercent"] => Some(format!("{} HP {relation} {}%", who(role)?[1], number(right)?)),
            _ => Some(format!("{} {relation} {}", self.reading(left)?, self.quantity(right)?)),
        }
    }
}
