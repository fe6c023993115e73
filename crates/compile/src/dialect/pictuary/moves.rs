//! Moves: whom they are aimed at, and at which point of a move each block runs.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, MoveTarget, Word};
use tiltyard_syntax::json::number;

use super::effects::BlockContext;
use super::findings::{Skip, skip};
use super::model::{Block, Does, Move, Override, Test, When};
use super::native::{Hook, Translator, joined};
use crate::dialect::pictuary::vocabulary::TriggerEvent::{AfterMoveUse, OnCritical, OnHit, OnKo};
use crate::dialect::pictuary::vocabulary::{Category, Target};

/// Two or three hits three times in eight each, and four or five once in eight each.
const MANY_HITS: &str = "chance(75) ? randint(2, 3) : randint(4, 5)";
const MEAN_HITS: f64 = 3.0;

impl Move {
    fn power(&self) -> f64 {
        if self.category == Category::Status { 0.0 } else { self.power.value }
    }

    pub fn mean_hits(&self) -> f64 {
        self.hits.map(|hits| hits.value.into()).or(self.flag("multiHit").map(|_| MEAN_HITS)).unwrap_or(1.0)
    }

    /// Whether its accuracy is rolled.
    pub fn can_miss(&self) -> bool {
        self.accuracy.value > 0.0 && self.aim() != MoveTarget::User
    }

    /// Whether a block that would otherwise last changes only the use of the move that it is in.
    pub fn is_for_one_use(&self, block: &Block) -> bool {
        let is_about_use = match block.does {
            Does::Priority(_) | Does::Override(Override::Priority(_) | Override::Bracket(_)) => true,
            Does::Override(Override::CritsDealt(_) | Override::DamageDealt(_)) => !self.strikes().is_empty(),
            Does::Override(Override::SureHit) => self.aim() != MoveTarget::User,
            _ => false,
        };
        is_about_use
            && matches!(block.when.value, When::Always | When::If(_))
            && block.target == Target::Own
            && block.turns.is_none()
    }

    /// The standard damage that makes up its own hit, which goes to the widest target that any has.
    pub fn strikes(&self) -> Vec<&Block> {
        let runs_with_the_hit = |block: &Block| {
            matches!(
                block.when.value,
                When::Always
                    | When::If(_)
                    | When::WhileFrozen
                    | When::AfterCharging
                    | When::ThisTurn
                    | When::RestOfBattle
                    | When::On(OnHit | OnCritical)
            )
        };
        let all = || {
            self.blocks.iter().filter(|block| {
                matches!(block.does, Does::Strike { .. }) && runs_with_the_hit(block) && self.power() > 0.0
            })
        };
        let aims = [&[Target::All][..], &[Target::Opponent, Target::Attacker], &[Target::Allies]];
        let aim =
            aims.into_iter().find(|aim| all().any(|block| aim.contains(&block.target))).unwrap_or_default();
        all().filter(|block| aim.contains(&block.target)).collect()
    }

    pub fn aim(&self) -> MoveTarget {
        let needs_a_hit = |block: &Block| {
            (block.is_aimed_at_opponent() || matches!(block.test(), Some(Test::Opponent(_))))
                && !matches!(block.when.value, When::On(event) if !matches!(event, OnHit | OnCritical | OnKo))
        };
        match self.strikes().first().map(|block| block.target) {
            Some(Target::All) => MoveTarget::All,
            Some(Target::Allies) => MoveTarget::AllAllies,
            _ if self.blocks.iter().any(needs_a_hit) => MoveTarget::Enemy,
            _ => MoveTarget::User,
        }
    }
}

