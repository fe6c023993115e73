//! One block in words.

use tiltyard_game::vocabulary::Word;
use tiltyard_words::{Language, say};

use crate::dialect::pictuary::game_data::GameData;
use crate::dialect::pictuary::model::{Amount, Block, Does, Override, Test, When};
use crate::dialect::pictuary::vocabulary::{
    Ailment, CounterType, FieldTarget, Target, TargetMove, TriggerEvent, numbers,
};

pub fn event_in_words(language: Language, event: TriggerEvent) -> &'static str {
    use TriggerEvent::*;
    match event {
        Always | IfLowHp | IfHighHp | OnFullHp => language.text("dialect-all-the-time"),
        OnDamageTaken => language.text("dialect-when-a-move-damages-it"),
        OnDamageDealt => language.text("dialect-when-its-move-deals-damage"),
        OnContactDamage => language.text("dialect-when-a-contact-move-damages"),
        OnOpponentContactMove => language.text("dialect-when-an-opponent-uses-a"),
        OnStatusInflicted => language.text("dialect-when-it-gets-a-status"),
        OnStatusMove | OnStatusMoveTargeted => language.text("dialect-when-a-status-move-is"),
        OnCriticalHit => language.text("dialect-when-it-lands-or-takes"),
        OnCritical | IfCritical => language.text("dialect-when-it-lands-a-critical"),
        OnHit => language.text("dialect-when-it-hits"),
        OnHpDrained => language.text("dialect-when-hp-is-drained-from"),
        OnKo | AfterKo => language.text("dialect-when-it-knocks-an-opponent"),
        OnSwitchIn => language.text("dialect-when-it-enters-the-battle"),
        OnSwitchOut => language.text("dialect-when-it-switches-out"),
        OnWeatherChange => language.text("dialect-when-the-weather-changes"),
        BeforeMoveUse => language.text("dialect-as-it-uses-a-move"),
        AfterMoveUse | AfterUse => language.text("dialect-after-it-moves-hit-or"),
        OnLowHp => language.text("dialect-when-its-hp-falls-below"),
        EndOfTurn => language.text("dialect-at-the-end-of-each"),
    }
}

