//! Puts what happens in a battle into words.

use tiltyard_game::ir::{Label, Piece, SIDE_NAMES};
use tiltyard_game::vocabulary::{Event, Placeholder};
use tiltyard_syntax::diagnostic::counted;

use super::campaign;
use super::numbers::{compared, is_just_off, keeping_side, readable};
use crate::engine::{Ending, Fill, Note, Outcome, Purpose, Roll, Side, State, UnitId, Wording};

/// The line for a note: the setup's own if it has one. `None` if the note is silent.
pub(super) fn line(state: &State, note: &Note, wording: Option<&Wording>) -> Option<String> {
    let Some(Wording { message, fill }) = wording else { return usual_line(state, note) };
    let pieces = message.0.iter().map(|piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Placeholder(placeholder) => filled(state, fill, *placeholder),
    });
    Some(pieces.collect::<String>()).filter(|line| !line.is_empty())
}

fn filled(state: &State, fill: &Fill, placeholder: Placeholder) -> String {
    let name = |unit: Option<UnitId>| unit.map(|unit| name_of(state, unit)).unwrap_or_default();
    let label = |label: Option<Label>| label.map(|label| label.name);
    let text = match placeholder {
        Placeholder::Owner => return name(fill.owner),
        Placeholder::Other => return name(fill.other),
        Placeholder::User => return name(fill.user),
        Placeholder::Target => return name(fill.target),
        Placeholder::Move => fill.move_name,
        Placeholder::Status => label(fill.status),
        Placeholder::Ability => label(fill.ability),
        Placeholder::Item => label(fill.item),
        Placeholder::Field => label(fill.field),
        Placeholder::Stat => label(fill.stat),
        Placeholder::Damage => return pending(fill.damage),
        Placeholder::Amount => return rounded(fill.amount),
        Placeholder::Stacks => return fill.stacks.to_string(),
        Placeholder::Side => return fill.side.map_or("", |side| SIDE_NAMES[side as usize]).into(),
    };
    text.map_or("", |text| &state.game.texts[text]).into()
}

