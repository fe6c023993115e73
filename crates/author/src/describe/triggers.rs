//! Triggers and effects in words.

use serde_json::Value;
use tiltyard_compile::catalog::{items, setting};
use tiltyard_game::vocabulary::effect::*;
use tiltyard_game::vocabulary::keys::{field, trigger};
use tiltyard_game::vocabulary::{
    Audience, EffectKind as Is, Event, FieldScope, FieldSide, Holder, Key, Kind, MovePick, OneMove, Selector,
    Shape, TransferMode, TypePick, WhichMoves, Wildcard, Word,
};
use tiltyard_words::{Language, say};

use super::{Describer, whole, word};

pub fn when(language: Language, event: Event) -> &'static str {
    match event {
        Event::BattleStart => language.text("entry-when-the-battle-starts"),
        Event::SwitchIn => language.text("entry-when-it-enters"),
        Event::SwitchOut => language.text("entry-when-it-leaves"),
        Event::TurnStart => language.text("entry-at-the-start-of-its"),
        Event::TurnEnd => language.text("entry-at-the-end-of-its"),
        Event::BeforeMove => language.text("entry-before-it-moves"),
        Event::AfterMove => language.text("entry-after-it-moves"),
        Event::Hit => language.text("entry-when-it-hits"),
        Event::Missed => language.text("entry-when-it-misses"),
        Event::ModifyDamageDealt => language.text("entry-when-it-is-about-to"),
        Event::ModifyDamageTaken => language.text("entry-when-it-is-about-to-take-damage"),
        Event::DealtDamage => language.text("entry-when-it-deals-damage"),
        Event::Damaged => language.text("entry-when-it-takes-damage"),
        Event::Healed => language.text("entry-when-it-is-healed"),
        Event::StatusApplied => language.text("entry-when-it-gets-a-status"),
        Event::StatusRemoved => language.text("entry-when-a-status-of-its"),
        Event::StatusInflicted => language.text("entry-when-it-gives-a-status"),
        Event::Fainted => language.text("entry-when-it-faints"),
        Event::KnockedOut => language.text("entry-when-it-knocks-a-monster"),
        Event::AllyFainted => language.text("entry-when-an-ally-faints"),
        Event::EnemyFainted => language.text("entry-when-an-enemy-faints"),
        Event::Revived => language.text("entry-when-it-is-revived"),
        Event::AllyRevived => language.text("entry-when-an-ally-is-revived"),
        Event::EnemyRevived => language.text("entry-when-an-enemy-is-revived"),
        Event::FieldSet => language.text("entry-when-a-field-begins"),
        Event::FieldRemoved => language.text("entry-when-a-field-ends"),
        Event::Targeted => language.text("entry-when-a-move-is-aimed"),
        Event::Attacked => language.text("entry-when-it-has-been-attacked"),
        Event::AllyDamaged => language.text("entry-when-an-ally-takes-damage"),
        Event::EnemyDamaged => language.text("entry-when-an-enemy-takes-damage"),
        Event::AllyUsedMove => language.text("entry-when-an-ally-has-moved"),
        Event::EnemyUsedMove => language.text("entry-when-an-enemy-has-moved"),
        Event::Depleted => language.text("entry-when-it-runs-out-of"),
        Event::RoundStart => language.text("entry-at-the-start-of-a"),
        Event::BeforeAct => language.text("entry-before-it-acts"),
        Event::AfterAct => language.text("entry-after-it-acts"),
        Event::RoundEnd => language.text("entry-at-the-end-of-a"),
        Event::AfterRound => language.text("entry-after-a-round"),
        Event::MoveBegins => language.text("entry-as-its-move-begins"),
        Event::Charging => language.text("entry-while-it-charges"),
        Event::TookCrit => language.text("entry-when-it-takes-a-critical"),
        Event::BeforeStatus => language.text("entry-when-it-is-about-to-get-a"),
        Event::Drained => language.text("entry-for-the-hp-that-is"),
        Event::ModifyPower => language.text("entry-for-its-power-on-a"),
        Event::ModifyDefense => language.text("entry-for-the-defence-that-it"),
        Event::Contact => language.text("entry-when-a-hit-lands-or"),
        Event::Resolved => language.text("entry-when-it-is-done-with"),
        Event::ModifyStatusChance => language.text("entry-for-the-chance-of-a"),
        Event::ModifyStatusChanceTaken => language.text("entry-for-its-chance-to-get"),
        Event::ModifyStackAmount => language.text("entry-for-what-the-stacks-that"),
        Event::ModifyPriority => language.text("entry-for-its-move-priority"),
        Event::ModifyHitChance => language.text("entry-for-its-chance-to-hit"),
        Event::ModifyHitChanceTaken => language.text("entry-for-the-chance-to-hit"),
        Event::ModifyCritChance => language.text("entry-for-its-chance-of-a"),
        Event::ModifyCritChanceTaken => language.text("entry-for-the-chance-of-a-critical-hit"),
        Event::NoEffect => language.text("entry-when-its-target-is-immune"),
        Event::StageChanged => language.text("entry-when-a-stage-of-its"),
        Event::ModifyHealing => language.text("entry-for-the-healing-that-it"),
        Event::ModifyStages => language.text("entry-for-a-change-of-its"),
        Event::ModifyStatusEffects => language.text("entry-for-the-strength-of-a"),
        Event::ModifyFieldEffects => language.text("entry-for-the-strength-of-a-field-on"),
    }
}

