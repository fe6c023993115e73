//! Abilities, and the events that their blocks wait for.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Event, Word};
use tiltyard_syntax::json::merged;

use super::effects::Scene;
use super::model::{Ability, Block, Does, Override, Reaction, Test, When};
use super::names::Skip;
use super::native::{Hook, Translator, any_of, misplaced};
use super::standing::{BY_A_MOVE, IS_DAMAGING, Passive};
use crate::dialect::pictuary::vocabulary::TriggerEvent::{self, *};
use crate::dialect::pictuary::vocabulary::{Category, Target};

impl Translator<'_> {
    pub fn ability(&mut self, id: &str, it: &Ability) -> Value {
        self.owner = (id.into(), it.name.value.clone(), 0);
        let mut passive = Passive::default();
        it.reactions.iter().for_each(|reaction| self.reaction(reaction, &mut passive));
        let entry = json!({ "id": id, "name": it.name.value, "description": it.description.as_ref().map(|it| &it.value) });
        self.marked(it.span, it.name.span, merged(entry, passive.keys()))
    }

    fn reaction(&mut self, it: &Reaction, passive: &mut Passive) {
        let state = match it.event {
            IfLowHp => Some(Test::LowHp),
            IfHighHp => Some(Test::HighHp),
            OnFullHp => Some(Test::FullHp),
            _ => None,
        };
        let is_constant = state.is_some() || it.event == Always;
        let tests: Vec<_> = state.into_iter().chain(it.test.clone()).collect();
        // What stops the damage has to come before it, and the other blocks with it.
        let absorbs = |block: &Block| {
            matches!(
                block.does,
                Does::Override(Override::Absorption | Override::DamageTaken(0.0) | Override::TypeImmunity(_))
            )
        };
        let comes_early =
            matches!(it.event, OnDamageTaken | OnContactDamage) && it.blocks.iter().any(absorbs);
        let hooks = |this: &mut Self, outlives| match it.event {
            _ if is_constant => Vec::new(),
            OnDamageTaken if comes_early => vec![Hook::new(Event::Targeted, &[IS_DAMAGING])],
            OnContactDamage if comes_early => vec![Hook::new(Event::Targeted, &["hasFlag('contact')"])],
            event => this.hooks(event, outlives),
        };
        let first = hooks(self, false);
        passive.triggers.extend(self.toss(&it.blocks, &first));
        for block in &it.blocks {
            let tests = [tests.clone(), Vec::from_iter(block.test())].concat();
            let result = match filter_of(it.event, block) {
                _ if is_constant => self.constant(block, tests),
                Some(filter) => self.standing(block, &[filter, tests].concat()),
                None => {
                    let hooks = hooks(self, block.is_aimed_at_opponent());
                    self.on_event(block, it.event, &hooks, tests)
                }
            };
            passive.add(self.kept(result));
        }
    }

    /// A block of an ability that names no event.
    fn constant(&mut self, block: &Block, tests: Vec<Test>) -> Result<Passive, Skip> {
        let is_own = block.target == Target::Own;
        let event = match (&block.when.value, &block.does) {
            (&When::On(event), _) => event,
            (When::ThisTurn | When::Later(_), _) => OnSwitchIn,
            (When::Charging | When::AfterCharging, _) => return Err(misplaced(block, "an ability")),
            (_, Does::Counter(..)) => return self.standing(block, &tests),
            (_, does) if is_own && (block.is_lasting() || matches!(does, Does::Stats(_))) => {
                return self.standing(block, &tests);
            }
            (_, Does::Override(Override::ExtraTurn)) => AfterMoveUse,
            _ if tests.iter().any(Test::is_about_move) => OnDamageTaken,
            (
                _,
                Does::Stats(_)
                | Does::Inflict { .. }
                | Does::Field { .. }
                | Does::Override(_)
                | Does::Priority(_),
            ) if tests.is_empty() => OnSwitchIn,
            _ => EndOfTurn,
        };
        let hooks = self.hooks(event, block.is_aimed_at_opponent());
        self.on_event(block, event, &hooks, tests)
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
            When::On(own) if own == event || matches!(own, OnHit | AfterMoveUse) => {}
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
            // A move may be aimed at its own user, and one that is knocked out is gone.
            let is_foe =
                has_foe && !matches!(hook.on, Event::KnockedOut | Event::MoveBegins | Event::AfterMove);
            let scene = Scene { event: hook.on, foe: if is_foe { "other" } else { "enemies" }, power: 0.0 };
            let (tests, effects) = self.timed(&block, scene, tests.clone())?;
            self.trigger(&block, hook, &tests, effects)
        });
        let mut results: Vec<_> = triggers.collect();
        // A second hook only adds a case, which a block may have no use for.
        results.retain({
            let mut is_first = true;
            move |it| std::mem::take(&mut is_first) || it.is_ok()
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
                &[&any_of(self.world.statuses.iter().map(String::as_str), |id| format!("status == {id}"))],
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

/// If a block is about the very event that it stands under, it acts on that one alone: it then
/// stands all the time, under these tests.
fn filter_of(event: TriggerEvent, block: &Block) -> Option<Vec<Test>> {
    use Override::*;
    let is_now = matches!(block.when.value, When::Always | When::If(_) | When::WhileFrozen | When::On(OnHit));
    let is_about = match (&block.does, event) {
        (Does::Counter(..), _) => matches!(event, OnDamageTaken | OnContactDamage),
        _ if block.target != Target::Own => false,
        (Does::Override(it), OnDamageTaken | OnContactDamage | OnOpponentContactMove) => {
            matches!(
                it,
                Absorption
                    | DamageTaken(_)
                    | Reflection(_)
                    | ContactDamage(_)
                    | TypeImmunity(_)
                    | Redirection
            )
        }
        (Does::Override(DrainInversion), OnHpDrained)
        | (Does::Override(Redirection), OnStatusMove)
        | (Does::Override(StatusImmunity(_)), OnStatusInflicted) => true,
        (Does::Override(it), BeforeMoveUse | OnDamageDealt) => {
            matches!(it, TypeChange(None) | DamageDealt(_) | CritsDealt(_) | Priority(_) | Bracket(_))
        }
        (does, _) => matches!(does, Does::Priority(_)) && event == BeforeMoveUse,
    };
    (is_now && is_about).then(|| match event {
        OnContactDamage | OnOpponentContactMove => vec![Test::Contact],
        OnStatusMove => vec![Test::Category(Category::Status)],
        _ => Vec::new(),
    })
}
