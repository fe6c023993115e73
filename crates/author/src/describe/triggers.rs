//! Triggers and effects in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, setting};
use tiltyard_game::vocabulary::effect::*;
use tiltyard_game::vocabulary::keys::{field, trigger};
use tiltyard_game::vocabulary::{
    Audience, EffectKind as Is, Event, FieldScope, FieldSide, Holder, Key, Kind, MovePick, OneMove, Selector,
    Shape, TransferMode, TypePick, WhichMoves, Wildcard, Word,
};

use super::{Describer, and, whole, word};

/// For an id that a broken entry lacks.
const UNNAMED: &str = "something unnamed";

pub fn when(event: Event) -> &'static str {
    match event {
        Event::BattleStart => "when the battle starts",
        Event::SwitchIn => "when it enters",
        Event::SwitchOut => "when it leaves",
        Event::TurnStart => "at the start of its turn",
        Event::TurnEnd => "at the end of its turn",
        Event::BeforeMove => "before it moves",
        Event::AfterMove => "after it moves",
        Event::Hit => "when it hits",
        Event::Missed => "when it misses",
        Event::ModifyDamageDealt => "when it is about to deal damage",
        Event::ModifyDamageTaken => "when it is about to take damage",
        Event::DealtDamage => "when it deals damage",
        Event::Damaged => "when it takes damage",
        Event::Healed => "when it is healed",
        Event::StatusApplied => "when it gets a status",
        Event::StatusRemoved => "when a status of its ends",
        Event::StatusInflicted => "when it gives a status",
        Event::Fainted => "when it faints",
        Event::KnockedOut => "when it knocks a monster out",
        Event::AllyFainted => "when an ally faints",
        Event::EnemyFainted => "when an enemy faints",
        Event::Revived => "when it is revived",
        Event::AllyRevived => "when an ally is revived",
        Event::EnemyRevived => "when an enemy is revived",
        Event::FieldSet => "when a field begins",
        Event::FieldRemoved => "when a field ends",
        Event::Targeted => "when a move is aimed at it",
        Event::Attacked => "when it has been attacked",
        Event::AllyDamaged => "when an ally takes damage",
        Event::EnemyDamaged => "when an enemy takes damage",
        Event::AllyUsedMove => "when an ally has moved",
        Event::EnemyUsedMove => "when an enemy has moved",
        Event::Depleted => "when it runs out of a resource",
        Event::RoundStart => "at the start of a round",
        Event::BeforeAct => "before it acts",
        Event::AfterAct => "after it acts",
        Event::RoundEnd => "at the end of a round",
        Event::AfterRound => "after a round",
        Event::MoveBegins => "as its move begins",
        Event::Charging => "while it charges",
        Event::TookCrit => "when it takes a critical hit",
        Event::BeforeStatus => "when it is about to get a status",
        Event::Drained => "for the HP that is drained from it",
        Event::ModifyPower => "for its power on a target",
        Event::ModifyDefense => "for the defence that it meets",
        Event::Contact => "when a hit lands or is parried",
        Event::Resolved => "when it is done with a target",
        Event::ModifyStatusChance => "for the chance of a status that it gives",
        Event::ModifyStatusChanceTaken => "for its chance to get a status",
        Event::ModifyStackAmount => "for what the stacks that it gives keep",
        Event::ModifyPriority => "for its move's priority",
        Event::ModifyHitChance => "for its chance to hit",
        Event::ModifyHitChanceTaken => "for the chance to hit it",
        Event::ModifyCritChance => "for its chance of a critical hit",
        Event::ModifyCritChanceTaken => "for the chance of a critical hit on it",
        Event::NoEffect => "when its target is immune",
        Event::StageChanged => "when a stage of its changes",
        Event::ModifyHealing => "for the healing that it gets",
        Event::ModifyStages => "for a change of its stages",
        Event::ModifyStatusEffects => "for the strength of a status on it",
        Event::ModifyFieldEffects => "for the strength of a field on it",
    }
}

