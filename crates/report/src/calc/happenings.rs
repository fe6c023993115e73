//! A move's effects and obstacles in words.

use tiltyard_study::testing::calc::{EffectKind, Figure, Happening, MoveFigures, ObstacleKind, Source};

use super::figures::{chance, range};

fn whom<Kind>(happening: &Happening<Kind>) -> String {
    match &happening.monster {
        Some(whom) if matches!(whom.role, "user" | "target") => format!("the {}", whom.role),
        Some(whom) => format!("the {} {}", whom.role, whom.name),
        None => String::new(),
    }
}

fn subject<Kind>(happening: &Happening<Kind>) -> &str {
    happening.subject.as_ref().map_or("", |subject| &subject.name)
}

fn source<Kind>(happening: &Happening<Kind>) -> Option<String> {
    happening.by.as_ref().map(|Source { kind, entry }| match *kind {
        "move" => "the move's own trigger".into(),
        kind => format!("the {kind} {}", entry.name),
    })
}

fn with_chance(figure: Figure, words: String) -> String {
    if figure.value() == 1.0 { words } else { format!("{words} ({})", chance(figure)) }
}

pub fn effect(effect: &Happening<EffectKind>) -> String {
    use EffectKind::*;
    let (whom, subject, ends) = (whom(effect), subject(effect), effect.amount.unwrap_or_default());
    let (amount, change) = (range(ends), range(ends.map(|end| format!("{end:+}"))));
    let side = if whom.is_empty() { String::new() } else { format!(" on {whom}'s side") };
    let of_move = if subject.is_empty() { String::new() } else { format!(" for {subject}") };
    let words = match effect.kind {
        Damage => format!("hurts {whom} by {amount}"),
        Heal => format!("heals {whom} by {amount}"),
        Overheal => format!("would heal {whom} by {amount} beyond its max HP"),
        Shield => format!("shields {whom} for {amount}"),
        Status => format!("gives {whom} {subject}"),
        StatusEnd => format!("ends {whom}'s {subject}"),
        Stacks => format!("takes {amount} of {whom}'s stacks of {subject}"),
        Counter => format!("changes {whom}'s {subject} counter"),
        Stage => format!("changes the stage of {whom}'s {subject} by {change}"),
        StagesCopied => format!("copies stages to {whom}"),
        StagesCleared => format!("clears {whom}'s stages"),
        Decoy => format!("deals {amount} to {whom}'s {subject}"),
        TypesCopied => format!("copies types to {whom}"),
        Transform => format!("transforms {whom}"),
        MoveCopied => format!("teaches {whom} {subject}"),
        Field => format!("sets {subject}{side}"),
        FieldEnd => format!("ends {subject}{side}"),
        Resource => format!("changes {whom}'s {subject} by {change}"),
        Bar => format!("moves {whom}'s action bar by {change}%"),
        Cooldown => format!("changes {whom}'s cooldown{of_move} by {change}"),
        Pp => format!("changes {whom}'s PP{of_move} by {change}"),
        Type => format!("gives {whom} the type {subject}"),
        ItemUsed => format!("uses up {whom}'s {subject}"),
        ExtraTurn => format!("gives {whom} an extra turn"),
        Switch => format!("takes {whom} off the field"),
        Summon => format!("has {whom} summon {subject} ×{amount}"),
        Faint => format!("makes {whom} faint"),
        Revive => format!("revives {whom} with {amount} HP"),
        ReviveBlocked => format!("keeps {whom} from being revived"),
    };
    with_chance(effect.chance, source(effect).map_or(words.clone(), |source| format!("{source} {words}")))
}

pub fn obstacle(obstacle: &Happening<ObstacleKind>) -> String {
    use ObstacleKind::*;
    let (whom, subject, source) = (whom(obstacle), subject(obstacle), source(obstacle));
    let condition = obstacle.condition.as_ref().map(|condition| format!("`{condition}`"));
    let since = condition.as_ref().map_or(String::new(), |condition| format!(", as {condition} holds"));
    let (by, condition) =
        (source.as_deref().unwrap_or_default(), condition.unwrap_or("its condition".into()));
    let words = match obstacle.kind {
        TypeImmunity => format!("{whom}'s type is immune to it"),
        MoveStopped => format!("{by} stops the move{since}"),
        DamageStopped => format!("{by} stops the damage{since}"),
        EffectStopped => format!("{by} stops one of its effects{since}"),
        NeverHits if source.is_some() => format!("{by} leaves it no chance to hit{since}"),
        NeverHits => "it has no chance to hit".into(),
        OutOfReach => format!("{whom} is out of reach"),
        NoTarget => "there is nobody for it to be aimed at".into(),
        StatusImmunity => format!("{whom}'s type is immune to {subject}"),
        NoRoomForStatus => format!("{whom} already has {subject}, or another status in its place"),
        StageLimit => format!("the stage of {whom}'s {subject} can go no further"),
        Condition => format!("the condition {condition} does not hold"),
        NoDamage => "its power or the damage formula comes to 0".into(),
        Forbidden => format!("it cannot be chosen: {by} forbids it"),
        Requirement => format!("it cannot be chosen: it requires {condition}"),
        Cost => format!("it cannot be chosen: it costs more {subject} than the user has"),
        Cooldown => "it cannot be chosen: it is cooling down, or out of PP".into(),
        OutOfRange => "it cannot be aimed at the target, because of its range or a taunt".into(),
    };
    with_chance(obstacle.chance, words)
}

pub fn does_nothing(figures: &MoveFigures) -> bool {
    figures.whole_damage[1] == 0 && figures.effects.is_empty()
}

/// Why a move does nothing, or else all that stands in its way.
pub fn obstacles(figures: &MoveFigures) -> Vec<String> {
    match &figures.obstacles[..] {
        [] if does_nothing(figures) => vec!["nothing comes of it in this situation".into()],
        all => all.iter().map(obstacle).collect(),
    }
}
