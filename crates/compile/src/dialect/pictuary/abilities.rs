//! Abilities, and the events that their blocks wait for.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Word};
use tiltyard_syntax::json::merged;

use super::effects::BlockContext;
use super::findings::Skip;
use super::lasting::{BY_A_MOVE, IS_DAMAGING, Passive};
use super::model::{Ability, Block, Does, Override, Reaction, Test, When};
use super::native::{Hook, Translator, any_of, misplaced};
use crate::dialect::pictuary::vocabulary::TriggerEvent::{self, *};
use crate::dialect::pictuary::vocabulary::{Category, Target};

impl Translator<'_> {
    pub fn ability(&mut self, id: &str, ability: &Ability) -> Value {
        self.owner = (id.into(), ability.name.value.clone(), 0);
        let mut passive = Passive::default();
        ability.reactions.iter().for_each(|reaction| self.reaction(reaction, &mut passive));
        let entry = json!({ "id": id, "name": ability.name.value, "description": ability.description.as_ref().map(|text| &text.value) });
        self.with_spans(ability.span, ability.name.span, merged(entry, passive.keys()))
    }

    fn reaction(&mut self, written: &Reaction, passive: &mut Passive) {
        let is_constant = written.event == Always;
        // What stops the damage has to come before it, and the other blocks with it.
        let comes_early = matches!(written.event, OnDamageTaken | OnContactDamage)
            && written.blocks.iter().any(Block::stops_damage);
        let hooks = |this: &mut Self, outlives| match written.event {
            _ if is_constant => Vec::new(),
            OnDamageTaken if comes_early => vec![Hook::new(Event::Targeted, &[IS_DAMAGING])],
            OnContactDamage if comes_early => vec![Hook::new(Event::Targeted, &["hasFlag('contact')"])],
            event => this.hooks(event, outlives),
        };
        let first = hooks(self, false);
        passive.triggers.extend(self.toss(&written.blocks, &first));
        for block in &written.blocks {
            let tests = [written.tests.clone(), Vec::from_iter(block.test())].concat();
            let result = match filter_of(written.event, block) {
                _ if matches!(block.when.value, When::Charging | When::AfterCharging) => {
                    Err(misplaced(block, "an ability"))
                }
                _ if is_constant => self.while_held(block, &tests),
                Some(filter) => self.while_held(block, &[filter, tests].concat()),
                None => {
                    let hooks = hooks(self, block.is_aimed_at_opponent());
                    self.on_event(block, written.event, &hooks, tests)
                }
            };
            passive.add(self.kept(block, result));
        }
    }

    pub fn on_event(
        &mut self,
        block: &Block,
        event: TriggerEvent,
        hooks: &[Hook],
        tests: Vec<Test>,
    ) -> Result<Passive, Skip> {
        let (mut block, mut hooks) = (block.clone(), hooks.to_vec());
        match block.when.value {
            When::On(own) if own == event => {}
            When::On(EndOfTurn) => block.when.value = When::Later(0),
            When::On(OnCritical) if event == OnCriticalHit => {}
            When::On(OnCritical) if matches!(event, OnHit | OnDamageDealt) => {
                hooks = self.hooks(OnCritical, false)
            }
            When::On(OnCritical) if event == OnDamageTaken => hooks = vec![Hook::new(Event::TookCrit, &[])],
            When::On(_) | When::Charging | When::AfterCharging => {
                return Err(misplaced(&block, &format!("`{}`", event.text())));
            }
            _ => {}
        }
        let triggers = hooks.iter().map(|hook| {
            let has_foe = hook.on.facts().has_move || hook.on == Event::Drained;
            // A move may be aimed at its own user, one that is knocked out is gone, and HP may fall with no attacker.
            let is_foe = has_foe
                && (event != OnLowHp || block.target == Target::Attacker)
                && !matches!(hook.on, Event::KnockedOut | Event::MoveBegins | Event::AfterMove);
            let context =
                BlockContext { event: hook.on, foe: if is_foe { "other" } else { "enemies" }, power: 0.0 };
            let (tests, effects) = self.timed(&block, context, tests.clone())?;
            self.trigger(&block, hook, &tests, effects)
        });
        let mut results: Vec<_> = triggers.collect();
        // The second hook only covers a further case, so a block that does not fit it is not at fault.
        results.retain({
            let mut is_first = true;
            move |trigger| std::mem::take(&mut is_first) || trigger.is_ok()
        });
        results.into_iter().collect::<Result<Vec<_>, _>>().map(Passive::from)
    }

    /// With `outlives`, it also runs for the blow that makes the monster faint.
    pub fn hooks(&self, event: TriggerEvent, outlives: bool) -> Vec<Hook> {
        let (one, contact) = (|on, tests: &[&str]| vec![Hook::new(on, tests)], "hasFlag('contact')");
        let struck = |tests: &[&str]| {
            [Event::Damaged, Event::Fainted][..=usize::from(outlives)]
                .iter()
                .map(|&on| Hook::new(on, tests))
                .collect()
        };
        match event {
            OnDamageTaken => struck(&BY_A_MOVE),
            OnContactDamage => struck(&[contact, BY_A_MOVE[1]]),
            OnDamageDealt => one(Event::DealtDamage, &BY_A_MOVE[..1]),
            OnOpponentContactMove => one(Event::EnemyUsedMove, &[contact]),
            OnStatusInflicted => one(
                Event::StatusApplied,
                &[&any_of(self.game_data.statuses.iter().map(String::as_str), |id| {
                    format!("status == {id}")
                })],
            ),
            OnStatusMove | OnStatusMoveTargeted => one(Event::Targeted, &["move.category == 'status'"]),
            OnCriticalHit => vec![Hook::new(Event::Hit, &["isCrit"]), Hook::new(Event::TookCrit, &[])],
            OnCritical | IfCritical => one(Event::Hit, &["isCrit"]),
            OnHit => one(Event::Hit, &["!sameSide(self, other)"]),
            OnHpDrained => one(Event::Drained, &[]),
            OnKo | AfterKo => one(Event::KnockedOut, &["!sameSide(self, other)"]),
            OnSwitchIn => one(Event::SwitchIn, &[]),
            OnSwitchOut => one(Event::SwitchOut, &[]),
            OnWeatherChange => {
                [Event::FieldSet, Event::FieldRemoved].map(|on| Hook::new(on, &[&self.in_a_weather()])).into()
            }
            BeforeMoveUse => one(Event::MoveBegins, &[]),
            AfterMoveUse | AfterUse => one(Event::AfterMove, &[]),
            OnLowHp => {
                one(Event::Damaged, &["hpBefore * 4 >= self.maxHp", "(hpBefore - damage) * 4 < self.maxHp"])
            }
            EndOfTurn | Always | IfLowHp | IfHighHp | OnFullHp => one(Event::TurnEnd, &[]),
        }
    }
}

