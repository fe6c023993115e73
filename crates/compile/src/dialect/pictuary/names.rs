//! Looks up the types, statuses, field effects, natures and conditions that a file names.

use tiltyard_game::vocabulary::{Word, WordList};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Fix, Quoting, Rule, listed, nearest, quoted};
use tiltyard_syntax::source::Setting;

use super::findings::{Skip, meant, skip};
use super::game_data::GameData;
use super::model::{Test, When};
use super::slips::{meant_condition, squashed};
use crate::ast::Name;
use crate::dialect::pictuary::vocabulary::{Ailment, Category, Condition, TriggerEvent};

/// A name as it is written: the whole of a text, or what follows `lead` in it.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub text: &'a Name,
    pub lead: &'a str,
}

impl<'a> From<&'a Name> for Written<'a> {
    fn from(text: &'a Name) -> Self {
        Self { text, lead: "" }
    }
}

impl<'a> Written<'a> {
    pub fn name(self) -> &'a str {
        &self.text.value[self.lead.len()..]
    }

    fn fix(self, name: &str) -> Fix {
        Fix::replace(self.text.span, Quoting::Json.quote(&format!("{}{name}", self.lead)))
    }

    /// The known name that it is, but for letter case or its form. Otherwise, a finding of `rule`.
    fn find<'k>(
        self,
        what: &str,
        known: impl Iterator<Item = &'k str> + Clone,
        rule: Rule,
        diagnostics: &mut Diagnostics,
    ) -> Result<String, Skip> {
        let (name, span) = (self.name(), self.text.span);
        if known.clone().any(|known_name| known_name == name) {
            return Ok(name.into());
        }
        let usual = Ailment::ALL
            .iter()
            .find(|ailment| ailment.spellings().contains(&&*squashed(name)))
            .map_or(name, |ailment| ailment.text());
        let undefined = format!("nothing defines the {what} {}", quoted(name));
        if let Some(meant) = known.clone().find(|known_name| squashed(known_name) == squashed(usual)) {
            let finding = Diagnostic::new(Rule::UndefinedName, span, undefined)
                .label(format!("run as {}", quoted(meant)));
            diagnostics.push(finding.suggest(Some(meant)).fix(self.fix(meant).safe_if(true)));
            return Ok(meant.into());
        }
        let near = nearest(name, known.clone());
        let finding = Diagnostic::new(rule, span, undefined)
            .help(format!("there are: {}", listed(known.collect::<Vec<_>>())));
        Err(Box::new(finding.suggest(near).fix(near.map(|near| self.fix(near)))))
    }
}

/// A word of a list, with whatever follows it if it ends in a colon.
pub fn word<W: Word>(text: &Name) -> Result<(W, Written<'_>), Skip> {
    let WordList { name, texts, .. } = W::LIST;
    let lead = text.value.split_inclusive(':').next().unwrap_or_default();
    match W::find(lead) {
        Some(_) if lead.ends_with(':') && lead == text.value.trim_end() => {
            Err(skip(text.span, format!("{} needs a name after its colon", quoted(lead))))
        }
        Some(word) => Ok((word, Written { text, lead })),
        None => {
            let (unknown, rest) = (
                skip(text.span, format!("unknown {name} {}", quoted(&text.value))),
                &text.value[lead.len()..],
            );
            let near = nearest(lead, texts.iter().copied()).map(|near| format!("{near}{rest}"));
            Err(Box::new(unknown.help(format!("it can be {}", listed(texts.iter().copied()))).correct(
                near.as_deref(),
                Quoting::Json,
                false,
            )))
        }
    }
}

/// For a condition that says whom it tests, such as `ifTargetPoisoned`: whether that is the block's own monster,
/// and the condition without it.
pub fn with_subject(text: &str) -> Option<(bool, String)> {
    let (lead, name) = text.split_at(text.find(':').unwrap_or(text.len()));
    let lead = squashed(lead);
    let subjects = ["ifuser", "ifself", "iftarget", "ifopponent", "ifenemy", "iffoe"].into_iter().enumerate();
    let (at, rest) = subjects.filter_map(|(at, subject)| Some((at, lead.strip_prefix(subject)?))).next()?;
    let rest = ["is", "has"].into_iter().find_map(|verb| rest.strip_prefix(verb)).unwrap_or(rest);
    Some((at < 2, meant_condition(&format!("if{rest}{name}"))?))
}