pub fn whom(selector: Selector, holder: Holder) -> &'static str {
    match selector {
        Selector::Owner if holder == Holder::Move => "the user",
        Selector::Owner => "itself",
        Selector::Other if holder != Holder::Move => "the other monster",
        Selector::User => "the user",
        Selector::Target | Selector::Other => "the target",
        Selector::OtherTarget => "the target of that move",
        Selector::Allies => "its allies",
        Selector::Team => "its team",
        Selector::Enemies => "every enemy",
        Selector::All => "everyone",
        Selector::RandomEnemy => "a random enemy",
        Selector::RandomAlly => "a random ally",
        Selector::LowestHpAlly => "the weakest of its team",
        Selector::LowestHpEnemy => "the weakest enemy",
        Selector::HighestHpEnemy => "the healthiest enemy",
        Selector::Party => "its whole team",
        Selector::LowestHpTeammate => "its weakest teammate",
        Selector::FaintedAllies => "its fainted allies",
        Selector::RandomFaintedAlly => "a random fainted ally",
    }
}

impl Describer<'_> {
    /// As in "when it hits, 30% chance: gives the target Burn".
    pub fn trigger(&self, entry: &Value, holder: Holder) -> String {
        let given = |key: &Key| Some(&entry[key.name]).filter(|value| !value.is_null());
        let audience = match word(entry, &trigger::FOR).filter(|_| holder == Holder::Field) {
            Some(Audience::Opponents) => Some("for each monster on the other side".into()),
            Some(Audience::All) => Some("for every monster".into()),
            _ => None,
        };
        let parts = [
            audience,
            word(entry, &trigger::ON).map(|event| when(event).into()),
            given(&trigger::CONDITION).map(|test| format!("if {}", self.condition(test))),
            given(&trigger::CHANCE).map(|percent| format!("{}% chance", self.amount(percent))),
            match whole(entry, &trigger::LIMIT) {
                0 => None,
                1 => Some("once a battle".into()),
                limit => Some(format!("at most {limit} times a battle")),
            },
        ];
        format!(
            "{}: {}",
            parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            self.effects(&entry[trigger::EFFECTS.name], holder)
        )
    }

    fn effects(&self, list: &Value, holder: Holder) -> String {
        let all = and(items(list).iter().map(|effect| self.effect(effect, holder)));
        if all.is_empty() { "nothing".into() } else { all }
    }

    pub fn effect(&self, entry: &Value, holder: Holder) -> String {
        let Some(kind) = word(entry, &TYPE) else { return "something unknown".into() };
        let who = |key: &Key| selected(entry, key, holder);
        let (target, amount) = (who(&TARGET), |key: &Key| self.amount(&setting(entry, key)));
        let named = |kind, key: &Key| self.named(kind, entry, key).unwrap_or(UNNAMED);
        let suffix = |key: &Key, words: &dyn Fn(&Value) -> String| {
            Some(&entry[key.name]).filter(|value| !value.is_null()).map(words).unwrap_or_default()
        };
        let stacks_and_turns = || {
            let stacks = suffix(&STACKS, &|stacks| {
                if *stacks == 1 { String::new() } else { format!(" ×{}", self.amount(stacks)) }
            });
            stacks
                + &suffix(&DURATION, &|turns| format!(" for {}", self.turns(turns)))
                + &suffix(&COUNTER, &|counter| format!(" at counter {}", self.amount(counter)))
                + &suffix(&CHANCE, &|percent| format!(" ({}% chance)", self.amount(percent)))
        };
        let is_all = |key: &Key| {
            word::<Wildcard>(entry, key).is_some() || self.named(Kind::Group, entry, key).is_none()
        };
        let statuses = || match entry[KIND.name].as_str() {
            _ if !is_all(&WHICH_STATUS) => named(Kind::Status, &WHICH_STATUS).into(),
            Some(kind) => format!("{kind} statuses"),
            None => "statuses".to_string(),
        };
        let signed = |key: &Key, verbs| self.signed(entry, key, verbs);
        let stacks_taken = || match &entry[TAKEN.name] {
            Value::Null => "every stack".into(),
            most if *most == 1 => "a stack".into(),
            most => format!("{} stacks", self.amount(most)),
        };
        let which = || match word(entry, &WHICH_MOVES) {
            Some(WhichMoves::Last) => "the last move of ",
            Some(WhichMoves::Random) => "a random move of ",
            Some(WhichMoves::Strongest) => "the strongest move of ",
            _ => "",
        };
        let one_move = |key: &Key| {
            let which = match word(entry, key) {
                Some(OneMove::Current) | None => "this move".into(),
                Some(OneMove::Last) => format!("the last move of {target}"),
                Some(OneMove::Seen) => format!("the move that it last saw {target} use"),
                Some(OneMove::Random) => format!("a random move of {target}"),
                Some(OneMove::Ready) => format!("a random move that {target} can still use"),
                Some(OneMove::Any) => "a random move of the game".to_string(),
            };
            which
                + &entry[EXCEPT.name]
                    .as_str()
                    .map_or(String::new(), |flag| format!(" that lacks the flag {flag}"))
        };
        match kind {
            Is::SwitchOut => {
                let stages = (entry[PASSES_STAGES.name] == true).then(|| "its stages".to_string());
                let statuses =
                    entry[PASSES_FLAG.name].as_str().map(|flag| format!("its statuses with the flag {flag}"));
                let passed: Vec<_> = stages.into_iter().chain(statuses).collect();
                let passed = if passed.is_empty() {
                    String::new()
                } else {
                    format!(", passing on {}", passed.join(" and "))
                };
                format!("switches {target} out{passed}")
            }
            Is::CallMove => format!("uses {}", one_move(&PICK)),
            Is::CopyMove => format!("turns this move into {}", one_move(&PICK)),
            Is::SetStat => {
                let stat = Some(named(Kind::Stat, &WHICH_STAT)).filter(|stat| !stat.is_empty());
                format!(
                    "sets {} of {target} to {}",
                    stat.map_or("that stat".into(), |stat| format!("the {stat}")),
                    amount(&NEW_STAT)
                )
            }
            Is::Attack => format!(
                "strikes {target} with power {}{}",
                amount(&POWER),
                suffix(&MOVE_TYPE, &|_| format!(", as {}", named(Kind::Type, &MOVE_TYPE)))
            ),
            Is::ApplyStatus => {
                let kept = suffix(&KEEP_MOVE, &|_| format!(" on {}", one_move(&KEEP_MOVE)));
                let replaces = if entry[REPLACES.name] == true {
                    ", in place of any status that is in its way"
                } else {
                    ""
                };
                format!(
                    "gives {target} {}{kept}{}{replaces}",
                    named(Kind::Status, &STATUS),
                    stacks_and_turns()
                )
            }
            Is::RemoveStatus => {
                let flag = entry[WITH_FLAG.name]
                    .as_str()
                    .map_or(String::new(), |flag| format!(" with the flag {flag}"));
                format!("rids {target} of {}{flag}", statuses())
            }
            Is::TransferStatus => {
                let verb = if word(entry, &MODE) == Some(TransferMode::Copy) { "copies" } else { "moves" };
                let count = if setting(entry, &COUNT) == 0 || !is_all(&WHICH_STATUS) {
                    String::new()
                } else {
                    format!("up to {} ", amount(&COUNT))
                };
                format!("{verb} {count}{} from {target} to {}", statuses(), who(&TO))
            }
            Is::StatStage => {
                let ((verb, by), stat) = (signed(&STAGES, ["raises", "lowers"]), named(Kind::Stat, &STAT));
                let whose = if target == "itself" {
                    format!("its {stat}")
                } else {
                    format!("the {stat} of {target}")
                };
                format!("{verb} {whose} by {by} stage{}", if by == "1" { "" } else { "s" })
            }
            Is::Cooldown => {
                let (verb, by) = signed(&AMOUNT, ["lengthens", "shortens"]);
                format!("{verb} the cooldowns of {}{target} by {by}", which())
            }
            Is::ChangePp => {
                let (verb, by) = signed(&AMOUNT, ["raises", "lowers"]);
                format!("{verb} the PP of {}{target} by {by}", which())
            }
            Is::RemoveStacks => {
                let what = entry[FLAG.name]
                    .as_str()
                    .map_or(named(Kind::Status, &ONE_STATUS).into(), |flag| format!("{flag} statuses"));
                format!("takes {} of {what} from {target}", stacks_taken())
            }
            Is::Arc => format!(
                "takes {} of {} from {target}{}, and hurts by {}",
                stacks_taken(),
                named(Kind::Status, &STATUS),
                if entry[CHAINS.name] == true { " and each neighbour in a chain" } else { "" },
                amount(&AMOUNT)
            ),
            Is::ChangeType if word::<TypePick>(entry, &NEW_TYPE).is_some() => {
                format!("gives {target} the type of the move")
            }
            Is::ConsumeItem if target == "itself" => "uses up its item".into(),
            Is::Message => format!("says {}", entry[TEXT.name]),
            Is::SetField => {
                let is_global = word(
                    self.get(Kind::Field, entry[FIELD.name].as_str().unwrap_or_default()),
                    &field::SCOPE,
                ) == Some(FieldScope::Global);
                format!(
                    "sets {}{}{}",
                    named(Kind::Field, &FIELD),
                    if is_global { "" } else { side(entry, &SET_SIDE) },
                    stacks_and_turns()
                )
            }
            Is::RemoveField => match entry[GROUP.name].as_str() {
                Some(group) => format!("ends the fields of the group {group}"),
                None => format!(
                    "ends {}{}",
                    if is_all(&WHICH_FIELD) { "every field" } else { named(Kind::Field, &WHICH_FIELD) },
                    side(entry, &REMOVE_SIDE)
                ),
            },
            Is::UseMove => {
                let which = match word(entry, &MOVE) {
                    Some(MovePick::First) => "its first move",
                    Some(MovePick::Same) => "the same move",
                    None => named(Kind::Move, &MOVE),
                };
                let actor = if word(entry, &ACTOR) == Some(Selector::Owner) {
                    "uses".into()
                } else {
                    format!("has {} use", who(&ACTOR))
                };
                format!(
                    "{actor} {which}{}{}",
                    suffix(&MOVE_TARGET, &|_| format!(" on {}", who(&MOVE_TARGET))),
                    suffix(&STRENGTH, &|percent| format!(" at {}% power", self.amount(percent)))
                )
            }
            Is::Delay => {
                let when = match setting(entry, &TURNS) {
                    turns if turns == 1 => "at the end of this turn".into(),
                    turns if turns == 2 => "at the end of the next turn".into(),
                    turns => format!("after {}, counting this one", self.turns(&turns)),
                };
                format!("{when}, {}", self.effects(&entry[EFFECTS.name], holder))
            }
            _ => self.filled_template(kind, entry, holder).unwrap_or_else(|| kind.text().into()),
        }
    }

    /// An effect in the words of its row in the vocabulary. `None` if it has no template, or that names a wrong key.
    fn filled_template(&self, kind: Is, effect: &Value, holder: Holder) -> Option<String> {
        let (mut text, mut rest) = (String::new(), kind.facts().template?);
        while let Some((before, after)) = rest.split_once('{') {
            let (blank, after) = after.split_once('}')?;
            let (name, form) = blank.split_once(':').unwrap_or((blank, ""));
            let key = kind.keys().iter().find(|key| key.name == name)?;
            text += before;
            text += &match (&key.shape, form.split_once('/')) {
                (Shape::Formula { .. }, Some((up, down))) => self.signed(effect, key, [up, down]).0.into(),
                (Shape::Formula { .. }, None) if form == "size" => self.signed(effect, key, ["", ""]).1,
                (Shape::Formula { .. }, None) => self.amount(&setting(effect, key)),
                (&Shape::Reference(kind) | &Shape::WordOrReference(_, kind), _) => {
                    self.named(kind, effect, key).unwrap_or(UNNAMED).into()
                }
                (Shape::Word(list), _) if list.name == Selector::LIST.name => {
                    selected(effect, key, holder).into()
                }
                (Shape::Word(_) | Shape::Text, _) => setting(effect, key).as_str().unwrap_or_default().into(),
                _ => return None,
            };
            rest = after;
        }
        Some(text + rest)
    }

    /// The verb for the sign of a number, and its size. A formula has no known sign.
    fn signed(&self, effect: &Value, key: &Key, [up, down]: [&'static str; 2]) -> (&'static str, String) {
        let value = setting(effect, key);
        match value.as_f64() {
            Some(number) => (if number < 0.0 { down } else { up }, number.abs().to_string()),
            None => ("changes", self.amount(&value)),
        }
    }
}

/// Those whom a key of an effect picks.
fn selected(effect: &Value, key: &Key, holder: Holder) -> &'static str {
    let usual = if holder == Holder::Move { Selector::Target } else { Selector::Owner };
    whom(word(effect, key).unwrap_or(usual), holder)
}

fn side(entry: &Value, key: &Key) -> &'static str {
    match word(entry, key) {
        Some(FieldSide::Own) => " on its side",
        Some(FieldSide::Enemy) => " on the enemy's side",
        _ => " on both sides",
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_effect_has_a_template_that_can_be_filled_or_code_of_its_own() {
        let catalog = tiltyard_compile::catalog::Catalog::default();
        for kind in Is::ALL {
            let words = Describer(&catalog).effect(&json!({"type": kind.text()}), Holder::Move);
            assert_ne!(words, kind.text());
        }
    }
}
