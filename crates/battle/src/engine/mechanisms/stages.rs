//! Changing, copying, clearing and decaying the stages of stats, and storing a value in their place.

use tiltyard_game::ir::{Expr, FieldRule, Local, StatId};
use tiltyard_game::vocabulary::{Event, Variable};

use super::statuses::acted_on;
use crate::engine::{Battle, Chooser, Detail, Fill, Frame, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub(crate) fn change_stage(&mut self, target: UnitId, stat: StatId, asked: i32, source: UnitId) {
        let label = self.game.stats[stat].label;
        let change = |stages| Detail::StageChange { stat: label.id, stages };
        let frame =
            || Frame::between(target, Some(source).filter(|&source| source != target)).about(change(asked));
        let asked = if asked == 0 {
            0
        } else {
            self.modified(Event::ModifyStages, target, asked.into(), frame) as i32
        };
        if asked == 0 {
            return;
        }
        let frame = || acted_on(target, Some(source)).about(change(asked));
        if let Some((field, message)) =
            self.state.blocker(FieldRule::BlockStage, target, frame, &mut self.dice)
        {
            let fill = Fill {
                stat: Some(label),
                field: Some(field.passive.label),
                ..Fill::about(target, Some(source))
            };
            return self.tell(
                Note::Blocked { unit: target, field, once: false },
                self.wording_of(Some(message), |_| fill),
            );
        }
        let (unit, stages) = (&mut self.state[target], &self.game.rules.stats.stages);
        let before = unit.stats[stat].stage;
        let after = before.saturating_add(asked).clamp(stages.min, stages.max);
        if after != before {
            unit.stats[stat].set_stage(after);
            unit.stats[stat].is_fresh = true;
            unit.clear_caches();
        }
        let made = after.saturating_sub(before);
        self.note(Note::StageChanged { unit: target, stat, asked, change: made });
        if made != 0 {
            let other = Some(source).filter(|&source| source != target);
            self.fire(Event::StageChanged, target, || Frame::between(target, other).about(change(made)));
        }
    }

    /// The `setStat` effect.
    pub(crate) fn set_stat(&mut self, target: UnitId, stat: Option<StatId>, value: &Expr, frame: &Frame<'g>) {
        let stats = &self.game.stats;
        let of_event = || stats.ids().find(|&stat| stats[stat].label.id == frame.detail.id(Variable::Stat));
        let Some(stat) = stat.or_else(of_event).filter(|_| self.state[target].is_active()) else { return };
        let from = self.state.before_modifiers(target, stat);
        let to = self.eval(value, &frame.with(Local::Value, from)).max(0.0);
        if to != from && to.is_finite() {
            self.state[target].stats[stat].stored = to;
            self.state[target].clear_caches();
            self.note(Note::StatStored { unit: target, stat, from, to });
        }
    }

    /// The `clearStages` effect.
    pub(crate) fn clear_stages(&mut self, target: UnitId) {
        if self.state[target].stats.iter().any(|stat| stat.stage != 0 || !stat.stored.is_nan()) {
            self.state[target].clear_stages();
            self.note(Note::StagesCleared { unit: target });
        }
    }

    pub(crate) fn copy_stages(&mut self, from: UnitId, to: UnitId) {
        if from == to {
            return;
        }
        for stat in self.game.stats.ids() {
            let stage = self.state[from].stats[stat].stage;
            self.state[to].stats[stat].set_stage(stage);
        }
        self.state[to].clear_caches();
        self.note(Note::StagesCopied { unit: to, from });
    }

    /// The `decayStages` effect, which no trigger or field can change.
    pub(crate) fn decay_stages(&mut self, target: UnitId) {
        let stages = &self.game.rules.stats.stages;
        for stat in self.game.stats.ids() {
            let shifts = self.state.passives(target).flat_map(|(passive, _)| &passive.natural_stages);
            let natural = shifts
                .filter(|(id, _)| *id == stat)
                .fold(0, |all: i32, &(_, shift)| all.saturating_add(shift));
            let value = &mut self.state[target].stats[stat];
            let change = natural.clamp(stages.min, stages.max).cmp(&value.stage) as i32;
            if !std::mem::take(&mut value.is_fresh) && change != 0 {
                value.set_stage(value.stage + change);
                self.state[target].clear_caches();
                self.note(Note::StageChanged { unit: target, stat, asked: change, change });
            }
        }
    }
}
