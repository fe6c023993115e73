//! What a block does at the moment that it runs, as native effects.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Word};
use tiltyard_syntax::json::{merged, number};

use super::findings::{Skip, skip};
use super::model::{Block, Does, Override, Test, When};
use super::native::{Translator, has_damage};
use crate::dialect::pictuary::vocabulary::{CounterType, FieldTarget, Target, numbers};
use crate::dialect::span_table::pruned;

/// The default status that costs its holder a move.
const LOSES_MOVE: &str = "spent";

/// Where a block runs.
#[derive(Clone, Copy)]
pub struct BlockContext {
    pub event: Event,
    /// The selector for the opponent.
    pub foe: &'static str,
    /// That of the move that it is in; 0 in an ability or a status move.
    pub power: f64,
}

impl Translator<'_> {
    /// With the tests that its trigger must make. `tests` are those of the block and of what it stands in.
    pub fn timed(
        &mut self,
        block: &Block,
        context: BlockContext,
        mut tests: Vec<Test>,
    ) -> Result<(Vec<Test>, Vec<Value>), Skip> {
        let delayed = |turns: i32, effects| json!({ "type": "delay", "turns": turns, "attachTo": "self", "effects": effects });
        let context = if let When::Later(_) = block.when.value {
            BlockContext { foe: "enemies", ..context }
        } else {
            context
        };
        let mut effects = if block.is_lasting() {
            // A condition on each later move, or one that must hold all the time, is tested by the status.
            let while_held =
                block.test().filter(|test| test.is_about_move() || block.when.value == When::WhileFrozen);
            tests.retain(|test| Some(test) != while_held.as_ref());
            let passive = self.while_held(&block.without_chance(), &Vec::from_iter(while_held))?;
            let grant = self.grant(block, passive);
            aimed(block, context, grant)
        } else {
            self.effects(block, context)?
        };
        match (&block.when.value, &block.does) {
            (_, Does::Inflict { costs_move: true, .. }) => {
                self.helpers.insert(LOSES_MOVE);
                effects.push(json!({ "type": "applyStatus", "target": "self", "status": LOSES_MOVE }));
            }

            (When::ThisTurn, &Does::Override(Override::Reflection(share))) if block.target == Target::Own => {
                effects.push(json!({ "type": "damage", "target": "randomEnemy", "amount": format!("damageTaken(self) * {share}") }));
            }
            _ => {}
        }
        let When::Later(turns) = block.when.value else { return Ok((tests, effects)) };
        // HP and PP change at the end of the turn that is named. All else is in place as that turn begins.
        let is_instant = matches!(
            block.does,
            Does::Strike { .. }
                | Does::Hurt(_)
                | Does::Recoil(_)
                | Does::Drain(_)
                | Does::Counter(..)
                | Does::Heal(_)
                | Does::Pp(..)
        );
        Ok((tests, vec![delayed((turns + i32::from(is_instant)).max(1), effects)]))
    }

    fn effects(&mut self, block: &Block, context: BlockContext) -> Result<Vec<Value>, Skip> {
        let (each, turns) = (|effect| aimed(block, context, effect), block.turns.map(|turns| turns.value));
        Ok(match &block.does {
            Does::Strike { .. } if context.power == 0.0 => {
                let why = skip(
                    block.head,
                    "this damage goes by the power of the move that is being used, and there is none here",
                );
                return Err(Box::new(
                    why.help("only a physical or a special move has one, while it is used; `fixed` and `percentage` need none"),
                ));
            }
            &Does::Strike { drain, .. } if drain > 0.0 => {
                return Err(skip(block.head, "only the move's own hit can drain"));
            }
            Does::Strike { multiplier, .. } => {
                each(json!({ "type": "attack", "power": number(context.power * multiplier) }))
            }
            Does::Hurt(amount) => each(json!({ "type": "damage", "amount": amount.formula() })),
            Does::Recoil(_) | Does::Drain(_) if !has_damage(context.event) => {
                return Err(skip(block.head, "this is a share of some damage, and there is none here"));
            }
            Does::Drain(share) => {
                let target = (context.foe != "target").then_some(context.foe);
                vec![pruned(
                    json!({ "type": "drainHp", "target": target, "amount": format!("damage * {share}") }),
                )]
            }
            Does::Recoil(share) => each(json!({ "type": "damage", "amount": format!("damage * {share}") })),
            Does::Stats(steps) => steps
                .iter()
                .flat_map(|(stat, stages)| {
                    each(json!({ "type": "statStage", "stat": stat, "stages": stages }))
                })
                .collect(),
            Does::Inflict { status, chance, .. } => each(pruned(
                json!({ "type": "applyStatus", "status": status, "chance": (*chance < 100.0).then(|| number(*chance)), "duration": turns }),
            )),
            Does::Heal(amount) => each(json!({ "type": "heal", "amount": amount.formula() })),
            Does::Pp(amount, which) => {
                each(json!({ "type": "changePp", "amount": amount, "which": which.text() }))
            }
            Does::Disable(which) => each(
                json!({ "type": "cooldown", "amount": number(turns.map_or(self.game_data.number(&numbers::DISABLE_TURNS), f64::from)), "which": which.text() }),
            ),
            Does::Field { id, side, stackable } => {
                let side = match side {
                    _ if self.game_data.fields.iter().any(|field| field.id == *id && field.is_global) => None,
                    FieldTarget::PlayerSide => Some("self"),
                    FieldTarget::OpponentSide => Some("enemy"),
                    FieldTarget::Field => Some("both"),
                };
                vec![pruned(
                    json!({ "type": "setField", "field": id, "side": side, "renew": (!stackable).then_some(false), "duration": turns }),
                )]
            }
            Does::Counter(kind, times) => {
                let of =
                    if *kind == CounterType::Any { String::new() } else { format!(", '{}'", kind.text()) };
                each(json!({ "type": "damage", "amount": format!("damageTaken(self{of}) * {times}") }))
            }
            Does::Cure(one) => {
                let statuses = one.as_ref().map_or(&self.game_data.statuses[..], std::slice::from_ref);
                statuses
                    .iter()
                    .flat_map(|status| each(json!({ "type": "removeStatus", "status": status })))
                    .collect()
            }
            Does::Override(Override::TypeChange(Some(id))) => {
                each(json!({ "type": "changeType", "into": self.element(id) }))
            }
            // All others are lasting.
            Does::Override(_) | Does::Priority(_) => each(json!({ "type": "extraTurn" })),
        })
    }
}

