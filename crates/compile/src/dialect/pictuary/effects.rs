//! What a block does at the moment that it runs, as native effects.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Word};
use tiltyard_syntax::json::{merged, number};

use super::model::{Block, Does, Override, Test, When};
use super::names::{Skip, skip};
use super::native::{Translator, has_damage};
use crate::dialect::marks::pruned;
use crate::dialect::pictuary::vocabulary::{Ailment, CounterType, FieldTarget, Target, numbers};

/// The default status that costs its holder a move.
const SPENT: &str = "spent";

/// Where a block runs.
#[derive(Clone, Copy)]
pub struct Scene {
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
        scene: Scene,
        mut tests: Vec<Test>,
    ) -> Result<(Vec<Test>, Vec<Value>), Skip> {
        let delayed = |turns: i32, effects| json!({ "type": "delay", "turns": turns, "attachTo": "self", "effects": effects });
        let scene =
            if let When::Later(_) = block.when.value { Scene { foe: "enemies", ..scene } } else { scene };
        let mut effects = if block.is_lasting() {
            // What is asked of each later move, or all the while, is asked by the status.
            let standing =
                block.test().filter(|test| test.is_about_move() || block.when.value == When::WhileFrozen);
            tests.retain(|test| Some(test) != standing.as_ref());
            let passive = self.standing(block, &Vec::from_iter(standing))?;
            let grant = self.grant(block, passive);
            aimed(block, scene, grant)
        } else {
            self.effects(block, scene)?
        };
        match (&block.when.value, &block.does) {
            (When::Later(_), Does::Inflict { status, .. })
                if block.target == Target::Own && status == Ailment::Paralyze.text() =>
            {
                self.helpers.insert(SPENT);
                effects.push(json!({ "type": "applyStatus", "target": "self", "status": SPENT }));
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
                | Does::Counter(..)
                | Does::Heal(_)
                | Does::Pp(..)
        );
        Ok((tests, vec![delayed((turns + i32::from(is_instant)).max(1), effects)]))
    }

    fn effects(&mut self, block: &Block, scene: Scene) -> Result<Vec<Value>, Skip> {
        let each = |effect| aimed(block, scene, effect);
        Ok(match &block.does {
            Does::Strike { .. } if scene.power == 0.0 => {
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
                each(json!({ "type": "attack", "power": number(scene.power * multiplier) }))
            }
            Does::Hurt(amount) => each(json!({ "type": "damage", "amount": amount.formula() })),
            Does::Recoil(_) if !has_damage(scene.event) => {
                return Err(skip(block.head, "recoil is a share of some damage, and there is none here"));
            }
            Does::Recoil(share) => each(json!({ "type": "damage", "amount": format!("damage * {share}") })),
            Does::Stats(steps) => steps
                .iter()
                .flat_map(|(stat, stages)| {
                    each(json!({ "type": "statStage", "stat": stat, "stages": stages }))
                })
                .collect(),
            Does::Inflict { status, chance } => each(pruned(
                json!({ "type": "applyStatus", "status": status, "chance": (*chance < 100.0).then(|| number(*chance)) }),
            )),
            Does::Heal(amount) => each(json!({ "type": "heal", "amount": amount.formula() })),
            Does::Pp(amount, which) => {
                each(json!({ "type": "changePp", "amount": amount, "which": which.text() }))
            }
            Does::Disable(which) => each(
                json!({ "type": "cooldown", "amount": number(self.world.number(&numbers::DISABLE_TURNS)), "which": which.text() }),
            ),
            Does::Field { id, side, stackable } => {
                let side = match side {
                    _ if self.world.fields.iter().any(|it| it.id == *id && it.is_global) => None,
                    FieldTarget::PlayerSide => Some("self"),
                    FieldTarget::OpponentSide => Some("enemy"),
                    FieldTarget::Field => Some("both"),
                };
                vec![pruned(
                    json!({ "type": "setField", "field": id, "side": side, "renew": (!stackable).then_some(false) }),
                )]
            }
            Does::Counter(kind, times) => {
                let of =
                    if *kind == CounterType::Any { String::new() } else { format!(", '{}'", kind.text()) };
                each(json!({ "type": "damage", "amount": format!("damageTaken(self{of}) * {times}") }))
            }
            Does::Cure(one) => {
                let statuses = one.as_ref().map_or(&self.world.statuses[..], std::slice::from_ref);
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
                self.when.value == When::ThisTurn
                    || (self.when.value == When::WhileFrozen && self.target == Target::Own)
            }
            _ => false,
        }
    }
}

/// An effect, once for each selector that its block's target stands for.
fn aimed(block: &Block, scene: Scene, effect: Value) -> Vec<Value> {
    let is_damage =
        matches!(block.does, Does::Strike { .. } | Does::Hurt(_) | Does::Recoil(_) | Does::Counter(..));
    let reaches_bench =
        matches!(block.does, Does::Heal(_) | Does::Cure(_) | Does::Inflict { .. } | Does::Pp(..));
    let selectors: &[&str] = match block.target {
        Target::Own => &["self"],
        Target::Opponent | Target::Attacker => &[scene.foe],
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
