//! Blocks that hold for a while, as the native triggers and modifiers of whatever carries them.

use serde_json::{Map, Value, json};
use tiltyard_game::vocabulary::Event::{self, *};
use tiltyard_game::vocabulary::{Kind, Word};
use tiltyard_syntax::json::number;

use super::findings::{Skip, skip};
use super::model::{Block, Does, Override, Test, When};
use super::native::{Hook, Translator, any_of, joined};
use crate::dialect::pictuary::vocabulary::{
    Ailment, Category, CounterType, Target, TriggerEvent, numbers, steps,
};
use crate::dialect::span_table::literal;

/// That the damage is from another monster's move.
pub const BY_A_MOVE: [&str; 2] = ["move.id != ''", "other.maxHp > 0"];
pub const IS_DAMAGING: &str = "move.category != 'status'";
/// Beyond any sum of priorities that a sane move has.
const OUTER_BRACKET: i32 = 100;

#[derive(Default)]
pub struct Passive {
    pub triggers: Vec<Value>,
    /// Formulas, by stat.
    pub modifiers: Vec<(&'static str, String)>,
}

impl From<Vec<Value>> for Passive {
    fn from(triggers: Vec<Value>) -> Self {
        Self { triggers, modifiers: Vec::new() }
    }
}

impl Passive {
    pub fn add(&mut self, other: Self) {
        self.triggers.extend(other.triggers);
        self.modifiers.extend(other.modifiers);
    }

