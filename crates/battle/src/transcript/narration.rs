//! Puts what happens in a battle into words.

use std::fmt::Display;

use tiltyard_game::ir::{Label, Message, Piece};
use tiltyard_game::vocabulary::{Event, Placeholder, Word};
use tiltyard_words::{Language, say};

use super::campaign;
use super::numbers::{compared, is_just_off, keeping_side, readable};
use crate::engine::state::unit::Identity;
use crate::engine::{Ending, Fill, Note, Outcome, Purpose, Roll, Side, State, UnitId, Wording};

/// The line for a note: the setup's own if it has one. `None` if the note is silent.
pub(super) fn line(
    language: Language,
    state: &State,
    note: &Note,
    wording: Option<&Wording>,
) -> Option<String> {
    let Some(Wording { message, fill }) = wording else { return usual_line(language, state, note) };
    let pieces = message.0.iter().map(|piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Placeholder(placeholder) => filled(language, state, fill, *placeholder),
    });
    let line = translated(language, state, message, fill).unwrap_or_else(|| pieces.collect());
    Some(line).filter(|line| !line.is_empty())
}

/// A format's stock messages reach a battle as the game's own, so they are known by their words.
fn translated(language: Language, state: &State, message: &Message, fill: &Fill) -> Option<String> {
    if language == Language::English {
        return None;
    }
    let (mut id, mut values) = (String::from("stock"), Vec::new());
    for piece in message.0.iter() {
        match piece {
            Piece::Text(text) => {
                let words =
                    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
                id.extend(words.map(|word| format!("-{}", word.to_lowercase())));
            }
            Piece::Placeholder(placeholder) => {
                id += &format!("-_{}", placeholder.text());
                values.push((placeholder.text(), filled(language, state, fill, *placeholder)));
            }
        }
    }
    let arguments: Vec<_> = values.iter().map(|(name, value)| (*name, value as &dyn Display)).collect();
    language.say_if_known(&id, &arguments)
}

fn filled(language: Language, state: &State, fill: &Fill, placeholder: Placeholder) -> String {
    let name = |unit: Option<UnitId>| unit.map(|unit| name_of(language, state, unit)).unwrap_or_default();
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
        Placeholder::Side => return fill.side.map(|side| language.side(side as usize)).unwrap_or_default(),
    };
    text.map_or("", |text| &state.game.texts[text]).into()
}