/// As a clause. `who` is the monster that it is of.
pub fn test_in_words(language: Language, test: &Test, who: &str) -> String {
    match test {
        Test::LowHp => say!(language, "dialect-has-under-25-of-its", who),
        Test::HighHp => say!(language, "dialect-has-over-75-of-its", who),
        Test::FullHp => say!(language, "dialect-has-all-its-hp", who),
        Test::Damaged => say!(language, "dialect-a-move-has-damaged-this", who),
        Test::Afflicted => say!(language, "dialect-has-a-status", who),
        Test::Status(id) => match Ailment::find(id) {
            Some(ailment) => say!(language, "dialect-is", who, status = ailment.spellings()[0]),
            None => say!(language, "dialect-has", who, status = id),
        },
        Test::Weather(id) => say!(language, "dialect-the-weather-is", weather = id),
        Test::Luck(is_lucky) => say!(
            language,
            "dialect-a-coin-falls",
            way = if *is_lucky { language.text("dialect-lucky") } else { language.text("dialect-unlucky") }
        ),
        Test::Contact => language.text("dialect-the-move-makes-contact").into(),
        Test::Category(category) => say!(language, "dialect-the-move-is-a-move", category = category.text()),
        Test::MoveType(id) => say!(language, "dialect-the-move-has-the-type", element = id),
        Test::NotSuperEffective => language.text("dialect-the-move-is-not-super").into(),
        Test::Critical => language.text("dialect-the-hit-is-critical").into(),
        Test::Chance(percent) => say!(language, "dialect-a-chance-comes-up", percent),
        Test::Opponent(inner) => test_in_words(language, inner, language.text("dialect-the-opponent")),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

fn amount(language: Language, amount: Amount) -> String {
    match amount {
        Amount::Hp(hp) => format!("{hp} HP"),
        Amount::Percent(of_max) => say!(language, "dialect-of-max-hp", share = percent(of_max / 100.0)),
    }
}

fn stat_name(id: &str) -> String {
    id.replace("field", "field ").to_lowercase()
}

/// What the words for a block depend on, beyond the block.
pub struct Wording<'a> {
    pub language: Language,
    pub game_data: &'a GameData,
    /// What `self` is called.
    pub owner: &'static str,
    /// Whether a block that can last outlives the moment that it runs.
    pub stays: bool,
    /// Whether it holds all the time, and does not wait for an event.
    pub is_constant: bool,
    /// Whether it is standard damage beside the move's usual hit.
    pub adds_to_hit: bool,
}

impl Wording<'_> {
    /// `leads` are the event and the tests of its trigger.
    pub fn sentence(&self, mut leads: Vec<String>, block: &Block) -> String {
        let in_move = leads.is_empty();
        leads.extend(match &block.when.value {
            When::Always | When::AfterCharging | When::ThisTurn | When::RestOfBattle => None,
            When::If(_) | When::WhileFrozen => block.test().map(|test| {
                say!(self.language, "dialect-if", tests = test_in_words(self.language, &test, self.owner))
            }),
            When::On(TriggerEvent::AfterMoveUse) => {
                Some(self.language.text("dialect-afterwards-hit-or-miss").into())
            }
            When::On(TriggerEvent::EndOfTurn) if !in_move => {
                Some(self.language.text("dialect-at-the-end-of-that").into())
            }
            &When::On(event @ (TriggerEvent::OnHit | TriggerEvent::OnCritical | TriggerEvent::OnKo)) => {
                Some(event_in_words(self.language, event).into())
            }
            &When::On(event) if in_move => Some(match block.turns {
                Some(turns) => {
                    say!(
                        self.language,
                        "dialect-for",
                        turns = self.language.counted(turns.value as usize, "turn"),
                        event = event_in_words(self.language, event)
                    )
                }
                None => {
                    say!(self.language, "dialect-from-then-on", event = event_in_words(self.language, event))
                }
            }),
            &When::On(event) => Some(event_in_words(self.language, event).into()),
            When::Charging => Some(self.language.text("dialect-while-it-charges").into()),
            When::Later(2..) => Some(self.language.text("dialect-on-the-turn-after-next").into()),
            When::Later(_) => Some(self.language.text("dialect-on-the-next-turn").into()),
        });
        let chance = if let Does::Inflict { chance: own @ ..100.0, .. } = block.does {
            Some(own)
        } else {
            block.chance
        };
        leads.extend(chance.map(|chance| say!(self.language, "dialect-chance-percent", percent = chance)));
        let action = self.action(block) + &self.length(block);
        if leads.is_empty() { action } else { format!("{}: {action}", leads.join(", ")) }
    }

    fn length(&self, block: &Block) -> String {
        let lasts = block.is_lasting() && self.stays;
        match (block.turns.map(|turns| turns.value as usize), &block.when.value) {
            (Some(_), When::On(TriggerEvent::EndOfTurn)) => String::new(),
            (Some(turns @ 1..), _) => {
                say!(self.language, "dialect-for-turns", turns = self.language.counted(turns, "turn"))
            }
            (None, _) if matches!(block.does, Does::Disable(_)) => {
                say!(
                    self.language,
                    "dialect-for-turns",
                    turns = self
                        .language
                        .counted(self.game_data.number(&numbers::DISABLE_TURNS) as usize, "turn")
                )
            }
            _ if !lasts => String::new(),
            (Some(_), _) | (_, When::ThisTurn) => self.language.text("dialect-for-the-rest-of-the").into(),
            (_, When::RestOfBattle) => self.language.text("dialect-for-the-rest-of-the-battle").into(),
            (_, When::Later(_)) => self.language.text("dialect-for-that-turn").into(),
            (_, When::WhileFrozen) => self.language.text("dialect-for-as-long-as-that").into(),
            _ => self.language.text("dialect-until-it-leaves-the-battle").into(),
        }
    }

    fn whom(&self, block: &Block) -> String {
        let is_damage = matches!(block.does, Does::Strike { .. } | Does::Hurt(_) | Does::Recoil(_));
        match block.target {
            Target::Own => self.owner.into(),
            Target::Opponent => self.language.text("dialect-the-opponent").into(),
            Target::Attacker => self.language.text("dialect-the-attacker").into(),
            Target::All if is_damage => say!(self.language, "dialect-everyone-but", owner = self.owner),
            Target::All => self.language.text("dialect-everyone").into(),
            Target::Allies if is_damage => say!(self.language, "dialect-active-allies", owner = self.owner),
            Target::Allies => say!(self.language, "dialect-team", owner = self.owner),
            Target::Ally => say!(self.language, "dialect-an-ally-of", owner = self.owner),
        }
    }

    fn action(&self, block: &Block) -> String {
        let whom = self.whom(block);
        let a_move = |which: &TargetMove| match which {
            TargetMove::Random => say!(self.language, "dialect-a-random-move-of", whom),
            which => say!(
                self.language,
                "dialect-the-move-of",
                which = self.language.term("which", which.text()),
                whom
            ),
        };
        match &block.does {
            &Does::Strike { multiplier, drain } => {
                let share = percent(multiplier);
                let hit = match multiplier {
                    _ if self.adds_to_hit => say!(self.language, "dialect-adds-of-its-usual-damage", share),
                    1.0 => say!(self.language, "dialect-deals-damage-to", whom),
                    _ => say!(self.language, "dialect-deals-of-its-usual-damage", share, whom),
                };
                if drain > 0.0 {
                    say!(
                        self.language,
                        "dialect-and-regains-of-the-damage",
                        hit,
                        owner = self.owner,
                        share = percent(drain)
                    )
                } else {
                    hit
                }
            }
            &Does::Hurt(hurt) => {
                say!(self.language, "dialect-hurts-by", whom, amount = amount(self.language, hurt))
            }
            &Does::Recoil(share) => {
                say!(self.language, "dialect-hurts-by-of-the-damage", whom, share = percent(share))
            }
            &Does::Drain(share) => say!(
                self.language,
                "dialect-regains-of-the-damage-dealt",
                owner = self.owner,
                share = percent(share)
            ),
            Does::Stats(steps) => self.language.and(steps.iter().map(|&(stat, stages)| {
                let (verb, size) = (
                    if stages < 0 {
                        self.language.text("dialect-lowers")
                    } else {
                        self.language.text("dialect-raises")
                    },
                    stages.unsigned_abs(),
                );
                let is_factor = block.is_lasting() || self.is_constant;
                let stages = if is_factor {
                    String::new()
                } else {
                    format!(" ({})", self.language.counted(size as usize, "stage"))
                };
                say!(
                    self.language,
                    "dialect-the-of-by",
                    verb,
                    stat = stat_name(stat),
                    whom,
                    percent = 25 * size,
                    stages
                )
            })),
            Does::Inflict { status, costs_move, .. } => {
                let cost =
                    if *costs_move { self.language.text("dialect-which-costs-it-that-turn") } else { "" };
                say!(self.language, "dialect-gives-the-status", whom, status, cost)
            }
            &Does::Heal(heal) => {
                say!(self.language, "dialect-heals-by", whom, amount = amount(self.language, heal))
            }
            Does::Pp(change @ ..0, which) => {
                say!(self.language, "dialect-takes-pp-from", amount = -change, name = a_move(which))
            }
            Does::Pp(change, which) => {
                say!(self.language, "dialect-restores-pp-to", amount = change, name = a_move(which))
            }
            Does::Disable(which) => say!(self.language, "dialect-disables", name = a_move(which)),
            Does::Field { id, side, stackable } => {
                let is_global = self.game_data.fields.iter().any(|field| field.id == *id && field.is_global);
                let side = match side {
                    FieldTarget::PlayerSide if !is_global => {
                        say!(self.language, "dialect-side", owner = self.owner)
                    }
                    FieldTarget::OpponentSide if !is_global => {
                        self.language.text("dialect-the-opponent-side").into()
                    }
                    _ => self.language.text("dialect-both-sides").into(),
                };
                say!(
                    self.language,
                    "dialect-on",
                    verb = if *stackable {
                        self.language.text("dialect-adds-a-layer-of")
                    } else {
                        self.language.text("dialect-sets")
                    },
                    field = id,
                    side
                )
            }
            &Does::Counter(kind, times) => {
                let kind = if kind == CounterType::Any { String::new() } else { format!("{} ", kind.text()) };
                let taken = if self.is_constant {
                    self.language.text("dialect-takes")
                } else {
                    self.language.text("dialect-has-taken-this-turn")
                };
                say!(
                    self.language,
                    "dialect-hurts-by-of-the-damage-that",
                    whom,
                    share = percent(times),
                    kind,
                    owner = self.owner,
                    taken
                )
            }
            Does::Priority(more) => self.an_override(&Override::Priority(*more), &whom),
            Does::Cure(Some(status)) => say!(self.language, "dialect-cures-of-the-status", whom, status),
            Does::Cure(None) => say!(self.language, "dialect-cures-of-every-status", whom),
            Does::Override(mechanic) => self.an_override(mechanic, &whom),
        }
    }

    fn an_override(&self, mechanic: &Override, who: &str) -> String {
        let moves = if self.stays || self.is_constant {
            say!(self.language, "dialect-each-move-of", who)
        } else {
            self.language.text("dialect-this-move").into()
        };
        let names = |ids: &[String]| self.language.and(ids.iter().map(String::as_str));
        let strength = |factor: f64, words: [&'static str; 3]| {
            words[usize::from(factor >= 0.0) + usize::from(factor > 0.0)]
        };
        match mechanic {
            Override::CritsDealt("1") => say!(self.language, "dialect-always-lands-a-critical-hit", moves),
            Override::CritsDealt(_) => say!(self.language, "dialect-is-twice-as-likely-to", moves),
            Override::CritsTaken("0") => say!(self.language, "dialect-takes-no-critical-hits", who),
            Override::CritsTaken(_) => say!(self.language, "dialect-every-hit-on-is-critical", who),
            Override::StatusImmunity(ids) => {
                say!(self.language, "dialect-is-immune-to", who, names = names(ids))
            }
            Override::TypeImmunity(ids) => {
                say!(self.language, "dialect-is-immune-to-moves", who, names = names(ids))
            }
            &Override::Reflection(share) => {
                say!(self.language, "dialect-whoever-damages-takes-of-that", who, share = percent(share))
            }
            Override::Healing(..0.0) => say!(self.language, "dialect-healing-hurts", who),
            Override::Healing(_) => say!(self.language, "dialect-cannot-be-healed", who),
            Override::DamageTaken(0.0) | Override::Absorption => {
                say!(self.language, "dialect-damaging-moves-do-nothing-to", who)
            }
            &Override::DamageTaken(factor) => {
                say!(self.language, "dialect-takes-of-the-usual-damage", who, share = percent(factor))
            }
            &Override::DamageDealt(factor) => {
                say!(self.language, "dialect-deals-of-its-usual-damage-moves", moves, share = percent(factor))
            }
            Override::StatusEffect(id, factor) => {
                say!(
                    self.language,
                    "dialect-the-status-does-to",
                    status = id,
                    what = strength(
                        *factor,
                        [
                            self.language.text("dialect-the-opposite"),
                            self.language.text("dialect-nothing"),
                            self.language.text("dialect-twice-as-much")
                        ]
                    ),
                    who
                )
            }
            &Override::StatChanges(factor) => {
                say!(
                    self.language,
                    "dialect-changes-to-the-stats-of",
                    who,
                    how = strength(
                        factor,
                        [
                            self.language.text("dialect-reversed"),
                            self.language.text("dialect-ignored"),
                            self.language.text("dialect-doubled")
                        ]
                    )
                )
            }
            Override::Priority(more) => {
                say!(self.language, "dialect-has-priority", moves, more = format!("{more:+}"))
            }
            Override::Bracket(is_first) => {
                say!(
                    self.language,
                    "dialect-goes",
                    moves,
                    when = if *is_first {
                        self.language.text("dialect-first")
                    } else {
                        self.language.text("dialect-last")
                    }
                )
            }
            Override::SureHit if self.stays || self.is_constant => {
                say!(self.language, "dialect-moves-cannot-miss", who)
            }
            Override::SureHit | Override::SureAim => say!(self.language, "dialect-is-sure-to-hit", moves),
            &Override::ContactDamage(hurt) => {
                say!(
                    self.language,
                    "dialect-whoever-damages-with-a-contact",
                    who,
                    amount = amount(self.language, hurt)
                )
            }
            Override::DrainInversion => say!(self.language, "dialect-what-is-drained-from-heals", who),
            Override::WeatherImmunity => say!(self.language, "dialect-the-weather-does-nothing-to", who),
            Override::Redirection => say!(self.language, "dialect-status-moves-that-are-aimed", who),
            Override::TypeChange(None) => say!(self.language, "dialect-takes-the-type-of-each", who),
            Override::TypeChange(Some(id)) => {
                say!(self.language, "dialect-takes-the-type", who, element = id)
            }
            Override::ExtraTurn => say!(self.language, "dialect-acts-once-more", who),
        }
    }
}
