//! The books of a hexarena game, and the closed lists of their words.

use tiltyard_game::words;

use super::*;

words!(Book "book" any_case => shape: &'static Shape {
    Elements "elements" &Shape::Block(&elements::BLOCK), "Which element beats which.";
    Combat "combat" &Shape::Block(&combat::BLOCK), "The constants of damage and of hitting.";
    Progression "progression" &Shape::Block(&progression::BLOCK), "The limits on stats.";
    Modifiers "modifiers" &Shape::Block(&modifiers::BLOCK), "How far buffs and debuffs can go.";
    Patterns "patterns" &Shape::Block(&patterns::BLOCK), "The shapes that skills cover.";
    Statuses "statuses" &Shape::Block(&statuses::BLOCK), "The statuses.";
    Skills "skills" &Shape::Block(&skills::BLOCK), "The skills.";
    Passives "passives" &Shape::Block(&passives::BLOCK), "The traits.";
    Origins "origins" &Shape::Block(&origins::BLOCK), "The works that characters come from.";
    Species "species" &Shape::Block(&species::BLOCK), "The sorts of creature.";
    Archetypes "archetypes" &Shape::Block(&archetypes::BLOCK), "Presets for new characters.";
    Cast "cast" &Shape::Block(&cast::BLOCK), "The characters.";
    Bonuses "bonuses" &Shape::Block(&bonuses::BLOCK), "What a squad gains by sharing an element.";
    Roster "roster" &Shape::Block(&roster::BLOCK), "Two sides that meet.";
    Squads "squads" &Shape::Block(&squads::BLOCK), "Saved formations.";
    Builds "builds" &Shape::Block(&builds::BLOCK), "Loadouts of one character.";
});

impl Book {
    /// By its file's name, in any letter case.
    pub fn named(file: &str) -> Option<Self> {
        file.rsplit_once('.')
            .filter(|(_, extension)| extension.eq_ignore_ascii_case("json"))
            .and_then(|(stem, _)| Self::find(stem))
    }

    pub fn file(self) -> String {
        format!("{}.json", self.text())
    }

    pub fn block(self) -> &'static Block {
        static NONE: Block = Block { what: "a book", keys: &[] };
        if let Shape::Block(block) = self.shape() { block } else { &NONE }
    }

    /// The key of its list of entries.
    pub fn list(self) -> Option<&'static Key> {
        self.block().keys.iter().copied().find(|key| matches!(key.shape, Shape::List(Shape::Block(_))))
    }

    /// What an entry of that list is.
    pub fn entry(self) -> Option<&'static Block> {
        if let Shape::List(Shape::Block(block)) = self.list()?.shape { Some(block) } else { None }
    }

    /// Where ids of a kind are declared. Of teams, that is the squads.
    pub fn of(kind: Kind) -> Option<Self> {
        Self::ALL.iter().copied().find(|book| book.entry().and_then(Block::declares) == Some(kind))
    }

    /// An error in such a book stops only a team.
    pub fn holds_teams(self) -> bool {
        matches!(self, Self::Roster | Self::Squads | Self::Builds)
    }
}

/// The books' own words for kinds of id.
const NOUNS: [(Kind, &str); 11] = [
    (Kind::Species, "character"),
    (Kind::Move, "skill"),
    (Kind::Ability, "trait"),
    (Kind::Status, "status"),
    (Kind::Type, "element"),
    (Kind::Pattern, "pattern"),
    (Kind::Origin, "origin"),
    (Kind::Lineage, "species"),
    (Kind::Archetype, "archetype"),
    (Kind::Bonus, "bonus"),
    (Kind::Team, "squad"),
];

pub fn noun(kind: Kind) -> &'static str {
    NOUNS.iter().find(|(own, _)| *own == kind).map_or(kind.name(), |(_, noun)| noun)
}

words!(Element "element" exact_case {
    Neutral "neutral" "Anybody can carry a skill of it.",
    Water "water" "", Fire "fire" "", Grass "grass" "", Ground "ground" "", Ice "ice" "", Metal "metal" "", Wind "wind" "", Electric "electric" "", Light "light" "", Dark "dark" "",
});

words!(Stat "stat besides hp" exact_case {
    Attack "attack" "", Defense "defense" "", Speed "speed" "", Accuracy "accuracy" "", Dodge "dodge" "",
});

words!(Category "category of status" exact_case {
    Dot "dot" "Harmful. Each stack hurts as its holder's turn begins.",
    StatDebuff "stat_debuff" "Harmful. It lowers stats.",
    Control "control" "Harmful. The status `stun` costs its holder a turn.",
    Taunt "taunt" "Harmful. Enemies must aim at the holders of the status `taunting`.",
    HealCut "heal_cut" "Harmful. Each stack takes a share off healing.",
    Charge "charge" "Harmful. A counter that skills aimed at its holder spend.",
    Buff "buff" "It raises stats.",
    Shield "shield" "Each stack of the status `block` cancels a strike.",
    Regen "regen" "Each stack heals as its holder's turn begins.",
    Absorb "absorb" "Each stack is a barrier.",
    Reserve "reserve" "A counter that its holder's own skills spend.",
});

impl Category {
    pub fn is_harmful(self) -> bool {
        self as usize <= Self::Charge as usize
    }

    pub fn is_counter(self) -> bool {
        matches!(self, Self::Charge | Self::Reserve)
    }
}

words!(Aim "target of a skill" exact_case {
    Enemy "enemy" "An enemy within range.",
    Ally "ally" "Anybody on the caster's half, itself too.",
    Own "self" "The caster, with no roll to hit.",
    All "all" "Anybody. Splash and chains cross the middle.",
});

words!(Mode "mode" exact_case {
    Percent "percent" "`amount` is per mille of the stat.",
    Flat "flat" "`amount` is in points.",
});

words!(Source "source" exact_case {
    Current "current" "With buffs and debuffs.",
    Base "base" "Without them.",
});

words!(Medium "medium" exact_case {
    Anime "anime" "", Film "film" "", Series "series" "", Game "game" "", Comic "comic" "", Novel "novel" "",
});

words!(Side "side" exact_case {
    Ally "ally" "", Enemy "enemy" "",
});

words!(Axis "axis" exact_case {
    Element "element" "Units that share an element.",
    Column "column" "From a later revision; such a bonus is not simulated.",
});

words!(Scope "scope" exact_case {
    Sharers "sharers" "Those that share the element.",
    Squad "squad" "The whole squad.",
});