/// A block that changes the very event that it waits for should change only that occurrence. So it
/// becomes a permanent block, under the tests that this gives.
pub fn filter_of(event: TriggerEvent, block: &Block) -> Option<Vec<Test>> {
    use Override::*;
    let is_now =
        matches!(block.when.value, When::Always | When::If(_) | When::WhileFrozen) && block.turns.is_none();
    let is_about = match (&block.does, event) {
        (Does::Counter(..), _) => matches!(event, OnDamageTaken | OnContactDamage),
        _ if block.target != Target::Own => false,
        (Does::Override(mechanic), OnDamageTaken | OnContactDamage | OnOpponentContactMove) => {
            matches!(
                mechanic,
                Absorption
                    | DamageTaken(_)
                    | Reflection(_)
                    | ContactDamage(_)
                    | TypeImmunity(_)
                    | Redirection
                    | CritsTaken(_)
            )
        }
        (Does::Override(DamageDealt(_)), OnCritical | OnCriticalHit)
        | (Does::Override(DamageTaken(_) | CritsTaken(_)), OnCriticalHit) => true,
        (Does::Override(DrainInversion), OnHpDrained)
        | (Does::Override(Redirection), OnStatusMove)
        | (Does::Override(StatusImmunity(_)), OnStatusInflicted) => true,
        (Does::Override(mechanic), BeforeMoveUse | OnDamageDealt | OnHit) => {
            matches!(
                mechanic,
                TypeChange(None) | SureAim | DamageDealt(_) | CritsDealt(_) | Priority(_) | Bracket(_)
            )
        }
        (does, _) => matches!(does, Does::Priority(_)) && event == BeforeMoveUse,
    };
    (is_now && is_about).then(|| match event {
        OnContactDamage | OnOpponentContactMove => vec![Test::Contact],
        OnStatusMove => vec![Test::Category(Category::Status)],
        OnCritical | OnCriticalHit if !matches!(block.does, Does::Override(CritsTaken(_))) => {
            vec![Test::Critical]
        }
        _ => Vec::new(),
    })
}
