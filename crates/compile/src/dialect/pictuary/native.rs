//! What moves and abilities share as they become native triggers: hooks, tests and coins.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Variable, Word};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::number;
use tiltyard_syntax::source::Span;

use super::findings::{Skip, skip};
use super::game_data::GameData;
use super::model::{Amount, Block, Test, When};
use crate::dialect::span_table::{SpanTable, literal};

/// The default status that remembers how a coin fell.
pub const COIN_STATUS: &str = "lucky";

/// Turns blocks into native triggers, and keeps what they turn out to need.
pub struct Translator<'a> {
    pub game_data: &'a GameData,
    pub diagnostics: &'a mut Diagnostics,
    /// The statuses that carry lasting blocks.
    pub statuses: Vec<Value>,
    /// The ids of the default helper statuses, the types and the weathers that are named.
    pub helpers: BTreeSet<&'static str>,
    pub types: BTreeSet<String>,
    pub weathers: BTreeSet<String>,
    /// Of the move or the ability in hand, and how many statuses it has so far.
    pub owner: (String, String, usize),
    /// Whether the blocks in hand share one coin.
    pub has_coin: bool,
    pub spans: SpanTable,
    /// Those of the blocks that could not be run.
    pub left_out: HashSet<Span>,
}

/// A native event, and what must hold in it.
#[derive(Clone)]
pub struct Hook {
    pub on: Event,
    pub tests: Vec<String>,
}

impl Hook {
    pub fn new(on: Event, tests: &[&str]) -> Self {
        Self { on, tests: tests.iter().map(|&test| test.into()).collect() }
    }
}

/// That `test` holds of one of the ids.
pub fn any_of<'a>(ids: impl IntoIterator<Item = &'a str>, test: impl Fn(String) -> String) -> String {
    match &ids.into_iter().map(literal).map(test).collect::<Vec<_>>()[..] {
        [] => "false".into(),
        [only] => only.clone(),
        several => format!("({})", several.join(" || ")),
    }
}

impl Amount {
    pub fn formula(self) -> Value {
        match self {
            Self::Hp(hp) => number(hp),
            Self::Percent(percent) => format!("recipient.maxHp * {percent} / 100").into(),
        }
    }
}

/// Joins neighbours that differ only in their effects, so that their condition is tested once.
pub fn joined(triggers: Vec<Value>) -> Vec<Value> {
    let mut all: Vec<Value> = Vec::new();
    for mut trigger in triggers {
        let last = all.iter_mut().rfind(|last| last["on"] == trigger["on"]);
        match last
            .filter(|last| {
                last["condition"] == trigger["condition"]
                    && last["chance"].is_null()
                    && trigger["chance"].is_null()
            })
            .and_then(|last| last["effects"].as_array_mut())
        {
            Some(effects) => {
                effects.extend(trigger["effects"].as_array_mut().map(std::mem::take).unwrap_or_default())
            }
            None => all.push(trigger),
        }
    }
    all
}

impl<'a> Translator<'a> {
    pub fn new(game_data: &'a GameData, diagnostics: &'a mut Diagnostics) -> Self {
        let (helpers, types, weathers) = Default::default();
        Self {
            game_data,
            diagnostics,
            statuses: Vec::new(),
            helpers,
            types,
            weathers,
            owner: Default::default(),
            has_coin: false,
            spans: SpanTable::default(),
            left_out: HashSet::new(),
        }
    }

    pub fn with_spans(&mut self, whole: Span, head: Span, object: Value) -> Value {
        self.spans.object(whole, head, object)
    }

    pub fn trigger(
        &mut self,
        block: &Block,
        hook: &Hook,
        tests: &[Test],
        effects: Vec<Value>,
    ) -> Result<Value, Skip> {
        if effects.is_empty() {
            return Err(skip(block.head, "there is nothing here for this block to act on"));
        }
        let condition = self.condition(block, hook, tests)?;
        Ok(self.with_spans(
            block.span,
            block.head,
            json!({ "on": hook.on.text(), "condition": condition, "chance": block.chance.map(number), "effects": effects }),
        ))
    }

    fn condition(&mut self, block: &Block, hook: &Hook, tests: &[Test]) -> Result<Option<String>, Skip> {
        let mut all = hook.tests.clone();
        for test in tests {
            let formula = self.test(block, Some(hook.on), test)?;
            all.extend((!all.contains(&formula)).then_some(formula));
        }
        Ok(Some(all.join(" && ")).filter(|formula| !formula.is_empty()))
    }