fn usual_line(language: Language, state: &State, note: &Note) -> Option<String> {
    let texts = &state.game.texts;
    let name = |unit: UnitId| name_of(language, state, unit);
    let hp = |unit: UnitId| format!("({}/{})", state[unit].health.hp, state[unit].health.max_hp);
    let place = |side: Option<Side>| {
        side.map_or(String::new(), |side| {
            say!(language, "battle-on-side", side = language.side(side as usize))
        })
    };
    let layers = |stacks: i32| if stacks > 1 { format!(" ×{stacks}") } else { String::new() };
    Some(match *note {
        Note::Encounter => campaign::encounter_line(language, state.run()?),
        Note::EncounterEnd { ending } => last_line(language, Outcome { ending, turns: state.turn }, |side| {
            [language.text("battle-the-party"), language.text("battle-the-enemy")][side as usize].into()
        }),
        Note::Interlude { interlude } => campaign::interlude_line(language, state, interlude),
        Note::Phase { phase } => match &phase.name {
            Some(name) => say!(language, "battle-phase-begins", number = state.phase(), name),
            None => say!(language, "battle-phase-begins-number", number = state.phase()),
        },
        Note::Goal { winner: Side::First } => language.text("battle-the-party-has-met-its").into(),
        Note::Goal { winner: Side::Second } => language.text("battle-the-party-has-failed-its").into(),
        Note::Round => say!(language, "battle-round", number = state.round()),
        Note::Turn { actor: None, .. } if state.has_rounds() => {
            say!(language, "battle-action", number = state.action())
        }
        Note::Turn { actor: None, .. } => say!(language, "battle-turn", number = state.turn),
        Note::Turn { actor: Some(actor), extra: false } => {
            say!(language, "battle-turn-number", number = state.turn, monster = name(actor))
        }
        Note::Turn { actor: Some(actor), extra: true } => {
            say!(language, "battle-turn-extra-turn", number = state.turn, monster = name(actor))
        }
        Note::Entered { unit } if let Some(summoned) = state[unit].summoned => {
            say!(
                language,
                "battle-summons",
                summoner = name(summoned.by),
                monster = name(unit),
                hp = hp(unit)
            )
        }
        Note::Dismissed { unit } => say!(language, "battle-leaves", monster = name(unit)),
        Note::Skipped { unit, status } => {
            say!(
                language,
                "battle-loses-its-turn-to",
                monster = name(unit),
                status = &texts[status.passive.label.name]
            )
        }
        Note::Modified { unit, by, reason, from, to } => say!(
            language,
            "battle-to",
            monster = name(unit),
            cause = &texts[by.name],
            reason = &texts[reason],
            from = rounded(from),
            to = rounded(to)
        ),
        Note::Adjusted { value, from, to, .. } => {
            let shown = if Event::ModifyDamageDealt.adjusts() == Some(value) { pending } else { rounded };
            let value = language.term("value", value);
            say!(language, "battle-to-value", value, from = shown(from), to = shown(to))
        }
        Note::Parried { unit, status } => {
            say!(
                language,
                "battle-cancels-the-hit",
                monster = name(unit),
                status = &texts[status.passive.label.name]
            )
        }
        Note::StacksTaken { unit, status, taken, left } => say!(
            language,
            "battle-loses-of-left",
            monster = name(unit),
            stacks = language.counted(taken as usize, "stack"),
            status = &texts[status.passive.label.name],
            left
        ),
        Note::Ticked { unit, status, amount } => {
            say!(
                language,
                "battle-ticks-for",
                monster = name(unit),
                status = &texts[status.passive.label.name],
                amount
            )
        }
        Note::Granted { unit, status, stacks, by } => say!(
            language,
            "battle-holds-by",
            monster = name(unit),
            status = &texts[status.passive.label.name],
            stacks = layers(stacks),
            cause = &texts[by.label.name]
        ),
        Note::SpeedChanged { unit, speed, left } => {
            say!(language, "battle-speed-is-now-with-left", monster = name(unit), speed, left)
        }
        Note::Entered { unit } => {
            say!(
                language,
                "battle-sends-in",
                side = language.side(state[unit].side as usize),
                monster = name(unit),
                hp = hp(unit)
            )
        }
        Note::Left { unit, forced: true } => {
            say!(language, "battle-is-forced-off-the-field", monster = name(unit))
        }
        Note::Left { unit, forced: false } => say!(language, "battle-withdraws", monster = name(unit)),
        Note::Waited { unit } => say!(language, "battle-waits", monster = name(unit)),
        Note::Unusable { unit, def } => {
            say!(language, "battle-can-no-longer-use", monster = name(unit), name = state.game.title(def))
        }
        Note::Used { unit, def } => {
            say!(language, "battle-uses", monster = name(unit), name = state.game.title(def))
        }
        Note::Cancelled { unit, def } => {
            say!(language, "battle-is-stopped", monster = name(unit), name = state.game.title(def))
        }
        Note::Failed { unit } => say!(language, "battle-it-does-nothing-for", monster = name(unit)),
        Note::Missed { target, out_of_reach: true, .. } => {
            say!(language, "battle-is-out-of-reach", monster = name(target))
        }
        Note::Missed { target, .. } => say!(language, "battle-it-misses", monster = name(target)),
        Note::Critical { .. } => language.text("battle-a-critical-hit").into(),
        Note::Damaged { unit, lost, absorbed: 0, .. } => {
            say!(language, "battle-loses-hp", monster = name(unit), lost, hp = hp(unit))
        }
        Note::Damaged { unit, lost: 0, absorbed, .. } => {
            say!(language, "battle-shield-takes", monster = name(unit), absorbed)
        }
        Note::Damaged { unit, lost, absorbed, .. } => {
            say!(
                language,
                "battle-shield-takes-and-it-loses",
                monster = name(unit),
                absorbed,
                lost,
                hp = hp(unit)
            )
        }
        Note::Healed { unit, amount, .. } => {
            say!(language, "battle-regains-hp", monster = name(unit), amount, hp = hp(unit))
        }
        Note::Shielded { unit, amount } => {
            say!(language, "battle-gains-a-shield-of", monster = name(unit), amount)
        }
        Note::Fainted { unit, .. } => say!(language, "battle-faints", monster = name(unit)),
        Note::Revived { unit, .. } if state[unit].slot.is_some() => {
            say!(language, "battle-is-revived", monster = name(unit), hp = hp(unit))
        }
        Note::Revived { unit, .. } => {
            say!(language, "battle-is-revived-on-the-bench", monster = name(unit), hp = hp(unit))
        }
        Note::ReviveBlocked { unit } => {
            say!(language, "battle-can-no-longer-be-revived", monster = name(unit))
        }
        Note::StatusApplied { unit, status, stacks, counter, kept_move } => {
            let kept = kept_move
                .map_or(String::new(), |def| say!(language, "battle-on", name = state.game.title(def)));
            let counter = if counter > 0 { say!(language, "battle-counter", counter) } else { String::new() };
            say!(
                language,
                "battle-gets",
                monster = name(unit),
                status = &texts[status.passive.label.name],
                stacks = layers(stacks),
                kept,
                counter
            )
        }
        Note::CounterChanged { unit, status, counter } => {
            say!(
                language,
                "battle-counter-goes-to",
                monster = name(unit),
                status = &texts[status.passive.label.name],
                counter
            )
        }
        Note::ResourceChanged { unit, resource, change } => {
            let def = &state.game.rules.resources[resource];
            let verb =
                if change > 0 { language.text("battle-gains") } else { language.text("battle-spends") };
            format!(
                "{} {verb} {} {} ({}/{}).",
                name(unit),
                change.abs(),
                &texts[def.label.name],
                state.resource(unit, resource),
                def.max
            )
        }
        Note::Charging { unit, def } => {
            say!(language, "battle-readies", monster = name(unit), name = state.game.title(def))
        }
        Note::Rolled { roll, about } => roll_line(language, roll, about.map(|label| &texts[label.name])),
        Note::Overridden { unit, change, from, reason } => {
            super::overrides::line(state, (unit, &name(unit)), change, from, reason)
        }
        Note::StatusRemoved { unit, status } => {
            say!(language, "battle-ends", monster = name(unit), status = &texts[status.passive.label.name])
        }
        Note::StageChanged { unit, stat, asked, change } => {
            let (whose, stage) = (name(unit), state[unit].stats[stat].stage);
            let stat = &texts[state.game.stats[stat].label.name];
            match change {
                0 => say!(
                    language,
                    "battle-can-go-no",
                    monster = whose,
                    stat,
                    way = if asked > 0 {
                        language.text("battle-higher")
                    } else {
                        language.text("battle-lower")
                    }
                ),
                _ => say!(
                    language,
                    "battle-to-stage",
                    monster = whose,
                    stat,
                    verb = if change > 0 {
                        language.text("battle-rises")
                    } else {
                        language.text("battle-falls")
                    },
                    stage = format!("{stage:+}")
                ),
            }
        }
        Note::StagesCopied { unit, from } => {
            say!(language, "battle-copies-the-stages-of", monster = name(unit), other = name(from))
        }
        Note::StagesCleared { unit } => {
            say!(language, "battle-stats-are-back-to-normal", monster = name(unit))
        }
        // Rounding a stat is not worth a line.
        Note::StatStored { from, to, .. } if (from - to).abs() < 1.0 => return None,
        Note::StatStored { unit, stat, from, to } => {
            let stat = &texts[state.game.stats[stat].label.name];
            say!(
                language,
                "battle-goes-from-to",
                monster = name(unit),
                stat,
                from = rounded(from),
                to = rounded(to)
            )
        }
        Note::TypesCopied { unit, from } => {
            say!(language, "battle-takes-on-the-types-of", monster = name(unit), other = name(from))
        }
        Note::Transformed { unit, from } => {
            say!(language, "battle-turns-into", monster = name(unit), other = name(from))
        }
        Note::MoveCopied { unit, def, replaced } => {
            say!(
                language,
                "battle-knows-in-place-of",
                monster = name(unit),
                name = state.game.title(def),
                replaced = state.game.title(replaced)
            )
        }
        Note::DecoyHit { unit, status, amount, left } => {
            say!(
                language,
                "battle-takes-left",
                monster = name(unit),
                status = &texts[status.passive.label.name],
                amount,
                left
            )
        }
        Note::BarMoved { unit, percent } => {
            let now = keeping_side(state.gauge(unit), 100.0, 0);
            let is_on = if percent > 0.0 { "yes" } else { "no" };
            say!(language, "battle-bar-moves-to", monster = name(unit), is_on, now)
        }
        Note::PpChanged { unit, def, change } => say!(
            language,
            "battle-pp",
            monster = name(unit),
            name = state.game.title(def),
            verb = if change > 0 { language.text("battle-regains") } else { language.text("battle-loses") },
            amount = change.abs()
        ),
        Note::TypeChanged { unit, element } => {
            say!(
                language,
                "battle-takes-the-type",
                monster = name(unit),
                element = &texts[state.game.types[element].id]
            )
        }
        Note::Reflected { unit, def } => {
            say!(language, "battle-reflects", monster = name(unit), name = state.game.title(def))
        }
        Note::CooldownsChanged { unit, turns, only: Some(def) } => say!(
            language,
            "battle-must-wait",
            monster = name(unit),
            name = state.game.title(def),
            turns = language.counted(turns.unsigned_abs() as usize, "turn"),
            way = if turns > 0 { language.text("battle-more") } else { language.text("battle-less") }
        ),
        Note::CooldownsChanged { unit, turns, only: None } => {
            let way =
                if turns > 0 { language.text("battle-longer") } else { language.text("battle-shorter") };
            say!(
                language,
                "battle-cooldowns-grow",
                monster = name(unit),
                turns = language.counted(turns.unsigned_abs() as usize, "turn"),
                way
            )
        }
        Note::ItemConsumed { unit, item } => {
            say!(language, "battle-is-used-up", monster = name(unit), item = &texts[item.label.name])
        }
        Note::ItemTaken { unit, item, from } => {
            say!(
                language,
                "battle-gets-from",
                monster = name(unit),
                item = &texts[item.label.name],
                other = name(from)
            )
        }
        Note::Redirected { unit, status, def } => {
            say!(
                language,
                "battle-draws-to-it",
                monster = name(unit),
                status = &texts[status.passive.label.name],
                name = state.game.title(def)
            )
        }
        Note::ExtraTurn { unit } => say!(language, "battle-earns-an-extra-turn", monster = name(unit)),
        Note::FieldSet { field, side, stacks } => {
            say!(
                language,
                "battle-begins",
                field = &texts[field.passive.label.name],
                stacks = layers(stacks),
                place = place(side)
            )
        }
        Note::FieldRemoved { field, side } => {
            say!(language, "battle-ends-field", field = &texts[field.passive.label.name], place = place(side))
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

fn roll_line(
    language: Language,
    Roll { purpose, value, under, is_supplied }: Roll,
    about: Option<&str>,
) -> String {
    let (what, outcomes) = match purpose {
        Purpose::Hit => (
            language.text("battle-accuracy"),
            [language.text("battle-a-miss"), language.text("battle-a-hit")],
        ),
        Purpose::Crit => {
            (language.text("battle-critical"), [language.text("battle-no"), language.text("battle-yes")])
        }
        Purpose::Tie => (
            language.text("battle-speed-tie"),
            [language.text("battle-the-later-in-the-line"), language.text("battle-the-earlier-in-the-line")],
        ),
        Purpose::Chance | Purpose::Roll | Purpose::Target => (
            about.unwrap_or(language.text("battle-chance")),
            [language.text("battle-no"), language.text("battle-yes")],
        ),
    };
    let verb = if is_supplied {
        language.text("battle-the-referee-supplies")
    } else {
        language.text("battle-rolled")
    };
    match under {
        Some(under) => {
            let [rolled, needed] = compared([100.0 * value, 100.0 * under], 2);
            say!(
                language,
                "battle-needing-under",
                what,
                verb,
                rolled,
                needed,
                outcome = outcomes[usize::from(value < under)]
            )
        }
        None => format!("{what}: {verb} {}.", rounded(value)),
    }
}

/// How a battle or a run has ended. `team` names the team in a seat.
pub fn closing_line(
    language: Language,
    state: &State,
    outcome: Outcome,
    team: impl Fn(Side) -> String,
) -> String {
    match state.run() {
        Some(run) => campaign::last_line(language, run, outcome),
        None => last_line(language, outcome, team),
    }
}

fn last_line(language: Language, outcome: Outcome, team: impl Fn(Side) -> String) -> String {
    let turns = language.counted(outcome.turns as usize, "turn");
    match outcome.ending {
        Ending::Won(side) => say!(language, "battle-wins-in", team = team(side), turns),
        Ending::BothFell => say!(language, "battle-a-draw-both-sides-have", turns),
        Ending::TurnLimit => say!(language, "battle-a-draw-the-limit-of", turns),
        Ending::Standstill => say!(language, "battle-a-draw-nobody-can-bring", turns),
        Ending::Unfinished => say!(language, "battle-a-draw-the-battle-is", turns),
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
pub(super) fn name_of(language: Language, state: &State, id: UnitId) -> String {
    let (unit, texts) = (&state[id], &state.game.texts);
    let has_namesake = |side| {
        (state.game.rules.board.is_some() || state.has_party())
            && state
                .members_and_summons(side)
                .any(|other| other != id && state[other].identity.names.plain == unit.identity.names.plain)
    };
    let Identity { names, name, place, .. } = unit.identity;
    let name = match has_namesake(unit.side.opposite()) || name == names.with_side[unit.side as usize] {
        true => format!("{} ({})", &texts[names.plain], language.side(unit.side as usize)),
        false => texts[name].into(),
    };
    if has_namesake(unit.side) { format!("{name} {}", place + 1) } else { name }
}