fn usual_line(state: &State, note: &Note) -> Option<String> {
    let texts = &state.game.texts;
    let name = |unit: UnitId| name_of(state, unit);
    let hp = |unit: UnitId| format!("({}/{})", state[unit].health.hp, state[unit].health.max_hp);
    let place = |side: Option<Side>| {
        side.map_or(String::new(), |side| format!(" on {}'s side", SIDE_NAMES[side as usize]))
    };
    let layers = |stacks: i32| if stacks > 1 { format!(" ×{stacks}") } else { String::new() };
    Some(match *note {
        Note::Encounter => campaign::encounter_line(state.run()?),
        Note::EncounterEnd { ending } => last_line(Outcome { ending, turns: state.turn }, |side| {
            ["The party", "The enemy"][side as usize].into()
        }),
        Note::Interlude { interlude } => campaign::interlude_line(state, interlude),
        Note::Phase { phase } => match &phase.name {
            Some(name) => format!("Phase {} begins: {name}.", state.phase()),
            None => format!("Phase {} begins.", state.phase()),
        },
        Note::Goal { winner: Side::First } => "The party has met its goal.".into(),
        Note::Goal { winner: Side::Second } => "The party has failed its goal.".into(),
        Note::Round => format!("Round {}", state.round()),
        Note::Turn { actor: None, .. } if state.has_rounds() => {
            format!("Action {}", state.action())
        }
        Note::Turn { actor: None, .. } => format!("Turn {}", state.turn),
        Note::Turn { actor: Some(actor), extra: false } => format!("Turn {}: {}", state.turn, name(actor)),
        Note::Turn { actor: Some(actor), extra: true } => {
            format!("Turn {}: {}, extra turn", state.turn, name(actor))
        }
        Note::Entered { unit } if let Some(summoned) = state[unit].summoned => {
            format!("{} summons {} {}.", name(summoned.by), name(unit), hp(unit))
        }
        Note::Dismissed { unit } => format!("{} leaves.", name(unit)),
        Note::Skipped { unit, status } => {
            format!("{} loses its turn to {}.", name(unit), &texts[status.passive.label.name])
        }
        Note::Modified { unit, by, reason, from, to } => format!(
            "{}'s {}: {}, {} to {}.",
            name(unit),
            &texts[by.name],
            &texts[reason],
            rounded(from),
            rounded(to)
        ),
        Note::Adjusted { value, from, to, .. } => {
            let shown = if Event::ModifyDamageDealt.adjusts() == Some(value) { pending } else { rounded };
            format!("{value} {} to {}.", shown(from), shown(to))
        }
        Note::Parried { unit, status } => {
            format!("{}'s {} cancels the hit.", name(unit), &texts[status.passive.label.name])
        }
        Note::StacksTaken { unit, status, taken, left } => format!(
            "{} loses {} of {} ({left} left).",
            name(unit),
            counted(taken as usize, "stack"),
            &texts[status.passive.label.name]
        ),
        Note::Ticked { unit, status, amount } => {
            format!("{}'s {} ticks for {amount}.", name(unit), &texts[status.passive.label.name])
        }
        Note::Granted { unit, status, stacks, by } => format!(
            "{} holds {}{}, by {}.",
            name(unit),
            &texts[status.passive.label.name],
            layers(stacks),
            &texts[by.label.name]
        ),
        Note::SpeedChanged { unit, speed, left } => {
            format!("{}'s speed is now {speed}, with {left} left to wait.", name(unit))
        }
        Note::Entered { unit } => {
            format!("{} sends in {} {}.", SIDE_NAMES[state[unit].side as usize], name(unit), hp(unit))
        }
        Note::Left { unit, forced: true } => format!("{} is forced off the field.", name(unit)),
        Note::Left { unit, forced: false } => format!("{} withdraws.", name(unit)),
        Note::Waited { unit } => format!("{} waits.", name(unit)),
        Note::Unusable { unit, def } => {
            format!("{} can no longer use {}.", name(unit), state.game.title(def))
        }
        Note::Used { unit, def } => format!("{} uses {}.", name(unit), state.game.title(def)),
        Note::Cancelled { unit, def } => format!("{}'s {} is stopped.", name(unit), state.game.title(def)),
        Note::Failed { unit } => format!("It does nothing for {}.", name(unit)),
        Note::Missed { target, out_of_reach: true, .. } => format!("{} is out of reach.", name(target)),
        Note::Missed { target, .. } => format!("It misses {}.", name(target)),
        Note::Critical { .. } => "A critical hit!".into(),
        Note::Damaged { unit, lost, absorbed: 0, .. } => {
            format!("{} loses {lost} HP {}.", name(unit), hp(unit))
        }
        Note::Damaged { unit, lost: 0, absorbed, .. } => format!("{}'s shield takes {absorbed}.", name(unit)),
        Note::Damaged { unit, lost, absorbed, .. } => {
            format!("{}'s shield takes {absorbed}, and it loses {lost} HP {}.", name(unit), hp(unit))
        }
        Note::Healed { unit, amount, .. } => format!("{} regains {amount} HP {}.", name(unit), hp(unit)),
        Note::Shielded { unit, amount } => format!("{} gains a shield of {amount}.", name(unit)),
        Note::Fainted { unit, .. } => format!("{} faints.", name(unit)),
        Note::Revived { unit, .. } if state[unit].slot.is_some() => {
            format!("{} is revived {}.", name(unit), hp(unit))
        }
        Note::Revived { unit, .. } => format!("{} is revived on the bench {}.", name(unit), hp(unit)),
        Note::ReviveBlocked { unit } => format!("{} can no longer be revived.", name(unit)),
        Note::StatusApplied { unit, status, stacks, counter, kept_move } => {
            let kept = kept_move.map_or(String::new(), |def| format!(" on {}", state.game.title(def)));
            let counter = if counter > 0 { format!(" (counter {counter})") } else { String::new() };
            format!(
                "{} gets {}{}{kept}{counter}.",
                name(unit),
                &texts[status.passive.label.name],
                layers(stacks)
            )
        }
        Note::CounterChanged { unit, status, counter } => {
            format!("{}'s {} counter goes to {counter}.", name(unit), &texts[status.passive.label.name])
        }
        Note::ResourceChanged { unit, resource, change } => {
            let def = &state.game.rules.resources[resource];
            let verb = if change > 0 { "gains" } else { "spends" };
            format!(
                "{} {verb} {} {} ({}/{}).",
                name(unit),
                change.abs(),
                &texts[def.label.name],
                state.resource(unit, resource),
                def.max
            )
        }
        Note::Charging { unit, def } => format!("{} readies {}.", name(unit), state.game.title(def)),
        Note::Rolled { roll, about } => roll_line(roll, about.map(|label| &texts[label.name])),
        Note::Overridden { unit, change, from, reason } => {
            super::overrides::line(state, (unit, &name(unit)), change, from, reason)
        }
        Note::StatusRemoved { unit, status } => {
            format!("{}'s {} ends.", name(unit), &texts[status.passive.label.name])
        }
        Note::StageChanged { unit, stat, asked, change } => {
            let (whose, stage) = (name(unit), state[unit].stats[stat].stage);
            let stat = &texts[state.game.stats[stat].label.name];
            match change {
                0 => format!("{whose}'s {stat} can go no {}.", if asked > 0 { "higher" } else { "lower" }),
                _ => format!(
                    "{whose}'s {stat} {} to stage {stage:+}.",
                    if change > 0 { "rises" } else { "falls" }
                ),
            }
        }
        Note::StagesCopied { unit, from } => format!("{} copies the stages of {}.", name(unit), name(from)),
        Note::StagesCleared { unit } => format!("{}'s stats are back to normal.", name(unit)),
        // Rounding a stat is not worth a line.
        Note::StatStored { from, to, .. } if (from - to).abs() < 1.0 => return None,
        Note::StatStored { unit, stat, from, to } => {
            let stat = &texts[state.game.stats[stat].label.name];
            format!("{}'s {stat} goes from {} to {}.", name(unit), rounded(from), rounded(to))
        }
        Note::TypesCopied { unit, from } => format!("{} takes on the types of {}.", name(unit), name(from)),
        Note::Transformed { unit, from } => format!("{} turns into {}.", name(unit), name(from)),
        Note::MoveCopied { unit, def, replaced } => {
            format!(
                "{} knows {} in place of {}.",
                name(unit),
                state.game.title(def),
                state.game.title(replaced)
            )
        }
        Note::DecoyHit { unit, status, amount, left } => {
            format!("{}'s {} takes {amount} ({left} left).", name(unit), &texts[status.passive.label.name])
        }
        Note::BarMoved { unit, percent } => {
            let now = keeping_side(state.gauge(unit), 100.0, 0);
            format!("{}'s bar moves {} to {now}%.", name(unit), if percent > 0.0 { "on" } else { "back" })
        }
        Note::PpChanged { unit, def, change } => format!(
            "{}'s {} {} {} PP.",
            name(unit),
            state.game.title(def),
            if change > 0 { "regains" } else { "loses" },
            change.abs()
        ),
        Note::TypeChanged { unit, element } => {
            format!("{} takes the type {}.", name(unit), &texts[state.game.types[element].id])
        }
        Note::Reflected { unit, def } => format!("{} reflects {}.", name(unit), state.game.title(def)),
        Note::CooldownsChanged { unit, turns, only: Some(def) } => format!(
            "{}'s {} must wait {} {}.",
            name(unit),
            state.game.title(def),
            counted(turns.unsigned_abs() as usize, "turn"),
            if turns > 0 { "more" } else { "less" }
        ),
        Note::CooldownsChanged { unit, turns, only: None } => {
            let way = if turns > 0 { "longer" } else { "shorter" };
            format!(
                "{}'s cooldowns grow {} {way}.",
                name(unit),
                counted(turns.unsigned_abs() as usize, "turn")
            )
        }
        Note::ItemConsumed { unit, item } => {
            format!("{}'s {} is used up.", name(unit), &texts[item.label.name])
        }
        Note::ItemTaken { unit, item, from } => {
            format!("{} gets {} from {}.", name(unit), &texts[item.label.name], name(from))
        }
        Note::Redirected { unit, status, def } => {
            format!(
                "{}'s {} draws {} to it.",
                name(unit),
                &texts[status.passive.label.name],
                state.game.title(def)
            )
        }
        Note::ExtraTurn { unit } => format!("{} earns an extra turn.", name(unit)),
        Note::FieldSet { field, side, stacks } => {
            format!("{}{} begins{}.", &texts[field.passive.label.name], layers(stacks), place(side))
        }
        Note::FieldRemoved { field, side } => {
            format!("{} ends{}.", &texts[field.passive.label.name], place(side))
        }
        // These have only the setup's words, or none.
        Note::Chose { .. }
        | Note::ChoseReplacement { .. }
        | Note::WorkedOut { .. }
        | Note::Blocked { .. }
        | Note::Matchup { .. }
        | Note::SpecialHit { .. }
        | Note::Message => return None,
    })
}