impl GameData {
    pub fn status<'a>(
        &self,
        name: impl Into<Written<'a>>,
        diagnostics: &mut Diagnostics,
    ) -> Result<String, Skip> {
        name.into().find("status", self.statuses.iter().map(String::as_str), Rule::SkippedBlock, diagnostics)
    }

    pub fn field(&self, name: &Name, diagnostics: &mut Diagnostics) -> Result<String, Skip> {
        Written::from(name).find(
            "field effect",
            self.fields.iter().map(|field| &*field.id),
            Rule::SkippedBlock,
            diagnostics,
        )
    }

    /// One that the chart lacks is still a type.
    pub fn element<'a>(&self, name: impl Into<Written<'a>>, diagnostics: &mut Diagnostics) -> String {
        let name = name.into();
        let found =
            name.find("type", self.types.iter().map(String::as_str), Rule::UndefinedName, diagnostics);
        found.unwrap_or_else(|finding| {
            diagnostics.push(finding.label("neutral in every match-up"));
            Some(name.name()).filter(|name| !name.trim().is_empty()).unwrap_or("none").into()
        })
    }

    pub fn nature(&self, name: &Name, diagnostics: &mut Diagnostics) -> serde_json::Value {
        let found = Written::from(name).find("nature", self.natures(), Rule::UndefinedName, diagnostics);
        found
            .map(|name| self.factors(&name))
            .map_err(|finding| diagnostics.push(finding.label("changes no stat")))
            .unwrap_or_default()
    }

    pub fn condition(&self, text: &Name, diagnostics: &mut Diagnostics) -> Result<Setting<When>, Skip> {
        use Condition::*;
        let when = |value| Setting { value, span: text.span, key: text.key };
        if let Some((is_own, plain)) = with_subject(&text.value)
            && let Ok(found) = self.condition(
                &Setting { value: plain, span: text.span, key: text.key },
                &mut Diagnostics::default(),
            )
            && let Some(test) = found.value.test().filter(Test::is_about_monster)
        {
            let whom = if is_own { "the block's own monster" } else { "the opponent" };
            let message =
                format!("the format has no condition {}; it runs as a test of {whom}", quoted(&text.value));
            diagnostics.push(meant(text.span, message));
            return Ok(when(When::If(if is_own { test } else { Test::Opponent(Box::new(test)) })));
        }
        let (condition, argument) = match (word::<Condition>(text), TriggerEvent::find(&text.value)) {
            (Err(_), Some(TriggerEvent::OnFullHp)) => return Ok(when(When::If(Test::FullHp))),
            (Err(_), Some(event)) => return Ok(when(When::On(event.usual()))),
            (found, _) => found?,
        };
        Ok(when(match condition {
            Always => When::Always,
            OnHit
            | AfterUse
            | OnCritical
            | IfCritical
            | AfterKo
            | EndOfTurn
            | OnSwitchIn
            | OnOpponentContactMove => {
                TriggerEvent::find(condition.text()).map_or(When::Always, |event| When::On(event.usual()))
            }
            OnCharging => When::Charging,
            AfterCharging => When::AfterCharging,
            ThisTurn => When::ThisTurn,
            NextTurn => When::Later(1),
            TurnAfterNext => When::Later(2),
            RestOfBattle => When::RestOfBattle,
            WhileFrozen => When::WhileFrozen,
            IfLowHp => When::If(Test::LowHp),
            IfHighHp => When::If(Test::HighHp),
            IfDamagedThisTurn => When::If(Test::Damaged),
            WhenStatusAfflicted => When::If(Test::Afflicted),
            IfStatus => When::If(Test::Status(self.status(argument, diagnostics)?)),
            IfWeather if argument.name().eq_ignore_ascii_case("all") => {
                return Err(skip(text.span, "`all` cannot be the name of a weather"));
            }
            IfWeather => When::If(Test::Weather(argument.name().into())),
            VsPhysical => When::If(Test::Category(Category::Physical)),
            VsSpecial => When::If(Test::Category(Category::Special)),
            IfStatusMove => When::If(Test::Category(Category::Status)),
            IfMoveType => When::If(Test::MoveType(self.element(argument, diagnostics))),
            IfNotSuperEffective => When::If(Test::NotSuperEffective),
            IfLucky50 | IfUnlucky50 => When::If(Test::Luck(condition == IfLucky50)),
        }))
    }
}
