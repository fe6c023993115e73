//! The places where a battle does a common thing in a quicker way, with the same result as the long way.

/// A battle asks its observer just before it takes one, so that a test can refuse them and compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShortCut {
    /// One ordinary hit on one target, where no trigger or field acts before the strike.
    PlainMove,
    /// Any other move of a game that is not tactical, in the code that is compiled without tactics.
    MoveWithoutTactics,
    /// Damage that meets no shield, knocks nobody out and sets off no trigger.
    PlainDamage,
    /// A fixed gain or loss of HP that is all of a monster's `turnEnd`.
    Upkeep,
    /// A turn in speed order of one against one, without lists or a sort.
    OneAgainstOne,
    /// A monster is offered the same moves as last time, without listing them again.
    RepeatedOffer,
    /// An event that everyone has is not fired for an `order` that no trigger in play has.
    IdleOrders,
}

impl ShortCut {
    pub const ALL: [Self; 7] = [
        Self::PlainMove,
        Self::MoveWithoutTactics,
        Self::PlainDamage,
        Self::Upkeep,
        Self::OneAgainstOne,
        Self::RepeatedOffer,
        Self::IdleOrders,
    ];
}