pub fn whom(language: Language, selector: Selector, holder: Holder) -> &'static str {
    match selector {
        Selector::Owner if holder == Holder::Move => language.text("entry-the-user"),
        Selector::Owner => language.text("entry-itself"),
        Selector::Other if holder != Holder::Move => language.text("entry-the-other-monster"),
        Selector::User => language.text("entry-the-user"),
        Selector::Target | Selector::Other => language.text("entry-the-target"),
        Selector::OtherTarget => language.text("entry-the-target-of-that-move"),
        Selector::Allies => language.text("entry-its-allies-2"),
        Selector::Team => language.text("entry-its-team"),
        Selector::Enemies => language.text("entry-every-enemy"),
        Selector::All => language.text("entry-everyone"),
        Selector::RandomEnemy => language.text("entry-a-random-enemy"),
        Selector::RandomAlly => language.text("entry-a-random-ally"),
        Selector::LowestHpAlly => language.text("entry-the-weakest-of-its-team"),
        Selector::LowestHpEnemy => language.text("entry-the-weakest-enemy"),
        Selector::HighestHpEnemy => language.text("entry-the-healthiest-enemy"),
        Selector::Party => language.text("entry-its-whole-team"),
        Selector::LowestHpTeammate => language.text("entry-its-weakest-teammate"),
        Selector::FaintedAllies => language.text("entry-its-fainted-allies"),
        Selector::RandomFaintedAlly => language.text("entry-a-random-fainted-ally"),
    }
}

