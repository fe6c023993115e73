//! One block in words.

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{and, counted};

use crate::dialect::pictuary::game_data::GameData;
use crate::dialect::pictuary::model::{Amount, Block, Does, Override, Test, When};
use crate::dialect::pictuary::vocabulary::{
    Ailment, CounterType, FieldTarget, Target, TargetMove, TriggerEvent, numbers,
};

pub fn event_in_words(event: TriggerEvent) -> &'static str {
    use TriggerEvent::*;
    match event {
        Always | IfLowHp | IfHighHp | OnFullHp => "all the time",
        OnDamageTaken => "when a move damages it",
        OnDamageDealt => "when its move deals damage",
        OnContactDamage => "when a contact move damages it",
        OnOpponentContactMove => "when an opponent uses a contact move",
        OnStatusInflicted => "when it gets a status",
        OnStatusMove | OnStatusMoveTargeted => "when a status move is aimed at it",
        OnCriticalHit => "when it lands or takes a critical hit",
        OnCritical | IfCritical => "when it lands a critical hit",
        OnHit => "when it hits",
        OnHpDrained => "when HP is drained from it",
        OnKo | AfterKo => "when it knocks an opponent out",
        OnSwitchIn => "when it enters the battle",
        OnSwitchOut => "when it switches out",
        OnWeatherChange => "when the weather changes",
        BeforeMoveUse => "as it uses a move",
        AfterMoveUse | AfterUse => "after it moves, hit or miss",
        OnLowHp => "when its HP falls below 25%",
        EndOfTurn => "at the end of each turn",
    }
}

