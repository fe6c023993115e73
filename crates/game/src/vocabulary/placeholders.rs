//! The names that a message can hold in braces.

use super::{Holder, Site, Variable};
use crate::words;

words!(Placeholder "placeholder" exact_case {
    Owner "self" "The trigger's owner, or the holder of the status.",
    Other "other" "The event's other monster, or whoever applied the status.",
    User "user" "The move's user, or whoever applied the status or set the field.",
    Target "target" "The move's target, or the holder of the status.",
    Move "move" "The move's name.",
    Damage "damage" "The event's damage.",
    Amount "amount" "The HP regained.",
    Status "status" "The status's name.",
    Ability "ability" "The name of the owner's ability.",
    Item "item" "The name of the owner's item, or of the one consumed.",
    Field "field" "The field's name.",
    Side "side" "The name of a side field's side.",
    Stacks "stacks" "The stacks of the status or field.",
    Stat "stat" "The stat's name.",
});

impl Placeholder {
    /// Whether a trigger at `site` can fill it.
    pub fn is_filled_by_trigger(self, site: Site) -> bool {
        site.in_trigger
            && match self {
                Self::Owner | Self::User | Self::Ability | Self::Item => true,
                Self::Other | Self::Target => site.may_have_other(),
                Self::Move => site.holder == Holder::Move || site.event_is(|event| event.facts().has_move),
                Self::Damage => site.supplies(Variable::Damage),
                Self::Amount => site.supplies(Variable::Amount),
                Self::Status => site.holder == Holder::Status || site.supplies(Variable::Status),
                Self::Field => site.holder == Holder::Field || site.supplies(Variable::Field),
                Self::Side | Self::Stacks | Self::Stat => false,
            }
    }
}
