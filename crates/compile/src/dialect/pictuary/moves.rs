//! Moves: whom they are aimed at, and at which point of a move each block runs.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, MoveTarget, Word};
use tiltyard_syntax::json::number;

use super::effects::BlockContext;
use super::model::{Block, Does, Move, Override, When};
use super::names::{Skip, skip};
use super::native::{Hook, Translator, joined};
use crate::dialect::pictuary::vocabulary::TriggerEvent::{AfterMoveUse, OnCritical, OnHit, OnKo};
use crate::dialect::pictuary::vocabulary::{Category, Target};

/// Two or three hits three times in eight each, and four or five once in eight each.
const MANY_HITS: &str = "chance(75) ? randint(2, 3) : randint(4, 5)";
pub const MEAN_HITS: f64 = 3.0;

impl Move {
    fn power(&self) -> f64 {
        if self.category == Category::Status { 0.0 } else { self.power.value }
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

    fn aim(&self) -> MoveTarget {
        let needs_a_hit = |block: &Block| {
            block.is_aimed_at_opponent()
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
        triggers.extend(self.kept(sum));
        for block in &a_move.blocks {
            let result =
                self.in_move(block, a_move, aim, strikes.iter().any(|strike| strike.span == block.span));
            triggers.extend(self.kept(result));
        }
        let flags = a_move
            .flags
            .iter()
            .map(|flag| &*flag.value)
            .filter(|&flag| flag != "contact" || a_move.category == Category::Physical);
        let priority =
            if a_move.priority == 0 { a_move.flag("priority").map(|_| 1) } else { Some(a_move.priority) };
        let entry = json!({
            "id": id,
            "name": a_move.name.value,
            "description": a_move.description.as_ref().map(|text| &text.value),
            "type": a_move.element.as_ref().map(|id| self.element(id)),
            "category": a_move.category.text(),
            "power": strikes.first().map(|_| number(a_move.power.value)),
            "accuracy": (a_move.accuracy > 0.0 && aim != MoveTarget::User).then(|| number(a_move.accuracy)),
            "pp": a_move.pp,
            "priority": priority,
            "target": (aim != MoveTarget::Enemy).then(|| aim.text()),
            "hits": a_move.flag("multiHit").filter(|_| !strikes.is_empty()).map(|_| MANY_HITS),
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
            terms.push(test.map_or(multiplier.to_string(), |test| format!("({test} ? {multiplier} : 0)")));
        }
        let effects = vec![json!({ "type": "multiplyDamage", "value": terms.join(" + ") })];
        let first = strikes.first().filter(|_| terms != ["1"]);
        first
            .map(|block| self.trigger(block, &Hook::new(Event::ModifyDamageDealt, &[]), &[], effects))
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
        let is_for_this_use = matches!(when, When::Always | When::If(_)) && block.target == Target::Own;
        let hook = match (when, &block.does) {
            (_, &Does::Strike { drain, .. }) if is_strike => {
                let effects = vec![json!({ "type": "drainHp", "amount": format!("damage * {drain}") })];
                return (drain > 0.0)
                    .then(|| self.trigger(block, &on_hit, &tests, effects))
                    .into_iter()
                    .collect();
            }
            (When::Charging, _) if of.flag("charging").is_none() => {
                return Err(skip(
                    block.when.span,
                    "this move never charges, as it lacks the flag `charging`",
                ));
            }
            (_, Does::Priority(_) | Does::Override(Override::Priority(_) | Override::Bracket(_)))
                if is_for_this_use =>
            {
                return Ok(self.while_held(block, &tests)?.triggers);
            }
            (_, Does::Override(Override::CritsDealt(_) | Override::DamageDealt(_)))
                if is_for_this_use && !of.strikes().is_empty() =>
            {
                return Ok(self.while_held(block, &tests)?.triggers);
            }
            (_, Does::Override(Override::SureHit)) if is_for_this_use && aim != MoveTarget::User => {
                let effects = vec![json!({ "type": "modifyValue", "value": 1 })];
                return Ok(vec![self.trigger(
                    block,
                    &Hook::new(Event::ModifyHitChance, &[]),
                    &tests,
                    effects,
                )?]);
            }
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
            (When::On(OnHit | OnCritical), _) | (When::On(AfterMoveUse), Does::Recoil(_)) => on_hit,
            (When::On(AfterMoveUse), _) => Hook::new(Event::AfterMove, &[]),
            (When::On(OnKo), _) => Hook::new(Event::KnockedOut, &[]),
            (When::Charging, _) => Hook::new(Event::Charging, &[]),
            // The user gains it as a trigger of its own.
            (&When::On(event), _) => {
                let hooks = self.hooks(event, false);
                let passive = self.on_event(block, event, &hooks, Vec::new())?;
                let mut effect = self
                    .grant(&Block { target: Target::Own, does: Does::Cure(None), ..block.clone() }, passive);
                effect["target"] = "self".into();
                return Ok(vec![self.trigger(
                    block,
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
