//! Bounds that follow from the moment at which a formula is read, such as that a monster whose trigger runs is standing.

use tiltyard_game::vocabulary::effect_facts::Causes;
use tiltyard_game::vocabulary::{
    EffectKind, Event, Holder, MonsterField, MoveField, Place, Role, Slot, Strike, Variable,
};

use super::Interval;
use super::bounds::{LocalBounds, has_fainted};
use crate::ast::{Effect, MaybeExt, Setup};
use crate::check::{Meaning, Typed};

pub const JUST_HURT: &str = "the owner has just lost HP; `hpBefore` is what it had";

/// What they need to know of a setup.
pub struct Moments {
    least_level: Option<i32>,
    /// The most of any move, and at least 100. `None` if one is a formula.
    most_accuracy: Option<f64>,
    /// The most of any move, if any has a limit.
    most_pp: Option<i32>,
    /// Whether an effect can use a move or strike before the first turn.
    has_early_moves: bool,
    /// Whether a monster faints as soon as it has no HP.
    faints_at_once: bool,
    /// Whether a shield, a decoy or a quick heal can leave a monster at full HP in `damaged`.
    may_hide_damage: bool,
}

impl Moments {
    pub fn new(setup: &Setup) -> Self {
        let rules = setup.rules.as_ref();
        let accuracies = setup.moves.iter().filter_map(|a_move| a_move.accuracy.value());
        let starts_moves =
            |effect: &Effect| matches!(effect.kind.value.facts().causes, Causes::Move | Causes::Strike);
        let mut of_passives =
            setup.passives().flat_map(|passive| &passive.triggers).flat_map(|trigger| &trigger.effects);
        Self {
            least_level: rules.and_then(|rules| rules.level_min.value()),
            most_accuracy: setup
                .moves
                .iter()
                .all(|a_move| a_move.recipe.is_none() && a_move.accuracy_formula.is_none())
                .then(|| accuracies.fold(100.0, f64::max)),
            most_pp: setup.moves.iter().filter_map(|a_move| a_move.pp.value()).max().filter(|&most| most > 0),
            has_early_moves: of_passives.any(starts_moves),
            faints_at_once: rules.is_some_and(|rules| rules.strike.value() == Some(Strike::Hits)),
            may_hide_damage: setup.statuses.iter().any(|status| status.decoy.value() == Some(true))
                || setup.triggers().any(|trigger| {
                    trigger.all_effects().any(|(effect, _)| match effect.kind.value {
                        EffectKind::Shield => true,
                        EffectKind::Heal | EffectKind::SetHp => {
                            trigger.event.value() == Some(Event::Damaged) && trigger.condition.is_none()
                        }
                        _ => false,
                    })
                }),
        }
    }

    /// Narrower bounds that follow from the moment at which a formula is read, with the reason. A test that they
    /// make true is a guard that does no harm, so only one that they make false is worth reporting.
    pub fn bounds(&self, typed: &Typed, around: &LocalBounds) -> Option<(Interval, &'static str)> {
        const ABOVE_ZERO: Interval = Interval { low: f64::MIN_POSITIVE, high: f64::INFINITY, whole: false };
        use Event::*;
        let (place, event) = (around.place, around.place.site.event);
        let is_standing = |role: Role| match (place.plain_role(role), event) {
            _ if !self.faints_at_once => false,
            (Role::Owner, Some(event)) => event != Fainted && place.slot == Slot::Trigger,
            (Role::Other, Some(event)) => event == ModifyDamageDealt && place.slot == Slot::Trigger,
            (_, None) => matches!(place.slot, Slot::Power | Slot::DamageFormula),
            _ => false,
        };
        let is_in_a_move = place.site.holder == Holder::Move
            || event.is_some_and(|event| event.facts().for_moves || event.is_about_being_struck());
        Some(match (&typed.meaning, event) {
            (Meaning::MonsterField(_, MonsterField::HpPercent), _) if self.has_just_lost_hp(typed, place) => {
                (
                    Interval { high: 100f64.next_down(), ..ABOVE_ZERO },
                    "the owner has just lost HP, and is still standing",
                )
            }
            (
                &Meaning::MonsterField(
                    role,
                    field @ (MonsterField::Hp | MonsterField::HpPercent | MonsterField::Fainted),
                ),
                _,
            ) if is_standing(role) => {
                let range = if field == MonsterField::Fainted { Interval::exactly(0.0) } else { ABOVE_ZERO };
                (
                    range,
                    "this monster is standing whenever the formula is read; one that faints hears only `fainted`",
                )
            }
            (&Meaning::MonsterField(role, MonsterField::Fainted), _) if has_fainted(role, place) => {
                (Interval::exactly(1.0), "this monster has fainted in this event")
            }
            (&Meaning::MonsterField(role, MonsterField::Level), _)
                if is_standing(role) || (place.slot == Slot::Modifier && role == Role::Owner) =>
            {
                let least = self.least_level?;
                (Interval::at_least(least.into()), "no level is below the rules' `level.min`")
            }
            (Meaning::Variable(Variable::Turn), Some(BattleStart)) => {
                (Interval::exactly(0.0), "`turn` is 0 until the first turn begins")
            }
            (Meaning::Variable(Variable::Turn), _) if is_in_a_move && !self.has_early_moves => {
                (ABOVE_ZERO, "the first turn is 1")
            }
            (Meaning::Variable(Variable::TurnsLeft), Some(event))
                if around.turns_left.low > 0.0 && !matches!(event, StatusRemoved | FieldRemoved) =>
            {
                (ABOVE_ZERO, "it ends as `turnsLeft` reaches 0; on its last turn that is 1")
            }
            (
                Meaning::Variable(Variable::Damage),
                Some(Damaged | DealtDamage | AllyDamaged | EnemyDamaged),
            )
            | (Meaning::Variable(Variable::Amount), Some(Healed | Revived)) => {
                (ABOVE_ZERO, "an amount of 0 fires no event")
            }
            (
                Meaning::Variable(Variable::Effectiveness),
                Some(Hit | ModifyDamageDealt | ModifyDamageTaken),
            ) => (ABOVE_ZERO, "a move stops before this event if its target is immune"),
            (Meaning::MoveField(MoveField::Accuracy), _) => {
                (Interval::new(0.0, self.most_accuracy?), "no move has that much accuracy")
            }
            (Meaning::MoveField(MoveField::Pp), _) => {
                (Interval::wholes(0, self.most_pp?), "no move has that many PP")
            }
            _ => return None,
        })
    }

    /// Whether a name is the owner's HP, at a moment when that is below its maximum.
    pub fn has_just_lost_hp(&self, typed: &Typed, place: Place) -> bool {
        matches!(
            typed.meaning,
            Meaning::MonsterField(Role::Owner, MonsterField::Hp | MonsterField::HpPercent)
        ) && (place.site.event, place.slot) == (Some(Event::Damaged), Slot::Trigger)
            && self.faints_at_once
            && !self.may_hide_damage
    }
}