impl Describer<'_> {
    /// As in "when it hits, 30% chance: gives the target Burn".
    pub fn trigger(&self, entry: &Value, holder: Holder) -> String {
        let given = |key: &Key| Some(&entry[key.name]).filter(|value| !value.is_null());
        let audience = match word(entry, &trigger::FOR).filter(|_| holder == Holder::Field) {
            Some(Audience::Opponents) => Some(self.language.text("entry-for-each-monster-on-the").into()),
            Some(Audience::All) => Some(self.language.text("entry-for-every-monster").into()),
            _ => None,
        };
        let parts = [
            audience,
            word(entry, &trigger::ON).map(|event| when(self.language, event).into()),
            given(&trigger::CONDITION)
                .map(|test| say!(self.language, "entry-if-2", condition = self.condition(test))),
            given(&trigger::CHANCE)
                .map(|percent| say!(self.language, "entry-chance", percent = self.amount(percent))),
            match whole(entry, &trigger::LIMIT) {
                0 => None,
                1 => Some(self.language.text("entry-once-a-battle").into()),
                limit => Some(say!(self.language, "entry-at-most-times-a-battle", limit)),
            },
        ];
        format!(
            "{}: {}",
            parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            self.effects(&entry[trigger::EFFECTS.name], holder)
        )
    }

    fn effects(&self, list: &Value, holder: Holder) -> String {
        let all = self.language.and(items(list).iter().map(|effect| self.effect(effect, holder)));
        if all.is_empty() { self.language.text("entry-nothing").into() } else { all }
    }

    pub fn effect(&self, entry: &Value, holder: Holder) -> String {
        let Some(kind) = word(entry, &TYPE) else {
            return self.language.text("entry-something-unknown").into();
        };
        let who = |key: &Key| selected(self.language, entry, key, holder);
        let (target, amount) = (who(&TARGET), |key: &Key| self.amount(&setting(entry, key)));
        let named = |kind, key: &Key| {
            self.named(kind, entry, key).unwrap_or(self.language.text("entry-something-unnamed"))
        };
        let suffix = |key: &Key, words: &dyn Fn(&Value) -> String| {
            Some(&entry[key.name]).filter(|value| !value.is_null()).map(words).unwrap_or_default()
        };
        let stacks_and_turns = || {
            let stacks = suffix(&STACKS, &|stacks| {
                if *stacks == 1 { String::new() } else { format!(" ×{}", self.amount(stacks)) }
            });
            stacks
                + &suffix(&DURATION, &|turns| say!(self.language, "entry-for-2", turns = self.turns(turns)))
                + &suffix(&COUNTER, &|counter| {
                    say!(self.language, "entry-at-counter", counter = self.amount(counter))
                })
                + &suffix(&CHANCE, &|percent| {
                    say!(self.language, "entry-chance-percent", percent = self.amount(percent))
                })
        };
        let is_all = |key: &Key| {
            word::<Wildcard>(entry, key).is_some() || self.named(Kind::Group, entry, key).is_none()
        };
        let statuses = || match entry[KIND.name].as_str() {
            _ if !is_all(&WHICH_STATUS) => named(Kind::Status, &WHICH_STATUS).into(),
            Some(kind) => {
                say!(self.language, "entry-statuses", kind = self.language.term("status-kind", kind))
            }
            None => self.language.text("entry-statuses-2").to_string(),
        };
        let signed = |key: &Key, verbs| self.signed(entry, key, verbs);
        let stacks_taken = || match &entry[TAKEN.name] {
            Value::Null => self.language.text("entry-every-stack").into(),
            most if *most == 1 => self.language.text("entry-a-stack").into(),
            most => say!(self.language, "entry-stacks", count = self.amount(most)),
        };
        let which = || match word(entry, &WHICH_MOVES) {
            Some(WhichMoves::Last) => self.language.text("entry-the-last-move-of"),
            Some(WhichMoves::Random) => self.language.text("entry-a-random-move-of"),
            Some(WhichMoves::Strongest) => self.language.text("entry-the-strongest-move-of"),
            _ => "",
        };
        let one_move = |key: &Key| {
            let which = match word(entry, key) {
                Some(OneMove::Current) | None => self.language.text("entry-this-move").into(),
                Some(OneMove::Last) => say!(self.language, "entry-the-last-move-of-target", target),
                Some(OneMove::Seen) => say!(self.language, "entry-the-move-that-it-last", target),
                Some(OneMove::Random) => say!(self.language, "entry-a-random-move-of-target", target),
                Some(OneMove::Ready) => say!(self.language, "entry-a-random-move-that-can", target),
                Some(OneMove::Any) => self.language.text("entry-a-random-move-of-the").to_string(),
            };
            which
                + &entry[EXCEPT.name]
                    .as_str()
                    .map_or(String::new(), |flag| say!(self.language, "entry-that-lacks-the-flag", flag))
        };
        match kind {
            Is::SwitchOut => {
                let stages = (entry[PASSES_STAGES.name] == true)
                    .then(|| self.language.text("entry-its-stages").to_string());
                let statuses = entry[PASSES_FLAG.name]
                    .as_str()
                    .map(|flag| say!(self.language, "entry-its-statuses-with-the-flag", flag));
                let passed: Vec<_> = stages.into_iter().chain(statuses).collect();
                let passed = if passed.is_empty() {
                    String::new()
                } else {
                    say!(
                        self.language,
                        "entry-passing-on",
                        passed = passed.join(self.language.text("entry-and-2"))
                    )
                };
                say!(self.language, "entry-switches-out", target, passed)
            }
            Is::CallMove => say!(self.language, "entry-uses", name = one_move(&PICK)),
            Is::CopyMove => say!(self.language, "entry-turns-this-move-into", name = one_move(&PICK)),
            Is::SetStat => {
                let stat = Some(named(Kind::Stat, &WHICH_STAT)).filter(|stat| !stat.is_empty());
                say!(
                    self.language,
                    "entry-sets-of-to",
                    stat = stat.map_or(self.language.text("entry-that-stat").into(), |stat| say!(
                        self.language,
                        "entry-the",
                        stat
                    )),
                    target,
                    amount = amount(&NEW_STAT)
                )
            }
            Is::Attack => say!(
                self.language,
                "entry-strikes-with-power",
                target,
                power = amount(&POWER),
                element = suffix(&MOVE_TYPE, &|_| say!(
                    self.language,
                    "entry-as-element",
                    element = named(Kind::Type, &MOVE_TYPE)
                ))
            ),
            Is::ApplyStatus => {
                let kept = suffix(&KEEP_MOVE, &|_| {
                    say!(self.language, "entry-on-target", target = one_move(&KEEP_MOVE))
                });
                let replaces = if entry[REPLACES.name] == true {
                    self.language.text("entry-in-place-of-any-status")
                } else {
                    ""
                };
                say!(
                    self.language,
                    "entry-gives",
                    target,
                    status = named(Kind::Status, &STATUS),
                    kept,
                    amounts = stacks_and_turns(),
                    replaces
                )
            }
            Is::RemoveStatus => {
                let flag = entry[WITH_FLAG.name]
                    .as_str()
                    .map_or(String::new(), |flag| say!(self.language, "entry-with-the-flag", flag));
                say!(self.language, "entry-rids-of", target, statuses = statuses(), flag)
            }
            Is::TransferStatus => {
                let verb = if word(entry, &MODE) == Some(TransferMode::Copy) {
                    self.language.text("entry-copies")
                } else {
                    self.language.text("entry-moves")
                };
                let count = if setting(entry, &COUNT) == 0 || !is_all(&WHICH_STATUS) {
                    String::new()
                } else {
                    say!(self.language, "entry-up-to", count = amount(&COUNT))
                };
                say!(
                    self.language,
                    "entry-from-to-verb",
                    verb,
                    count,
                    statuses = statuses(),
                    target,
                    receiver = who(&TO)
                )
            }
            Is::StatStage => {
                let ((verb, by), stat) = (signed(&STAGES, ["raises", "lowers"]), named(Kind::Stat, &STAT));
                let whose = if target == self.language.text("entry-itself") {
                    say!(self.language, "entry-its-stat", stat)
                } else {
                    say!(self.language, "entry-the-of", stat, target)
                };
                say!(self.language, "entry-by", verb, whose, by)
            }
            Is::Cooldown => {
                let (verb, by) = signed(&AMOUNT, ["lengthens", "shortens"]);
                say!(self.language, "entry-the-cooldowns-of-by", verb, which = which(), target, by)
            }
            Is::ChangePp => {
                let (verb, by) = signed(&AMOUNT, ["raises", "lowers"]);
                say!(self.language, "entry-the-pp-of-by", verb, which = which(), target, by)
            }
            Is::RemoveStacks => {
                let what =
                    entry[FLAG.name].as_str().map_or(named(Kind::Status, &ONE_STATUS).into(), |flag| {
                        say!(self.language, "entry-statuses", kind = flag)
                    });
                say!(self.language, "entry-takes-of-from", stacks = stacks_taken(), status = what, target)
            }
            Is::Arc => say!(
                self.language,
                "entry-takes-of-from-and-hurts",
                stacks = stacks_taken(),
                status = named(Kind::Status, &STATUS),
                target,
                chain = if entry[CHAINS.name] == true {
                    self.language.text("entry-and-each-neighbour-in-a")
                } else {
                    ""
                },
                amount = amount(&AMOUNT)
            ),
            Is::ChangeType if word::<TypePick>(entry, &NEW_TYPE).is_some() => {
                say!(self.language, "entry-gives-the-type-of-the", target)
            }
            Is::ConsumeItem if target == self.language.text("entry-itself") => {
                self.language.text("entry-uses-up-its-item").into()
            }
            Is::Message => say!(self.language, "entry-says", text = entry[TEXT.name]),
            Is::SetField => {
                let is_global = word(
                    self.get(Kind::Field, entry[FIELD.name].as_str().unwrap_or_default()),
                    &field::SCOPE,
                ) == Some(FieldScope::Global);
                say!(
                    self.language,
                    "entry-sets",
                    field = named(Kind::Field, &FIELD),
                    side = if is_global { "" } else { side(self.language, entry, &SET_SIDE) },
                    amounts = stacks_and_turns()
                )
            }
            Is::RemoveField => match entry[GROUP.name].as_str() {
                Some(group) => say!(self.language, "entry-ends-the-fields-of-the", group),
                None => say!(
                    self.language,
                    "entry-ends",
                    field = if is_all(&WHICH_FIELD) {
                        self.language.text("entry-every-field")
                    } else {
                        named(Kind::Field, &WHICH_FIELD)
                    },
                    side = side(self.language, entry, &REMOVE_SIDE)
                ),
            },
            Is::UseMove => {
                let which = match word(entry, &MOVE) {
                    Some(MovePick::First) => self.language.text("entry-its-first-move"),
                    Some(MovePick::Same) => self.language.text("entry-the-same-move"),
                    None => named(Kind::Move, &MOVE),
                };
                let actor = if word(entry, &ACTOR) == Some(Selector::Owner) {
                    self.language.text("entry-uses-2").into()
                } else {
                    say!(self.language, "entry-has-use", monster = who(&ACTOR))
                };
                format!(
                    "{actor} {which}{}{}",
                    suffix(&MOVE_TARGET, &|_| say!(
                        self.language,
                        "entry-on-target",
                        target = who(&MOVE_TARGET)
                    )),
                    suffix(&STRENGTH, &|percent| say!(
                        self.language,
                        "entry-at-power",
                        percent = self.amount(percent)
                    ))
                )
            }
            Is::Delay => {
                let when = match setting(entry, &TURNS) {
                    turns if turns == 1 => self.language.text("entry-at-the-end-of-this").into(),
                    turns if turns == 2 => self.language.text("entry-at-the-end-of-the").into(),
                    turns => say!(self.language, "entry-after-counting-this-one", turns = self.turns(&turns)),
                };
                format!("{when}, {}", self.effects(&entry[EFFECTS.name], holder))
            }
            _ => self.filled_template(kind, entry, holder).unwrap_or_else(|| kind.text().into()),
        }
    }

    /// An effect in the words of its row in the vocabulary, or of the term `effect-KIND`, which takes the same keys and the
    /// `verb`. `None` if it has no template, or that names a wrong key.
    fn filled_template(&self, kind: Is, effect: &Value, holder: Holder) -> Option<String> {
        let (mut text, mut rest, mut blanks) = (String::new(), kind.facts().template?, Vec::new());
        while let Some((before, after)) = rest.split_once('{') {
            let (blank, after) = after.split_once('}')?;
            let (name, form) = blank.split_once(':').unwrap_or((blank, ""));
            let key = kind.keys().iter().find(|key| key.name == name)?;
            text += before;
            let filled: String = match (&key.shape, form.split_once('/')) {
                (Shape::Formula { .. }, Some((up, down))) => self.signed(effect, key, [up, down]).0.into(),
                (Shape::Formula { .. }, None) if form == "size" => self.signed(effect, key, ["", ""]).1,
                (Shape::Formula { .. }, None) => self.amount(&setting(effect, key)),
                (&Shape::Reference(kind) | &Shape::WordOrReference(_, kind), _) => self
                    .named(kind, effect, key)
                    .unwrap_or(self.language.text("entry-something-unnamed"))
                    .into(),
                (Shape::Word(list), _) if list.name == Selector::LIST.name => {
                    selected(self.language, effect, key, holder).into()
                }
                (Shape::Word(_) | Shape::Text, _) => setting(effect, key).as_str().unwrap_or_default().into(),
                _ => return None,
            };
            text += &filled;
            blanks.push((if form.contains('/') { "verb" } else { name }, filled));
            rest = after;
        }
        let arguments: Vec<_> = blanks.iter().map(|(name, filled)| (*name, filled as _)).collect();
        Some(
            self.language.say_if_known(&format!("effect-{}", kind.text()), &arguments).unwrap_or(text + rest),
        )
    }

    /// The verb for the sign of a number, and its size. A formula has no known sign.
    fn signed(&self, effect: &Value, key: &Key, [up, down]: [&'static str; 2]) -> (&'static str, String) {
        let value = setting(effect, key);
        match value.as_f64() {
            Some(number) => {
                (self.language.term("verb", if number < 0.0 { down } else { up }), number.abs().to_string())
            }
            None => (self.language.term("verb", "changes"), self.amount(&value)),
        }
    }
}

/// Those whom a key of an effect picks.
fn selected(language: Language, effect: &Value, key: &Key, holder: Holder) -> &'static str {
    let usual = if holder == Holder::Move { Selector::Target } else { Selector::Owner };
    whom(language, word(effect, key).unwrap_or(usual), holder)
}

fn side(language: Language, entry: &Value, key: &Key) -> &'static str {
    match word(entry, key) {
        Some(FieldSide::Own) => language.text("entry-on-its-side"),
        Some(FieldSide::Enemy) => language.text("entry-on-the-enemy-side"),
        _ => language.text("entry-on-both-sides"),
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
            let words = Describer::new(&catalog).effect(&json!({"type": kind.text()}), Holder::Move);
            assert_ne!(words, kind.text());
        }
    }
}