impl Block {
    /// Whether it changes how things work from now on, and so needs a status to carry it.
    pub fn is_lasting(&self) -> bool {
        match self.does {
            Does::Override(Override::ExtraTurn | Override::TypeChange(Some(_))) => false,
            Does::Override(_) | Does::Priority(_) => true,
            Does::Stats(_) => {
                matches!(self.when.value, When::ThisTurn | When::Later(1..) | When::RestOfBattle)
                    || self.turns.is_some()
                    || (self.when.value == When::WhileFrozen && self.target == Target::Own)
            }
            _ => false,
        }
    }
}

/// An effect, once for each selector that its block's target stands for.
fn aimed(block: &Block, context: BlockContext, effect: Value) -> Vec<Value> {
    let is_damage =
        matches!(block.does, Does::Strike { .. } | Does::Hurt(_) | Does::Recoil(_) | Does::Counter(..));
    let reaches_bench =
        matches!(block.does, Does::Heal(_) | Does::Cure(_) | Does::Inflict { .. } | Does::Pp(..));
    let selectors: &[&str] = match block.target {
        Target::Own => &["self"],
        Target::Opponent | Target::Attacker => &[context.foe],
        Target::All if is_damage => &["enemies", "allies"],
        Target::All => &["all"],
        Target::Allies if is_damage => &["allies"],
        Target::Allies => {
            if reaches_bench {
                &["party"]
            } else {
                &["team"]
            }
        }
        Target::Ally => {
            if reaches_bench {
                &["lowestHpTeammate"]
            } else {
                &["randomAlly"]
            }
        }
    };
    selectors
        .iter()
        .map(|target| merged(json!({ "type": effect["type"], "target": target }), effect.clone()))
        .collect()
}
