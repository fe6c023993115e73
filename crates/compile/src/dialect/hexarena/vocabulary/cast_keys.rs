//! The keys of characters, what they are made from, and the teams that field them.

use super::*;

const A_LEVEL: Shape = whole(1, LEVEL_CAP);
const A_CURVE: Shape = Shape::Block(&curve::BLOCK);
const A_CHARACTER: Shape = Shape::Reference(Kind::Species);
const TRAIT_LIST: Shape = Shape::List(&Shape::Reference(Kind::Ability));
const ON_A_HALF: Shape = whole(0, 2);

keys!(origins "the book of origins" {
    ORIGINS "origins" list_of!(origin), Required, "The origins.";
});

keys!(origin "an origin" {
    ID "id" Shape::Id(Kind::Origin), Required, "Unique in the book.";
    TITLE "title" Shape::Text, Required, "The work's title.";
    MEDIUM "medium" Shape::Word(Medium::LIST), Required, "What sort of work it is.";
    YEAR "year" whole(0, 9999), Optional, "After 1850.";
    NOTE "note" Shape::Text, Optional, "For designers.";
});

keys!(species "the book of species" {
    SPECIES "species" list_of!(lineage), Optional, "The species.";
});

keys!(lineage "a species" {
    ID "id" Shape::Id(Kind::Lineage), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    NOTE "note" Shape::Text, Optional, "For designers.";
});

keys!(archetypes "the book of archetypes" {
    ARCHETYPES "archetypes" list_of!(archetype), Required, "The archetypes.";
});

keys!(archetype "an archetype" {
    ID "id" Shape::Id(Kind::Archetype), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    ROLE "role" Shape::Text, Optional, "How it wins.";
    COLUMN "column" ON_A_HALF, OrNumber(0.0), "Where it stands, counted from the front, unlike a slot.";
    STATS "stats" Shape::Block(&curves::BLOCK), Required, "What a new character starts from.";
    SKILLS "skills" SKILL_LIST, Required, "Likewise.";
    PASSIVES "passives" list_of!(learnt_trait), Optional, "Likewise.";
});

keys!(curves "a block of curves" {
    HP "hp" A_CURVE, Required, "Health.";
    ATTACK "attack" A_CURVE, Required, "What most skills scale off.";
    DEFENSE "defense" A_CURVE, Required, "Lessens damage.";
    SPEED "speed" A_CURVE, Required, "How often its turn comes.";
    ACCURACY "accuracy" A_CURVE, Required, "Raises its chances to hit.";
    DODGE "dodge" A_CURVE, Required, "Lowers those of others.";
});

keys!(curve "a curve" {
    BASE "base" SOME, Required, "At level 1.";
    MAX "max" SOME, Required, "At level 60; no less than `base`. The line between is straight.";
});

keys!(cast "the book of the cast" {
    CHARACTERS "characters" list_of!(character), Required, "The characters.";
});

keys!(character "a character" {
    ID "id" Shape::Id(Kind::Species), Required, "Unique in the book. It names the character as a team.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    BIO "bio" Shape::Text, Optional, "For players.";
    ORIGIN "origin" Shape::Reference(Kind::Origin), Required, "Where it comes from.";
    ARCHETYPE "archetype" Shape::Reference(Kind::Archetype), Required, "What it was made from.";
    SPECIES "species" Shape::List(&Shape::Reference(Kind::Lineage)), Optional, "What sorts of creature it is.";
    ELEMENT "element" ONE_OR_TWO_ELEMENTS, Required, "One, or two that are unrelated and not `neutral`.";
    IMAGE "image" Shape::Text, Optional, "An `.svg` or a `.png` under the books' folder.";
    HIDDEN "hidden" Shape::Bool, OrBool(false), "Whether it is left off the list when a squad is built.";
    STAGES "stages" list_of!(stage), Required, "Its forms, from the first. The line may fork.";
    SKILLS "skills" list_of!(learnt_skill), Required, "What it learns.";
    PASSIVES "passives" list_of!(learnt_trait), Optional, "The traits that it learns.";
});