    pub fn keys(self) -> Value {
        let mut modifiers = Map::new();
        for (stat, factor) in self.modifiers {
            let product = modifiers
                .get(stat)
                .and_then(Value::as_str)
                .map_or(factor.clone(), |earlier| format!("({earlier}) * ({factor})"));
            modifiers.insert(stat.into(), product.into());
        }
        json!({ "statModifiers": modifiers, "triggers": joined(self.triggers) })
    }
}

impl Translator<'_> {
    /// For a lasting block, a counter or a change of the monster's own stats, while `tests` hold.
    pub fn while_held(&mut self, block: &Block, tests: &[Test]) -> Result<Passive, Skip> {
        let mut tests = tests.to_vec();
        let set = |value: String| json!([{ "type": "modifyValue", "value": value }]);
        let times =
            |factor: f64| if factor == 0.0 { set("0".into()) } else { set(format!("value * {factor}")) };
        let multiply = |factor: f64| json!([{ "type": "multiplyDamage", "value": number(factor) }]);
        let hurt = |amount: Value| json!([{ "type": "damage", "target": "other", "amount": amount }]);
        let (prevent, on) = (json!([{ "type": "prevent" }]), |event: Event| Hook::new(event, &[]));
        let (hook, effects) = match &block.does {
            Does::Stats(_) if block.chance.is_some() => {
                return Err(skip(
                    block.head,
                    "a stat cannot hang on a chance all the time; give it a trigger",
                ));
            }
            Does::Stats(steps) => {
                let modifiers = steps.iter().map(|&(stat, stages)| {
                    self.modifier(block, &tests, 1.0 + f64::from(stages) / 4.0).map(|formula| (stat, formula))
                });
                return Ok(Passive { triggers: Vec::new(), modifiers: modifiers.collect::<Result<_, _>>()? });
            }
            Does::Counter(kind, factor) => {
                tests.extend(
                    [(CounterType::Physical, Category::Physical), (CounterType::Special, Category::Special)]
                        .into_iter()
                        .filter(|(own, _)| own == kind)
                        .map(|(_, category)| Test::Category(category)),
                );
                return self.reactions_to_hits(
                    block,
                    TriggerEvent::OnDamageTaken,
                    &tests,
                    hurt(format!("damage * {factor}").into()),
                );
            }
            Does::Priority(more) | Does::Override(Override::Priority(more)) => {
                (on(ModifyPriority), set(format!("value + {more}")))
            }
            Does::Override(mechanic) => match mechanic {
                Override::CritsDealt(chance) => (on(ModifyCritChance), set(chance.to_string())),
                Override::CritsTaken(chance) => (on(ModifyCritChanceTaken), set(chance.to_string())),
                Override::StatusImmunity(ids) => (
                    Hook::new(
                        BeforeStatus,
                        &[&any_of(ids.iter().map(String::as_str), |id| format!("status == {id}"))],
                    ),
                    prevent,
                ),
                Override::TypeImmunity(ids) => (
                    Hook::new(
                        Targeted,
                        &[&any_of(ids.iter().map(|id| self.element(id)), |id| format!("move.type == {id}"))],
                    ),
                    prevent,
                ),
                Override::Reflection(share) => {
                    return self.reactions_to_hits(
                        block,
                        TriggerEvent::OnDamageTaken,
                        &tests,
                        hurt(format!("damage * {share}").into()),
                    );
                }
                Override::Healing(factor) => (on(ModifyHealing), times(*factor)),
                // The fallback move is never blocked, or the battle might have no end.
                Override::DamageTaken(0.0) | Override::Absorption => {
                    (Hook::new(Targeted, &[IS_DAMAGING, "move.id != 'struggle'"]), prevent)
                }
                Override::DamageTaken(factor) => (on(ModifyDamageTaken), multiply(*factor)),
                Override::DamageDealt(factor) => (on(ModifyDamageDealt), multiply(*factor)),
                Override::StatusEffect(id, strength) => {
                    let hook = Hook::new(ModifyStatusEffects, &[&format!("status == {}", literal(id))]);
                    let mut passive =
                        Passive::from(vec![self.trigger(block, &hook, &tests, items(times(*strength)))?]);
                    // A strength reaches only a status's triggers, so what paralysis does to speed is made up for here.
                    let slowing = self.game_data.number(&numbers::PARALYZE_FACTOR);
                    if id == Ailment::Paralyze.text()
                        && self.game_data.is_default(Kind::Status, id)
                        && slowing > 0.0
                    {
                        let factor = match strength {
                            ..0.0 => 1.0 / (slowing * slowing),
                            0.0 => 1.0 / slowing,
                            _ => slowing,
                        };
                        tests.push(Test::Status(id.clone()));
                        passive.modifiers.push((steps::SPEED.name, self.modifier(block, &tests, factor)?));
                    }
                    return Ok(passive);
                }
                Override::StatChanges(factor) => (on(ModifyStages), times(*factor)),
                Override::Bracket(is_first) => (
                    on(ModifyPriority),
                    set(if *is_first { OUTER_BRACKET } else { -OUTER_BRACKET }.to_string()),
                ),
                Override::SureHit => (on(ModifyHitChanceTaken), set("1".into())),
                Override::SureAim => (on(ModifyHitChance), set("1".into())),
                Override::ContactDamage(amount) => {
                    return self.reactions_to_hits(
                        block,
                        TriggerEvent::OnContactDamage,
                        &tests,
                        hurt(amount.formula()),
                    );
                }
                Override::DrainInversion => (
                    on(Drained),
                    json!([{ "type": "heal", "target": "self", "amount": "value" }, set("0".into())[0]]),
                ),
                Override::WeatherImmunity => {
                    (Hook::new(ModifyFieldEffects, &[&self.in_a_weather()]), times(0.0))
                }
                Override::Redirection => {
                    tests.extend(
                        (!tests.iter().any(Test::is_about_move)).then_some(Test::Category(Category::Status)),
                    );
                    (on(Targeted), json!([{ "type": "reflectMove" }]))
                }
                Override::TypeChange(_) => {
                    (on(MoveBegins), json!([{ "type": "changeType", "target": "self" }]))
                }
                Override::Priority(_) | Override::ExtraTurn => {
                    return Err(skip(block.head, "this cannot last"));
                }
            },
            _ => return Err(skip(block.head, "this cannot last")),
        };
        Ok(vec![self.trigger(block, &hook, &tests, items(effects))?].into())
    }

