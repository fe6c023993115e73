//! The closed lists of words that keys take.

use super::{Role, Word};
use crate::words;

words!(TurnSystem "turn system" any_case {
    SpeedOrder "speed_order" "Rounds: everyone chooses, then actions run by priority and speed.",
    ActionBar "action_bar" "Each monster fills a bar, and acts when it is full.",
    ActionValue "action_value" "Each monster waits a whole time that goes by its speed. Its statuses tick and count down as its turn begins.",
});

words!(MoveTarget "move target" any_case {
    Enemy "enemy" "One chosen enemy.",
    AllEnemies "allEnemies" "Every active enemy.",
    RandomEnemy "randomEnemy" "One enemy, at random.",
    RandomEnemies "randomEnemies" "A random enemy for each hit; `hits` is the total.",
    LowestHpEnemy "lowestHpEnemy" "The enemy with the smallest share of its HP.",
    User "self" "The user.",
    Ally "ally" "One chosen ally.",
    AllyOrSelf "allyOrSelf" "The user or one ally, chosen.",
    AllAllies "allAllies" "Every active ally, without the user.",
    Team "team" "The user and its active allies.",
    LowestHpAlly "lowestHpAlly" "Whichever of the user and its allies has the smallest share of its HP.",
    FaintedAlly "faintedAlly" "One chosen teammate that has fainted and can be revived.",
    All "all" "Every active monster but the user.",
    Any "any" "One chosen enemy or ally.",
    AnyOrSelf "anyOrSelf" "Any one monster on the field, chosen. Its splash and its chains cross the middle of a board.",
});

impl MoveTarget {
    pub fn may_be_enemy(self) -> bool {
        use MoveTarget::*;
        !matches!(self, User | Ally | AllyOrSelf | AllAllies | Team | LowestHpAlly | FaintedAlly)
    }

    /// Whether it can be aimed so as to reach only its user's side.
    pub fn can_help(self) -> bool {
        !self.may_be_enemy() || matches!(self, Self::Any | Self::AnyOrSelf)
    }

    /// Whether the side that uses the move also picks its target.
    #[inline]
    pub fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::Enemy | Self::Ally | Self::AllyOrSelf | Self::FaintedAlly | Self::Any | Self::AnyOrSelf
        )
    }
}

words!(Selector "effect target" any_case {
    Owner "self" "The trigger's owner.",
    Other "other" "The event's other monster.",
    User "user" "The move's user, or else the owner.",
    Target "target" "The move's target, or else the other monster.",
    OtherTarget "otherTarget" "The move's target, if the other monster is its user.",
    Allies "allies" "The owner's active allies.",
    Team "team" "Every active monster on the owner's side.",
    Enemies "enemies" "Every active enemy.",
    All "all" "Every active monster, the owner too.",
    RandomEnemy "randomEnemy" "One active enemy, at random.",
    RandomAlly "randomAlly" "One active ally, at random.",
    LowestHpAlly "lowestHpAlly" "The monster on the owner's side with the smallest share of its HP.",
    LowestHpEnemy "lowestHpEnemy" "The enemy with the smallest share of its HP.",
    HighestHpEnemy "highestHpEnemy" "The enemy with the largest share of its HP.",
    FaintedAllies "faintedAllies" "Every fainted teammate that can be revived.",
    RandomFaintedAlly "randomFaintedAlly" "One of those, at random.",
    Party "party" "Every living member of the owner's team, on the bench too.",
    LowestHpTeammate "lowestHpTeammate" "Of those, without the owner, the one with the smallest share of its HP.",
});

impl Selector {
    pub fn is_group(self) -> bool {
        matches!(
            self,
            Self::Allies | Self::Team | Self::Enemies | Self::All | Self::FaintedAllies | Self::Party
        )
    }

    /// The role that it names, if formulas have it too.
    pub fn role(self) -> Option<Role> {
        Role::find(self.text())
    }

    pub fn picks_only_fainted(self) -> bool {
        matches!(self, Self::FaintedAllies | Self::RandomFaintedAlly)
    }

    /// Whether it names one of the event's roles, whose holder may be alive or fainted.
    pub fn is_role(self) -> bool {
        matches!(self, Self::Owner | Self::Other | Self::User | Self::Target | Self::OtherTarget)
    }
}

words!(HitAccuracy "accuracy mode" any_case {
    Once "once" "One roll for each target.",
    Each "each" "One roll for each hit; the first miss ends the hits on that target.",
});

words!(StatusKind "status kind" any_case {
    Major "major" "A monster holds one at a time, and keeps it on the bench.",
    Volatile "volatile" "Lost on switching out.",
    Buff "buff" "Helpful; lost on switching out.",
    Debuff "debuff" "Harmful; lost on switching out.",
    Attachment "attachment" "Equipment that a team gives a monster besides its item. It holds one at a time, and nothing removes or disables it.",
});

words!(Stacking "stacking rule" any_case {
    Ignore "ignore" "Applying it again fails.",
    Refresh "refresh" "Applying it again restarts its duration.",
    Stack "stack" "Applying it again adds stacks, up to `maxStacks`, and restarts its duration.",
});

words!(FieldScope "field scope" any_case {
    Global "global" "Covers both sides.",
    Side "side" "Covers the side it is set on.",
});

words!(Audience "audience" any_case {
    Covered "covered" "Monsters that the field covers.",
    Opponents "opponents" "Monsters on the other side; for side fields only.",
    All "all" "Every monster on the field.",
});

words!(StartSide "starting side" any_case {
    Both "both" "Both sides.",
    First "side1" "The first side.",
    Second "side2" "The second side.",
});