impl Translator<'_> {
    pub fn a_move(&mut self, id: &str, a_move: &Move) -> Value {
        self.owner = (id.into(), a_move.name.value.clone(), 0);
        let (strikes, aim, mut triggers) =
            (a_move.strikes(), a_move.aim(), self.toss(&a_move.blocks, &[Hook::new(Event::MoveBegins, &[])]));
        let sum = self.sum_of(&strikes);
        triggers.extend(strikes.first().and_then(|first| self.kept(first, sum)));
        for block in &a_move.blocks {
            let result =
                self.in_move(block, a_move, aim, strikes.iter().any(|strike| strike.span == block.span));
            triggers.extend(self.kept(block, result));
        }
        let flags = a_move
            .flags
            .iter()
            .map(|flag| &*flag.value)
            .filter(|&flag| flag != "contact" || a_move.category == Category::Physical);
        let hits =
            a_move.hits.map(|hits| json!(hits.value)).or(a_move.flag("multiHit").map(|_| json!(MANY_HITS)));
        let entry = json!({
            "id": id,
            "name": a_move.name.value,
            "description": a_move.description.as_ref().map(|text| &text.value),
            "type": a_move.element.as_ref().map(|id| self.element(id)),
            "category": a_move.category.text(),
            "power": strikes.first().map(|_| number(a_move.power.value)),
            "accuracy": a_move.can_miss().then(|| number(a_move.accuracy.value)),
            "pp": a_move.pp,
            "priority": Some(a_move.priority.value).filter(|&priority| priority != 0),
            "target": (aim != MoveTarget::Enemy).then(|| aim.text()),
            "hits": hits.filter(|_| !strikes.is_empty()),
            "charge": a_move.flag("charging").map(|_| json!({ "turns": 1 })),
            "flags": flags.collect::<Value>(),
            "triggers": joined(triggers),
        });
        self.with_spans(a_move.span, a_move.name.span, entry)
    }

    /// The trigger that multiplies the hit by the sum of the blocks whose conditions hold.
    fn sum_of(&mut self, strikes: &[&Block]) -> Result<Option<Value>, Skip> {
        let mut terms = Vec::new();
        for block in strikes {
            let Does::Strike { multiplier, .. } = block.does else { continue };
            let is_crit = (block.when.value == When::On(OnCritical)).then(|| "isCrit".into());
            let test = block
                .test()
                .map(|test| self.test(block, Some(Event::ModifyDamageDealt), &test))
                .transpose()?
                .or(is_crit);
            let roll = block.chance.map(|percent| format!("chance({percent})"));
            let test = test.into_iter().chain(roll).reduce(|test, roll| format!("{test} && {roll}"));
            terms.push(test.map_or(multiplier.to_string(), |test| format!("({test} ? {multiplier} : 0)")));
        }
        let effects = vec![json!({ "type": "multiplyDamage", "value": terms.join(" + ") })];
        let first = strikes.first().filter(|_| terms != ["1"]);
        first
            .map(|block| {
                self.trigger(&block.without_chance(), &Hook::new(Event::ModifyDamageDealt, &[]), &[], effects)
            })
            .transpose()
    }

    fn in_move(
        &mut self,
        block: &Block,
        of: &Move,
        aim: MoveTarget,
        is_strike: bool,
    ) -> Result<Vec<Value>, Skip> {
        let (tests, when) = (Vec::from_iter(block.test()), &block.when.value);
        let on_hit = Hook::new(Event::Hit, if *when == When::On(OnCritical) { &["isCrit"] } else { &[] });
        let hook = match (when, &block.does) {
            (_, &Does::Strike { drain, .. }) if is_strike => {
                let effects = vec![json!({ "type": "drainHp", "amount": format!("damage * {drain}") })];
                return (drain > 0.0)
                    .then(|| self.trigger(&block.without_chance(), &on_hit, &tests, effects))
                    .into_iter()
                    .collect();
            }
            (_, Does::Override(Override::SureHit)) if of.is_for_one_use(block) => {
                let own = Block { does: Does::Override(Override::SureAim), ..block.clone() };
                return Ok(self.while_held(&own, &tests)?.triggers);
            }
            _ if of.is_for_one_use(block) => return Ok(self.while_held(block, &tests)?.triggers),
            (_, Does::Recoil(_)) if of.strikes().is_empty() => {
                return Err(skip(
                    block.head,
                    "recoil is a share of standard damage, and this move deals none",
                ));
            }
            (When::On(OnCritical), _) if of.strikes().is_empty() => {
                return Err(skip(
                    block.when.span,
                    "only standard damage can be critical, and this move deals none",
                ));
            }
            (When::On(OnHit | OnCritical), _)
            | (When::On(AfterMoveUse), Does::Recoil(_) | Does::Drain(_)) => on_hit,
            (When::On(AfterMoveUse), _) => Hook::new(Event::AfterMove, &[]),
            (When::On(OnKo), _) => Hook::new(Event::KnockedOut, &[]),
            (When::Charging, _) => Hook::new(Event::Charging, &[]),
            // The user gains it as a trigger of its own.
            (&When::On(event), _) => {
                let hooks = self.hooks(event, false);
                let passive =
                    self.on_event(&Block { turns: None, ..block.clone() }, event, &hooks, Vec::new())?;
                let mut effect = self
                    .grant(&Block { target: Target::Own, does: Does::Cure(None), ..block.clone() }, passive);
                effect["target"] = "self".into();
                return Ok(vec![self.trigger(
                    &block.without_chance(),
                    &Hook::new(Event::AfterMove, &[]),
                    &[],
                    vec![effect],
                )?]);
            }
            (_, does) if block.is_aimed_at_opponent() || matches!(does, Does::Recoil(_)) => on_hit,
            _ => Hook::new(Event::AfterMove, &[]),
        };
        let foe = if hook.on == Event::Hit || (aim == MoveTarget::Enemy && hook.on != Event::KnockedOut) {
            "target"
        } else {
            "enemies"
        };
        let (tests, effects) =
            self.timed(block, BlockContext { event: hook.on, foe, power: of.power() }, tests)?;
        Ok(vec![self.trigger(block, &hook, &tests, effects)?])
    }
}
