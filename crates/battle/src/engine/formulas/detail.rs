//! The variables that belong to one kind of event or formula. A frame has room for one kind at a time, so it does
//! not grow with the vocabulary.

use tiltyard_game::ir::{Status, Sym};
use tiltyard_game::vocabulary::Variable;
use tiltyard_syntax::formula::truth;

#[derive(Clone, Copy, Debug)]
pub enum Detail {
    None,
    /// An earlier trigger has cancelled the move.
    Cancelled,
    Damaged {
        hp_before: i32,
    },
    Healed {
        amount: i32,
    },
    /// What a move has done to one target.
    Strike {
        is_aim: bool,
        landed: bool,
        parried: bool,
    },
    /// A decoy has taken the hit.
    Decoy {
        is_broken: bool,
    },
    Status {
        id: Sym,
        kind: Sym,
    },
    Field(Sym),
    Resource(Sym),
    StageChange {
        stat: Sym,
        stages: i32,
    },
    /// For the stage multiplier.
    Stage(i32),
    /// For the formulas of an action bar.
    Speed(f64),
    /// For a stat formula.
    RawStat {
        base: f64,
        peak: f64,
        level: i32,
        points: i32,
    },
    /// For a bonus formula.
    Bonus {
        base: f64,
        flat: f64,
        share: f64,
    },
}

impl Detail {
    #[inline]
    pub(crate) fn of_status(status: &Status) -> Self {
        Self::Status { id: status.passive.label.id, kind: status.kind_text }
    }

    /// For a strike that has yet to land.
    #[inline]
    pub fn aimed(is_aim: bool) -> Self {
        Self::Strike { is_aim, landed: false, parried: false }
    }

    /// 0 if it has no such number.
    #[inline(always)]
    pub(crate) fn number(&self, variable: Variable) -> f64 {
        match (*self, variable) {
            (Self::Bonus { base, .. } | Self::RawStat { base, .. }, Variable::Base) => base,
            (Self::Bonus { flat, .. }, Variable::Flat) => flat,
            (Self::Bonus { share, .. }, Variable::Share) => share,
            (Self::RawStat { peak, .. }, Variable::Peak) => peak,
            (Self::RawStat { level, .. }, Variable::Level) => level.into(),
            (Self::RawStat { points, .. }, Variable::Points) => points.into(),
            (Self::Strike { is_aim, .. }, Variable::IsAim) => truth(is_aim),
            (Self::Strike { landed, .. }, Variable::Landed) => truth(landed),
            (Self::Strike { parried, .. }, Variable::Parried) => truth(parried),
            (Self::Cancelled, Variable::Cancelled) | (Self::Decoy { .. }, Variable::HitDecoy) => 1.0,
            (Self::Decoy { is_broken }, Variable::BrokeDecoy) => truth(is_broken),
            (Self::Damaged { hp_before }, Variable::HpBefore) => hp_before.into(),
            (Self::Healed { amount }, Variable::Amount) => amount.into(),
            (Self::StageChange { stages, .. }, Variable::Stages) => stages.into(),
            (Self::Stage(stage), Variable::Stage) => stage.into(),
            (Self::Speed(speed), Variable::Speed) => speed,
            _ => 0.0,
        }
    }

    /// Empty if it has no such id.
    #[inline]
    pub(crate) fn id(&self, variable: Variable) -> Sym {
        match (self, variable) {
            (&Self::Status { id, .. }, Variable::Status)
            | (&Self::Status { kind: id, .. }, Variable::StatusKind)
            | (&Self::Field(id), Variable::Field)
            | (&Self::Resource(id), Variable::Resource)
            | (&Self::StageChange { stat: id, .. }, Variable::Stat) => id,
            _ => Sym::EMPTY,
        }
    }
}