keys!(stage "a stage" {
    NAME "name" Shape::Text, Required, "Unique in the line, and in printable ASCII.";
    MIN_LEVEL "min_level" A_LEVEL, Required, "The first level at which it can be fielded; 1 for the first stage.";
    AFTER "after" Shape::Text, Optional, "The earlier stage that it grows out of. All but the first say it, or none does.";
    IMAGE "image" Shape::Text, Optional, "By default the character's.";
    STATS "stats" Shape::Block(&curves::BLOCK), Required, "They run from level 1, whatever `min_level` is.";
});

keys!(learnt_skill "a learnt skill" {
    ID "id" Shape::Reference(Kind::Move), Required, "The skill.";
    AT_LEVEL "at_level" whole(0, LEVEL_CAP), OrNumber(1.0), "The first level that has it.";
    STAGES "stages" Shape::List(&Shape::Text), Optional, "The stages that have it; by default all.";
});

keys!(learnt_trait "a learnt trait" {
    ID "id" Shape::Reference(Kind::Ability), Required, "The trait.";
    AT_LEVEL "at_level" whole(0, LEVEL_CAP), OrNumber(1.0), "The first level that has it.";
    STAGES "stages" Shape::List(&Shape::Text), Optional, "The stages that have it; by default all.";
});

keys!(roster "the roster" {
    UNITS "units" list_of!(unit), Optional, "They make the teams `ally` and `enemy`.";
});

keys!(unit "a unit of the roster" {
    ID "id" Shape::Text, Required, "Unique in the roster.";
    SIDE "side" Shape::Word(Side::LIST), Required, "Its team.";
    SLOT "slot" Shape::List(&ON_A_HALF), Required, "Its column and its row. Column 2 is the front.";
    CHARACTER "character" A_CHARACTER, Optional, "Who it is. Without one it needs `name`, `element` and `stats`.";
    LEVEL "level" A_LEVEL, Optional, "Needed with a character.";
    STAGE "stage" Shape::Text, Optional, "By default the furthest that it has reached; needed past a fork.";
    NAME "name" Shape::Text, Optional, "Of a unit that is no character.";
    ELEMENT "element" ONE_OR_TWO_ELEMENTS, Optional, "Likewise.";
    STATS "stats" Shape::Block(&stats::BLOCK), Optional, "Likewise.";
    SKILLS "skills" SKILL_LIST, Required, "From 1 to 4 that it has learnt.";
    PASSIVES "passives" TRAIT_LIST, Optional, "At most one that it has learnt.";
});

keys!(squads "the book of squads" {
    SQUADS "squads" list_of!(squad), Optional, "Each is a team.";
});

keys!(squad "a squad" {
    ID "id" Shape::Id(Kind::Team), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players.";
    UNITS "units" list_of!(squad_unit), Required, "From 1 to 5.";
});

keys!(squad_unit "a unit of a squad" {
    ID "id" Shape::Text, Required, "Unique in the squad.";
    CHARACTER "character" A_CHARACTER, Required, "Who it is.";
    LEVEL "level" A_LEVEL, Required, "Its level.";
    STAGE "stage" Shape::Text, Optional, "By default the furthest that it has reached; needed past a fork.";
    SLOT "slot" Shape::Block(&slot::BLOCK), Required, "Where it stands.";
    SKILLS "skills" SKILL_LIST, Required, "From 1 to 4 that it has learnt.";
    PASSIVES "passives" TRAIT_LIST, Optional, "At most one that it has learnt.";
});

keys!(slot "a slot" {
    COL "col" ON_A_HALF, OrNumber(0.0), "2 is the front.";
    ROW "row" ON_A_HALF, OrNumber(0.0), "0 is the top.";
});

keys!(builds "the book of builds" {
    BUILDS "builds" list_of!(build), Optional, "Each is a team of one, at level 60.";
});

keys!(build "a build" {
    ID "id" Shape::Id(Kind::Team), Required, "Unique in the book.";
    NAME "name" Shape::Text, Optional, "Shown to players; no digits.";
    INTENT "intent" Shape::Text, Optional, "What it is for; no digits.";
    CHARACTER "character" A_CHARACTER, Required, "Who it is for.";
    STAGE "stage" Shape::Text, Optional, "Needed if the line forks.";
    SKILLS "skills" SKILL_LIST, Required, "From 1 to 4 that it has learnt.";
    PASSIVES "passives" TRAIT_LIST, Optional, "At most one that it has learnt.";
});