/// As a clause. `who` is the monster that it is of.
pub fn test_in_words(test: &Test, who: &str) -> String {
    match test {
        Test::LowHp => format!("{who} has under 25% of its HP"),
        Test::HighHp => format!("{who} has over 75% of its HP"),
        Test::FullHp => format!("{who} has all its HP"),
        Test::Damaged => format!("a move has damaged {who} this turn"),
        Test::Afflicted => format!("{who} has a status"),
        Test::Status(id) => match Ailment::find(id) {
            Some(ailment) => format!("{who} is {}", ailment.spellings()[0]),
            None => format!("{who} has {id}"),
        },
        Test::Weather(id) => format!("the weather is {id}"),
        Test::Luck(is_lucky) => format!("a coin falls {}", if *is_lucky { "lucky" } else { "unlucky" }),
        Test::Contact => "the move makes contact".into(),
        Test::Category(category) => format!("the move is a {} move", category.text()),
        Test::MoveType(id) => format!("the move has the type {id}"),
        Test::NotSuperEffective => "the move is not super effective".into(),
        Test::Critical => "the hit is critical".into(),
        Test::Chance(percent) => format!("a {percent}% chance comes up"),
        Test::Opponent(inner) => test_in_words(inner, "the opponent"),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

fn amount(amount: Amount) -> String {
    match amount {
        Amount::Hp(hp) => format!("{hp} HP"),
        Amount::Percent(of_max) => format!("{} of max HP", percent(of_max / 100.0)),
    }
}

fn stat_name(id: &str) -> String {
    id.replace("field", "field ").to_lowercase()
}

/// What the words for a block depend on, beyond the block.
pub struct Wording<'a> {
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
            When::If(_) | When::WhileFrozen => {
                block.test().map(|test| format!("if {}", test_in_words(&test, self.owner)))
            }
            When::On(TriggerEvent::AfterMoveUse) => Some("afterwards, hit or miss".into()),
            When::On(TriggerEvent::EndOfTurn) if !in_move => Some("at the end of that turn".into()),
            &When::On(event @ (TriggerEvent::OnHit | TriggerEvent::OnCritical | TriggerEvent::OnKo)) => {
                Some(event_in_words(event).into())
            }
            &When::On(event) if in_move => Some(match block.turns {
                Some(turns) => {
                    format!("for {}, {}", counted(turns.value as usize, "turn"), event_in_words(event))
                }
                None => format!("from then on, {}", event_in_words(event)),
            }),
            &When::On(event) => Some(event_in_words(event).into()),
            When::Charging => Some("while it charges".into()),
            When::Later(2..) => Some("on the turn after next".into()),
            When::Later(_) => Some("on the next turn".into()),
        });
        let chance = if let Does::Inflict { chance: own @ ..100.0, .. } = block.does {
            Some(own)
        } else {
            block.chance
        };
        leads.extend(chance.map(|chance| format!("{chance}% chance")));
        let action = self.action(block) + &self.length(block);
        if leads.is_empty() { action } else { format!("{}: {action}", leads.join(", ")) }
    }

    fn length(&self, block: &Block) -> String {
        let lasts = block.is_lasting() && self.stays;
        match (block.turns.map(|turns| turns.value as usize), &block.when.value) {
            (Some(_), When::On(TriggerEvent::EndOfTurn)) => String::new(),
            (Some(turns @ 1..), _) => format!(" for {}", counted(turns, "turn")),
            (None, _) if matches!(block.does, Does::Disable(_)) => {
                format!(" for {}", counted(self.game_data.number(&numbers::DISABLE_TURNS) as usize, "turn"))
            }
            _ if !lasts => String::new(),
            (Some(_), _) | (_, When::ThisTurn) => " for the rest of the turn".into(),
            (_, When::RestOfBattle) => " for the rest of the battle".into(),
            (_, When::Later(_)) => " for that turn".into(),
            (_, When::WhileFrozen) => " for as long as that holds".into(),
            _ => ", until it leaves the battle".into(),
        }
    }

    fn whom(&self, block: &Block) -> String {
        let is_damage = matches!(block.does, Does::Strike { .. } | Does::Hurt(_) | Does::Recoil(_));
        match block.target {
            Target::Own => self.owner.into(),
            Target::Opponent => "the opponent".into(),
            Target::Attacker => "the attacker".into(),
            Target::All if is_damage => format!("everyone but {}", self.owner),
            Target::All => "everyone".into(),
            Target::Allies if is_damage => format!("{}'s active allies", self.owner),
            Target::Allies => format!("{}'s team", self.owner),
            Target::Ally => format!("an ally of {}", self.owner),
        }
    }

    fn action(&self, block: &Block) -> String {
        let whom = self.whom(block);
        let a_move = |which: &TargetMove| match which {
            TargetMove::Random => format!("a random move of {whom}"),
            which => format!("the {} move of {whom}", which.text()),
        };
        match &block.does {
            &Does::Strike { multiplier, drain } => {
                let share = percent(multiplier);
                let hit = match multiplier {
                    _ if self.adds_to_hit => format!("adds {share} of its usual damage to the hit"),
                    1.0 => format!("deals damage to {whom}"),
                    _ => format!("deals {share} of its usual damage to {whom}"),
                };
                if drain > 0.0 {
                    format!("{hit}, and {} regains {} of the damage", self.owner, percent(drain))
                } else {
                    hit
                }
            }
            &Does::Hurt(hurt) => format!("hurts {whom} by {}", amount(hurt)),
            &Does::Recoil(share) => format!("hurts {whom} by {} of the damage dealt", percent(share)),
            &Does::Drain(share) => format!("{} regains {} of the damage dealt", self.owner, percent(share)),
            Does::Stats(steps) => and(steps.iter().map(|&(stat, stages)| {
                let (verb, size) = (if stages < 0 { "lowers" } else { "raises" }, stages.unsigned_abs());
                let is_factor = block.is_lasting() || self.is_constant;
                let stages =
                    if is_factor { String::new() } else { format!(" ({})", counted(size as usize, "stage")) };
                format!("{verb} the {} of {whom} by {}%{stages}", stat_name(stat), 25 * size)
            })),
            Does::Inflict { status, costs_move, .. } => {
                let cost = if *costs_move { ", which costs it that turn's move" } else { "" };
                format!("gives {whom} the status {status}{cost}")
            }
            &Does::Heal(heal) => format!("heals {whom} by {}", amount(heal)),
            Does::Pp(change @ ..0, which) => format!("takes {} PP from {}", -change, a_move(which)),
            Does::Pp(change, which) => format!("restores {change} PP to {}", a_move(which)),
            Does::Disable(which) => format!("disables {}", a_move(which)),
            Does::Field { id, side, stackable } => {
                let is_global = self.game_data.fields.iter().any(|field| field.id == *id && field.is_global);
                let side = match side {
                    FieldTarget::PlayerSide if !is_global => format!("{}'s side", self.owner),
                    FieldTarget::OpponentSide if !is_global => "the opponent's side".into(),
                    _ => "both sides".into(),
                };
                format!("{} {id} on {side}", if *stackable { "adds a layer of" } else { "sets" })
            }
            &Does::Counter(kind, times) => {
                let kind = if kind == CounterType::Any { String::new() } else { format!("{} ", kind.text()) };
                let taken = if self.is_constant { "takes" } else { "has taken this turn" };
                format!("hurts {whom} by {} of the {kind}damage that {} {taken}", percent(times), self.owner)
            }
            Does::Priority(more) => self.an_override(&Override::Priority(*more), &whom),
            Does::Cure(Some(status)) => format!("cures {whom} of the status {status}"),
            Does::Cure(None) => format!("cures {whom} of every status"),
            Does::Override(mechanic) => self.an_override(mechanic, &whom),
        }
    }

    fn an_override(&self, mechanic: &Override, who: &str) -> String {
        let moves =
            if self.stays || self.is_constant { format!("each move of {who}") } else { "this move".into() };
        let names = |ids: &[String]| and(ids.iter().map(String::as_str));
        let strength = |factor: f64, words: [&'static str; 3]| {
            words[usize::from(factor >= 0.0) + usize::from(factor > 0.0)]
        };
        match mechanic {
            Override::CritsDealt("1") => format!("{moves} always lands a critical hit"),
            Override::CritsDealt(_) => format!("{moves} is twice as likely to land a critical hit"),
            Override::CritsTaken("0") => format!("{who} takes no critical hits"),
            Override::CritsTaken(_) => format!("every hit on {who} is critical"),
            Override::StatusImmunity(ids) => format!("{who} is immune to {}", names(ids)),
            Override::TypeImmunity(ids) => format!("{who} is immune to {} moves", names(ids)),
            &Override::Reflection(share) => {
                format!("whoever damages {who} takes {} of that damage", percent(share))
            }
            Override::Healing(..0.0) => format!("healing hurts {who}"),
            Override::Healing(_) => format!("{who} cannot be healed"),
            Override::DamageTaken(0.0) | Override::Absorption => {
                format!("damaging moves do nothing to {who}")
            }
            &Override::DamageTaken(factor) => format!("{who} takes {} of the usual damage", percent(factor)),
            &Override::DamageDealt(factor) => {
                format!("{moves} deals {} of its usual damage", percent(factor))
            }
            Override::StatusEffect(id, factor) => {
                format!(
                    "the status {id} does {} to {who}",
                    strength(*factor, ["the opposite", "nothing", "twice as much"])
                )
            }
            &Override::StatChanges(factor) => {
                format!(
                    "changes to the stats of {who} are {}",
                    strength(factor, ["reversed", "ignored", "doubled"])
                )
            }
            Override::Priority(more) => format!("{moves} has {more:+} priority"),
            Override::Bracket(is_first) => {
                format!("{moves} goes {}", if *is_first { "first" } else { "last" })
            }
            Override::SureHit if self.stays || self.is_constant => format!("moves cannot miss {who}"),
            Override::SureHit | Override::SureAim => format!("{moves} is sure to hit"),
            &Override::ContactDamage(hurt) => {
                format!("whoever damages {who} with a contact move loses {}", amount(hurt))
            }
            Override::DrainInversion => format!("what is drained from {who} heals it, and not the drainer"),
            Override::WeatherImmunity => format!("the weather does nothing to {who}"),
            Override::Redirection => format!("status moves that are aimed at {who} are turned on their user"),
            Override::TypeChange(None) => format!("{who} takes the type of each move that it uses"),
            Override::TypeChange(Some(id)) => format!("{who} takes the type {id}"),
            Override::ExtraTurn => format!("{who} acts once more"),
        }
    }
}