fn roll_line(Roll { purpose, value, under, is_supplied }: Roll, about: Option<&str>) -> String {
    let (what, outcomes) = match purpose {
        Purpose::Hit => ("Accuracy", ["a miss", "a hit"]),
        Purpose::Crit => ("Critical", ["no", "yes"]),
        Purpose::Tie => ("Speed tie", ["the later in the line-up first", "the earlier in the line-up first"]),
        Purpose::Chance | Purpose::Roll | Purpose::Target => (about.unwrap_or("Chance"), ["no", "yes"]),
    };
    let verb = if is_supplied { "the referee supplies" } else { "rolled" };
    match under {
        Some(under) => {
            let [rolled, needed] = compared([100.0 * value, 100.0 * under], 2);
            format!(
                "{what}: {verb} {rolled}, needing under {needed}: {}.",
                outcomes[usize::from(value < under)]
            )
        }
        None => format!("{what}: {verb} {}.", rounded(value)),
    }
}

/// How a battle or a run has ended. `team` names the team in a seat.
pub fn closing_line(state: &State, outcome: Outcome, team: impl Fn(Side) -> String) -> String {
    match state.run() {
        Some(run) => campaign::last_line(run, outcome),
        None => last_line(outcome, team),
    }
}

fn last_line(outcome: Outcome, team: impl Fn(Side) -> String) -> String {
    let turns = counted(outcome.turns as usize, "turn");
    match outcome.ending {
        Ending::Won(side) => format!("{} wins in {turns}.", team(side)),
        Ending::BothFell => format!("A draw: both sides have fainted, after {turns}."),
        Ending::TurnLimit => format!("A draw: the limit of {turns} is reached."),
        Ending::Standstill => format!("A draw: nobody can bring it to an end, after {turns}."),
        Ending::Unfinished => format!("A draw: the battle is unfinished after {turns}."),
    }
}

/// To two decimals, or to more beside a whole number or a half.
pub(super) fn rounded(number: f64) -> String {
    readable(number, 2)
}

/// Damage that multipliers have left a hair from a whole number is dealt as that number.
fn pending(damage: f64) -> String {
    if is_just_off(damage) { rounded((2.0 * damage).round() / 2.0) } else { rounded(damage) }
}

/// On a board and among enemies, where several may have one name, it is followed by the monster's number in its team.
pub(super) fn name_of(state: &State, id: UnitId) -> String {
    let (unit, texts) = (&state[id], &state.game.texts);
    let has_namesake = |side| {
        (state.game.rules.board.is_some() || state.has_party())
            && state
                .members_and_summons(side)
                .any(|other| other != id && state[other].identity.names.plain == unit.identity.names.plain)
    };
    let name = if has_namesake(unit.side.opposite()) {
        unit.identity.names.with_side[unit.side as usize]
    } else {
        unit.identity.name
    };
    if has_namesake(unit.side) {
        format!("{} {}", &texts[name], unit.identity.place + 1)
    } else {
        texts[name].into()
    }
}
