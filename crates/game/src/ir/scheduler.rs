//! The ways to decide who acts when, each with its own settings.

use super::Expr;

/// The plain tag makes a match on it one load.
#[derive(Debug)]
#[repr(u8)]
pub enum Scheduler {
    SpeedOrder(SpeedOrder),
    Rounds(Rounds),
    ActionBar(ActionBar),
    ActionValue(ActionValue),
}

/// Everyone chooses, and then the actions run by priority and speed.
#[derive(Debug)]
pub struct SpeedOrder {
    /// Of two that are equally fast, the one for which this is higher goes first.
    pub tie_break: Option<Expr>,
}

/// Rounds of several actions, each of which is a turn in speed order.
#[derive(Debug)]
pub struct Rounds {
    pub order: SpeedOrder,
    pub actions: u32,
    /// Whether monsters switch, and the fainted are replaced, only between rounds.
    pub has_switch_phase: bool,
    /// Whether two allies that use one move on everyone, one after the other, spare each other.
    pub synchronizes: bool,
}

/// Each monster fills a bar, and acts when it is full.
#[derive(Debug)]
pub struct ActionBar {
    pub size: f64,
    /// Points for each unit of time.
    pub fill: Expr,
    /// How full it starts, in percent.
    pub start: Expr,
}

/// Each monster waits a whole time that goes by its speed.
#[derive(Debug)]
pub struct ActionValue {
    /// The wait at a speed of 1.
    pub scale: i32,
    /// Whether it is a draw once nobody can end the battle.
    pub has_stalemate: bool,
}

impl Scheduler {
    /// Whether everyone chooses at once, so that speed decides who is first and not how often each acts.
    #[inline]
    pub fn is_simultaneous(&self) -> bool {
        match self {
            Self::SpeedOrder(_) | Self::Rounds(_) => true,
            Self::ActionBar(_) | Self::ActionValue(_) => false,
        }
    }

    #[inline]
    pub fn rounds(&self) -> Option<&Rounds> {
        if let Self::Rounds(rounds) = self { Some(rounds) } else { None }
    }

    #[inline]
    pub fn action_bar(&self) -> Option<&ActionBar> {
        if let Self::ActionBar(bar) = self { Some(bar) } else { None }
    }

    #[inline]
    pub fn action_value(&self) -> Option<&ActionValue> {
        if let Self::ActionValue(values) = self { Some(values) } else { None }
    }
}
