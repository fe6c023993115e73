//! The other ways in which a generator writes Pictuary's keys and words.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::names::letters;

use crate::dialect::pictuary::vocabulary::{Ailment, Condition, TriggerEvent};

/// Each key, and what means the same in an object that has no use for that other word.
const KEYS: &[(&str, &str)] = &[
    ("primaryType", "type types type1 element"),
    ("secondaryType", "type2"),
    ("baseStats", "stats"),
    ("specialAbility", "ability abilities specialabilities passive"),
    ("movepool", "moves moveset movelist attacks"),
    ("hp", "health hitpoints maxhp"),
    ("attack", "atk physicalattack"),
    ("defense", "def defence physicaldefense"),
    ("fieldAttack", "specialattack spattack spatk specialatk fieldatk"),
    ("fieldDefense", "specialdefense specialdefence spdefense spdef specialdef fielddef fielddefence"),
    ("speed", "spe spd"),
    ("type", "movetype effecttype element"),
    ("category", "damageclass"),
    ("power", "basepower damage basedamage"),
    ("accuracy", "acc"),
    ("pp", "maxpp uses"),
    ("flags", "flag tags"),
    ("effects", "effect blocks"),
    ("trigger", "event on"),
    ("event", "trigger on"),
    ("condition", "conditions trigger event when if timing"),
    ("target", "targets"),
    ("value", "amount damage multiplier priority values types statuses"),
    ("amount", "formula value pp"),
    ("multiplier", "value"),
    ("stats", "statchanges changes"),
    ("status", "statuses statuseffect effect"),
    ("effect", "fieldeffect field"),
    ("counterType", "category"),
    ("chance", "probability statuschance"),
    ("duration", "turns rounds"),
    ("hits", "hitcount numhits numberofhits"),
];

/// The same for words, in a list that lacks the other word.
const WORDS: &[(&str, &str)] = &[
    ("damage", "dealdamage attack"),
    ("modifyStats", "modifystat statchange changestats statmodifier statmodification buff debuff"),
    ("applyStatus", "status inflictstatus statuseffect"),
    ("heal", "healing restorehp recover"),
    ("removeStatus", "curestatus cure cleanse clearstatus"),
    ("mechanicOverride", "override"),
    ("fieldEffect", "field"),
    ("physical", "melee"),
    ("special", "field magic magical"),
    ("status", "support utility"),
    ("self", "user own itself owner caster player playerside"),
    ("opponent", "enemy foe target defender opponents enemies foes allopponents allenemies opponentside"),
    ("all", "everyone both field"),
    ("allies", "team party allallies"),
    ("playerSide", "self user player ally allies team userside ownside selfside allyside"),
    ("opponentSide", "opponent opponents enemy enemies foe enemyside foeside opponentsside"),
    ("field", "all both bothsides battlefield"),
    ("standard", "normal default basic"),
    ("fixed", "flat"),
    ("percentage", "percent percentmaxhp"),
    ("drain", "draining lifesteal leech absorb reduce"),
    ("restore", "recover"),
    ("increase", "increased raise boost up"),
    ("decrease", "decreased lower reduce drop down"),
    (
        "greatly_increase",
        "sharplyincrease greatincrease increasegreatly greatlyraise sharplyraise greatlyboost",
    ),
    (
        "greatly_decrease",
        "sharplydecrease greatdecrease decreasegreatly greatlylower sharplylower greatlyreduce",
    ),
    ("any", "all both"),
    ("last", "lastused lastmove"),
    ("always", "passive none constant"),
    ("onHit", "ifhit afterhit"),
    ("afterUse", "onuse aftermove afterattack"),
    ("onCritical", "oncrit ifcrit ifcriticalhit"),
    ("endOfTurn", "turnend onturnend onendofturn eachturn everyturn"),
    ("onSwitchIn", "switchin onentry onenter"),
    ("onSwitchOut", "switchout"),
    ("onDamageTaken", "ondamaged whenhit ontakedamage ondamagereceived onhittaken"),
    ("onDamageDealt", "ondealdamage"),
    ("onContactDamage", "oncontact"),
    ("onStatusInflicted", "onstatusapplied"),
    ("onKO", "onknockout"),
    ("ifLowHp", "lowhp whenlowhp iflowhealth whilelowhp"),
    ("ifHighHp", "highhp whenhighhp ifhighhealth"),
    ("onFullHP", "iffullhp atfullhp"),
    ("whenStatusAfflicted", "ifstatusafflicted ifstatused ifafflicted ifstatus"),
    ("vsPhysical", "ifphysical ifphysicalmove"),
    ("vsSpecial", "ifspecial ifspecialmove"),
    ("restOfBattle", "permanent permanently"),
    ("ifStatus:", "hasstatus: whilestatus:"),
    ("ifMoveType:", "vstype:"),
    ("criticalHits", "criticalhit crits"),
    ("damageReflection", "reflectdamage"),
    ("healingBlocked", "healblock healingblock"),
    ("invert", "inverted reverse reversed"),
    ("double", "doubled"),
    ("multiHit", "multihits multistrike"),
    ("charging", "charge twoturn"),
    ("contact", "makescontact"),
];

/// Its letters, and the colon that sets a name after a word.
pub fn squashed(text: &str) -> String {
    text.split(':').map(|part| letters(part).collect()).collect::<Vec<String>>().join(":")
}

fn is_listed(table: &[(&str, &str)], squashed: &str, usual: &str) -> bool {
    table.iter().any(|&(own, others)| own == usual && others.split(' ').any(|other| other == squashed))
}

pub fn is_spelling_of(written: &str, key: &str) -> bool {
    let written = squashed(written);
    written.eq_ignore_ascii_case(key) || is_listed(KEYS, &written, key)
}

/// The word of a list that a text means.
pub fn meant_word<'w>(written: &str, words: &[&'w str]) -> Option<&'w str> {
    let (written, words) = (squashed(written), || words.iter().copied());
    words()
        .find(|word| squashed(word) == written)
        .or_else(|| words().find(|word| is_listed(WORDS, &written, word)))
}

/// The same where a word may end in a colon, and have a name after it.
pub fn meant_phrase(written: &str, words: &[&str]) -> Option<String> {
    let lead = written.split_inclusive(':').next().unwrap_or_default();
    meant_word(lead, words).map(|word| format!("{word}{}", written[lead.len()..].trim()))
}

/// An event can stand for a condition, and `ifBurned` is `ifStatus:burn`.
pub fn meant_condition(written: &str) -> Option<String> {
    let of_status = || {
        let written = squashed(written);
        let name = ["if", "while", "when"].into_iter().find_map(|lead| written.strip_prefix(lead))?;
        let ailment = Ailment::ALL.iter().find(|ailment| ailment.spellings().contains(&name))?;
        Some(format!("{}{}", Condition::IfStatus.text(), ailment.text()))
    };
    meant_phrase(written, &[Condition::LIST.texts, TriggerEvent::LIST.texts].concat()).or_else(of_status)
}