    /// Without an event it is for a stat modifier.
    pub fn test(&mut self, block: &Block, event: Option<Event>, test: &Test) -> Result<String, Skip> {
        let place = if matches!(&block.when.value, When::If(own) if own == test) {
            block.when.span
        } else {
            block.head
        };
        if test.is_about_move() && !event.is_some_and(|event| event.facts().has_move) {
            return Err(skip(place, "the condition is about a move, and no move is involved here"));
        }
        Ok(match test {
            Test::LowHp => "self.hpPercent < 25".into(),
            Test::HighHp => "self.hpPercent > 75".into(),
            Test::FullHp => "self.hp == self.maxHp".into(),
            Test::Damaged => "damageTaken(self) > 0".into(),
            Test::Afflicted => any_of(self.game_data.statuses.iter().map(String::as_str), |id| {
                format!("hasStatus(self, {id})")
            }),
            Test::Status(id) if matches!(event, Some(Event::StatusApplied | Event::BeforeStatus)) => {
                format!("status == {}", literal(id))
            }
            Test::Status(id) => format!("hasStatus(self, {})", literal(id)),
            Test::Weather(id) => {
                self.weathers.insert(id.clone());
                format!("fieldActive({})", literal(id))
            }
            Test::Luck(_) | Test::Chance(_) if event.is_none() => {
                return Err(skip(place, "a stat cannot hang on a chance all the time; give it a trigger"));
            }
            Test::Chance(percent) => format!("chance({percent})"),
            Test::Critical
                if event.is_some_and(|event| event.facts().variables.contains(&Variable::IsCrit)) =>
            {
                "isCrit".into()
            }
            Test::Critical => {
                return Err(skip(place, "this runs before it is known whether the hit is critical"));
            }
            Test::Opponent(inner) if event.is_some_and(|event| event.facts().has_other) => {
                self.test(block, None, inner)?.replace("(self,", "(other,").replace("self.", "other.")
            }
            Test::Opponent(_) => {
                return Err(skip(place, "the condition is about an opponent, and none is involved here"));
            }
            Test::Luck(is_lucky) if self.has_coin => {
                format!("{}hasStatus(self, '{COIN_STATUS}')", if *is_lucky { "" } else { "!" })
            }
            Test::Luck(_) => "chance(50)".into(),
            Test::Contact => "hasFlag('contact')".into(),
            Test::Category(category) => format!("move.category == '{}'", category.text()),
            Test::MoveType(id) => format!("move.type == {}", literal(self.element(id))),
            Test::NotSuperEffective => "typeMultiplier(move.type, target) <= 1".into(),
        })
    }

    /// Notes that a type is named.
    pub fn element<'i>(&mut self, id: &'i str) -> &'i str {
        self.types.insert(id.into());
        id
    }

    /// If the blocks take both sides of a coin, the triggers that toss it at these hooks.
    pub fn toss(&mut self, blocks: &[Block], hooks: &[Hook]) -> Vec<Value> {
        let takes = |side| blocks.iter().find(|block| block.test() == Some(Test::Luck(side)));
        let block = takes(true).filter(|_| takes(false).is_some() && !hooks.is_empty());
        self.has_coin = block.is_some();
        self.helpers.extend(block.map(|_| COIN_STATUS));
        let steps = block.into_iter().flat_map(|block| {
            hooks.iter().flat_map(move |hook| {
                [("removeStatus", None), ("applyStatus", Some(50))].map(|step| (block, hook, step))
            })
        });
        let triggers = steps.map(|(block, hook, (effect, chance))| {
            let effects = json!([{ "type": effect, "target": "self", "status": COIN_STATUS }]);
            self.with_spans(
                block.span,
                block.head,
                json!({ "on": hook.on.text(), "chance": chance, "effects": effects }),
            )
        });
        triggers.collect()
    }

    /// What a block gives, or nothing and a finding.
    pub fn kept<T: Default>(&mut self, block: &Block, result: Result<T, Skip>) -> T {
        self.left_out.extend(result.is_err().then_some(block.span));
        result.map_err(|why| self.diagnostics.push(why.label("this block is left out"))).unwrap_or_default()
    }
}

pub fn has_damage(event: Event) -> bool {
    event.facts().variables.contains(&Variable::Damage)
}

/// For a condition that has no meaning where its block stands.
pub fn misplaced(block: &Block, place: &str) -> Skip {
    skip(block.when.span, format!("this condition never comes about in {place}"))
}