words!(FieldSide "side" any_case {
    Own "self" "The owner's side.",
    Enemy "enemy" "The other side.",
    Both "both" "Both sides, the owner's first.",
});

words!(TransferMode "transfer mode" any_case {
    Steal "steal" "The source loses what was received.",
    Copy "copy" "The source keeps it.",
});

words!(Wildcard "wildcard" any_case {
    All "all" "Every one.",
});

words!(MovePick "move pick" exact_case {
    First "first" "The actor's first move.",
    Same "same" "The event's move if the actor knows it, or else its first.",
});

words!(OneMove "pick of one move" exact_case {
    Current "current" "The event's move.",
    Last "last" "The one that the target last used since it entered.",
    Seen "seen" "The same, unless an enemy of the target has entered since.",
    Random "random" "One of the target's moves, at random.",
    Ready "ready" "One of the target's moves that has PP and no cooldown left, at random.",
    Any "any" "Any move of the game, at random.",
});

words!(WhichMoves "pick of moves" any_case {
    All "all" "Every move that the target knows.",
    Last "last" "The one that it used last since it entered, if any.",
    Random "random" "One at random, of those that the effect can change.",
    Strongest "strongest" "The one with the most power against the owner, of those that the effect can change.",
});

words!(TypePick "type pick" exact_case {
    OfMove "move" "The type of the event's move.",
});

words!(Loudness "severity" any_case {
    Error "error" "Fails the check.",
    Warning "warning" "Fails the check under `--deny-warnings`.",
    Note "note" "Never fails the check.",
    Off "off" "Is not reported.",
});

words!(Odds "outcome" any_case {
    Always "always" "It happens, unless its chance is 0.",
    Never "never" "It does not, unless it is certain.",
    Random "random" "The seed decides.",
});

words!(RollPick "roll" any_case {
    Lowest "lowest" "The lower bound.",
    Middle "middle" "Halfway; of two whole numbers, the higher.",
    Highest "highest" "The upper bound.",
    Random "random" "The seed decides.",
});

words!(Pick "pick" any_case {
    First "first" "The first, counting team A before team B.",
    Last "last" "The last.",
    Random "random" "The seed decides.",
});

words!(HitTypePick "hit type pick" exact_case {
    None "none" "A normal hit, unless a hit type is certain.",
    Random "random" "The seed decides.",
});

words!(GivenSide "team's side" any_case {
    Both "both" "Both sides.",
    A "A" "Team A's.",
    B "B" "Team B's.",
});

words!(AnyTeam "drawn team" exact_case {
    Random "random" "A legal team, drawn anew for each pair of battles.",
});

words!(Entrants "sort of entrant" any_case {
    Monster "monster" "Each species, in duels with random loadouts against the others.",
    Team "team" "Each saved team, against the others.",
});

words!(Color "colour" any_case {
    Black "black" "",
    Red "red" "",
    Green "green" "",
    Yellow "yellow" "",
    Blue "blue" "",
    Magenta "magenta" "",
    Cyan "cyan" "",
    White "white" "",
    Gray "gray" "",
    Grey "grey" "",
    BrightBlack "brightBlack" "",
    BrightRed "brightRed" "",
    BrightGreen "brightGreen" "",
    BrightYellow "brightYellow" "",
    BrightBlue "brightBlue" "",
    BrightMagenta "brightMagenta" "",
    BrightCyan "brightCyan" "",
    BrightWhite "brightWhite" "",
});

words!(AtZero "outcome of running out" any_case {
    Nothing "nothing" "Only the event `depleted`.",
    Faint "faint" "The monster faints too: at once, or at the end of the move that cost it the last.",
});

words!(Combine "way to combine" any_case {
    Sum "sum" "Added up; 0 if there are none.",
    Product "product" "Multiplied together; 1 if there are none.",
});

words!(Contributors "source of a term" any_case {
    Own "self" "The monster's own ability, item and statuses, and the fields over it.",
    Allies "allies" "Those of each of its active allies, as that ally's `self`.",
});

words!(DurationUnit "unit of duration" any_case {
    Turns "turns" "Turns; in a round of several actions, each action is one.",
    Rounds "rounds" "Rounds of actions, counting the current one.",
});

words!(Parts "number of parts" any_case {
    One "one" "One move.",
    Same "same" "One move, twice.",
    Different "different" "Two different moves.",
});

words!(Inheritance "inherited key" exact_case {
    Target "target" "The widest of their targets, with its `maxTargets`.",
    Flags "flags" "All their flags, besides its own.",
    Triggers "triggers" "All their triggers, before its own. Two that differ only in chances and stages become one, with those added up.",
});

words!(Strike "sequence of a strike" any_case {
    Hits "hits" "Accuracy, and then each hit is worked out afresh.",
    Volley "volley" "Power, stats and the chance to hit are fixed for a target. Each hit is rolled, against allies too, and meets parries and barriers.",
});

words!(Direction "step" exact_case {
    LowerRight "lower_right" "Towards the second side, and down.",
    UpperRight "upper_right" "Towards the second side, and up.",
    Up "up" "Towards row 0.",
    UpperLeft "upper_left" "Towards the first side, and up.",
    LowerLeft "lower_left" "Towards the first side, and down.",
    Down "down" "Away from row 0.",
});

words!(StackUse "use of a stack" any_case {
    Damage "damage" "It hurts its holder as each turn of its begins, under `action_value`.",
    Healing "healing" "It heals likewise, before any damage.",
    Barrier "barrier" "It takes that much of the hits of volleys, oldest first, and then goes.",
});

impl Direction {
    /// In columns across, and half cells down.
    pub fn offset(self) -> [i32; 2] {
        [[1, 1], [1, -1], [0, -2], [-1, -1], [-1, 1], [0, 2]][self as usize]
    }
}