    /// The formula that multiplies a stat while `tests` hold.
    fn modifier(&mut self, block: &Block, tests: &[Test], factor: f64) -> Result<String, Skip> {
        let tests = tests.iter().map(|test| self.test(block, None, test)).collect::<Result<Vec<_>, _>>()?;
        Ok(if tests.is_empty() {
            factor.to_string()
        } else {
            format!("{} ? {factor} : 1", tests.join(" && "))
        })
    }

    /// Triggers that react to each hit, even the one that makes their holder faint.
    fn reactions_to_hits(
        &mut self,
        block: &Block,
        event: TriggerEvent,
        tests: &[Test],
        effects: Value,
    ) -> Result<Passive, Skip> {
        let hooks = self.hooks(event, true);
        hooks
            .iter()
            .map(|hook| self.trigger(block, hook, tests, items(effects.clone())))
            .collect::<Result<Vec<_>, _>>()
            .map(Passive::from)
    }

    /// That the event's field is a weather.
    pub fn in_a_weather(&self) -> String {
        any_of(self.game_data.weathers(), |id| format!("field == {id}"))
    }

    /// Makes a status that carries a block, and gives the effect that applies it.
    pub fn grant(&mut self, block: &Block, passive: Passive) -> Value {
        self.owner.2 += 1;
        let id = format!("{}.{}", self.owner.0, self.owner.2);
        let duration = match block.when.value {
            _ if let Some(turns) = block.turns => Some(turns.value),
            When::ThisTurn => Some(0),
            When::Later(_) => Some(1),
            _ => None,
        };
        let is_kept = matches!(block.when.value, When::RestOfBattle | When::On(TriggerEvent::OnSwitchIn));
        let status = json!({
            "id": id, "name": self.owner.1, "kind": if block.is_harmful() { "debuff" } else { "buff" },
            "duration": duration, "stacking": duration.map(|_| "refresh"), "keptOnBench": is_kept.then_some(true),
        });
        let status =
            self.with_spans(block.span, block.head, tiltyard_syntax::json::merged(status, passive.keys()));
        self.statuses.push(status);
        json!({ "type": "applyStatus", "status": id })
    }
}

fn items(list: Value) -> Vec<Value> {
    if let Value::Array(items) = list { items } else { Vec::new() }
}

impl Block {
    /// Whether it does its owner good: it harms the opponent, or is no harm to the owner's side.
    pub fn is_gain(&self) -> bool {
        match (&self.does, self.target) {
            (Does::Field { .. }, _) | (_, Target::All) => true,
            (Does::Stats(steps), _) => {
                steps.iter().any(|&(_, stages)| (stages < 0) == self.is_aimed_at_opponent())
            }
            _ => self.is_harmful() == self.is_aimed_at_opponent(),
        }
    }

    /// Whether it keeps a move's damage off its owner altogether.
    pub fn stops_damage(&self) -> bool {
        matches!(
            self.does,
            Does::Override(Override::Absorption | Override::DamageTaken(0.0) | Override::TypeImmunity(_))
        )
    }

    /// To whomever it is aimed at.
    pub fn is_harmful(&self) -> bool {
        match &self.does {
            Does::Strike { .. }
            | Does::Hurt(_)
            | Does::Recoil(_)
            | Does::Drain(_)
            | Does::Inflict { .. }
            | Does::Disable(_)
            | Does::Counter(..) => true,
            Does::Stats(steps) => steps.iter().any(|&(_, stages)| stages < 0),
            &Does::Pp(amount, _) | &Does::Priority(amount) | &Does::Override(Override::Priority(amount)) => {
                amount < 0
            }
            &Does::Override(Override::Healing(factor) | Override::DamageDealt(factor)) => factor < 1.0,
            &Does::Override(Override::DamageTaken(factor)) => factor > 1.0,
            Does::Override(mechanic) => {
                matches!(mechanic, Override::CritsTaken("1") | Override::Bracket(false) | Override::SureHit)
            }
            Does::Heal(_) | Does::Field { .. } | Does::Cure(_) => false,
        }
    }
}
