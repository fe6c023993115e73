//! What happens in a battle, as JSON objects.

use serde_json::{Map, Value, json};
use tiltyard_game::ir::{Game, Label, Move};
use tiltyard_game::vocabulary::{LogEvent, Word};
use tiltyard_syntax::json::{merged, number};

use crate::engine::{Choice, Decision, Ending, Lineup, Note, Outcome, Side, State, Unit, UnitId};
use crate::{Seating, TeamId};

pub struct Events<'a, 'g> {
    pub state: &'a State<'g>,
    pub seating: Seating,
}

/// As logs and frames write it.
pub fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Won(_) => "victory",
        Ending::BothFell => "both_fainted",
        Ending::TurnLimit => "turn_limit",
        Ending::Standstill => "standstill",
        Ending::Unfinished => "unfinished",
    }
}

/// Adds a key that only some games have.
fn with(mut object: Value, key: &str, value: Option<impl Into<Value>>) -> Value {
    value.into_iter().for_each(|value| object[key] = value.into());
    object
}

/// Every monster as it starts, by tag. `lineups` are by team.
pub fn roster(game: &Game, lineups: &[Lineup; 2]) -> Map<String, Value> {
    let units = TeamId::BOTH
        .into_iter()
        .flat_map(|team| lineups[team as usize].members().iter().map(move |unit| (team, unit)));
    roster_of(game, units)
}

fn roster_of<'a, 'g: 'a>(
    game: &Game,
    units: impl Iterator<Item = (TeamId, &'a Unit<'g>)>,
) -> Map<String, Value> {
    let id = |label: Label| &game.texts[label.id];
    let monsters = units.map(|(team, unit)| {
        let monster = json!({
            "species": &game.texts[unit.identity.species.id], "name": &game.texts[unit.identity.name], "level": unit.identity.level, "max_hp": unit.health.max_hp,
            "ability": unit.ability.map(|ability| id(ability.label)), "item": unit.item.map(|item| id(item.label)),
            "moves": unit.plain_moves().map(|def| id(def.label)).collect::<Vec<_>>(), });

        let monster = with(monster, "attachment", unit.attachment().map(|status| id(status.passive.label)));
        (format!("{}{}", team.letter(), unit.identity.place + 1), monster)
    });
    monsters.collect()
}

impl Events<'_, '_> {
    pub fn event(&self, note: &Note) -> Value {
        let state = self.state;
        let tag = |unit: UnitId| self.seating.tag(&state[unit]);
        let id = |label: Label| &state.game.texts[label.id];
        let by = |def: Option<&Move>| def.map(|def| id(def.label));
        let number_of_encounter = || state.run().map(|run| run.step + 1);
        let (name, keys) = match *note {
            Note::Encounter => {
                let enemies =
                    state.units.iter().filter(|unit| unit.side == Side::Second).map(|unit| (TeamId::B, unit));
                (
                    LogEvent::Encounter,
                    json!({
                        "encounter": number_of_encounter(),
                        "name": state.run().map(|run| &run.def().name),
                        "team": state.run().and_then(|run| Some(&run.campaign.teams[run.team?].0)),
                        "monsters": roster_of(state.game, enemies),
                        "state": self.snapshot(),
                    }),
                )
            }
            Note::EncounterEnd { ending } => (
                LogEvent::EncounterEnd,
                json!({ "encounter": number_of_encounter(), "winner": self.winner(ending), "ending": ending_name(ending) }),
            ),
            Note::Interlude { interlude } => {
                let rewards =
                    interlude.rewards.iter().map(|&(reward, count)| (&state.game.moves[reward], count));
                (
                    LogEvent::Interlude,
                    json!({ "levels": interlude.levels, "rewards": self.counts(rewards), "rest": interlude.rest.is_some(), "state": self.snapshot() }),
                )
            }
            Note::Phase { phase } => (LogEvent::Phase, json!({ "phase": state.phase(), "name": phase.name })),
            Note::Goal { winner } => (LogEvent::Goal, json!({ "winner": self.letter(winner) })),
            Note::Round => (LogEvent::Round, json!({ "round": state.round() })),
            Note::Turn { actor, extra } => (
                LogEvent::Turn,
                with(json!({ "actor": actor.map(tag), "extra": extra }), "time", state.clock()),
            ),
            Note::Chose { prompt, choice } => {
                let choice = self.choice(choice);
                let mut moves: Vec<_> = prompt.moves.iter().map(|option| id(option.def.label)).collect();
                moves.dedup();
                let (side, actor) = (self.letter(state[prompt.actor].side), tag(prompt.actor));
                (
                    LogEvent::Prompt,
                    json!({ "side": side, "actor": actor, "moves": moves, "choice": choice, "state": self.snapshot() }),
                )
            }
            Note::ChoseReplacement { entrant } => {
                let side = self.letter(state[entrant].side);
                (
                    LogEvent::Prompt,
                    json!({ "side": side, "choice": { "send": tag(entrant) }, "state": self.snapshot() }),
                )
            }
            Note::Entered { unit } => {
                let keys = with(
                    json!({ "monster": tag(unit) }),
                    "cell",
                    state.cell(unit).map(|cell| cell.to_string()),
                );
                (LogEvent::Enter, with(keys, "source", state[unit].summoned.map(|summoned| tag(summoned.by))))
            }
            Note::Dismissed { unit } => (LogEvent::Leave, json!({ "monster": tag(unit), "forced": true })),
            Note::Skipped { unit, status } => {
                (LogEvent::Wait, json!({ "monster": tag(unit), "status": id(status.passive.label) }))
            }
            Note::Modified { unit, by, reason, from, to } => (
                LogEvent::Modify,
                json!({ "monster": tag(unit), "reason": &state.game.texts[reason], "by": id(by), "from": number(from), "to": number(to) }),
            ),
            Note::Adjusted { unit, value, from, to } => (
                LogEvent::Adjust,
                json!({ "monster": tag(unit), "value": value, "from": number(from), "to": number(to) }),
            ),
            Note::Parried { unit, status } => {
                (LogEvent::Parry, json!({ "monster": tag(unit), "status": id(status.passive.label) }))
            }
            Note::StacksTaken { unit, status, taken, left } => (
                LogEvent::Stacks,
                json!({ "monster": tag(unit), "status": id(status.passive.label), "change": -taken, "stacks": left }),
            ),
            Note::Ticked { unit, status, amount } => (
                LogEvent::Tick,
                json!({ "monster": tag(unit), "status": id(status.passive.label), "amount": amount }),
            ),
            Note::Granted { unit, status, stacks, by } => (
                LogEvent::Grant,
                json!({ "monster": tag(unit), "status": id(status.passive.label), "stacks": stacks, "by": id(by.label) }),
            ),
            Note::SpeedChanged { unit, speed, left } => {
                (LogEvent::Speed, json!({ "monster": tag(unit), "speed": speed, "left": left }))
            }
            Note::Left { unit, forced } => {
                (LogEvent::Leave, json!({ "monster": tag(unit), "forced": forced }))
            }
            Note::Waited { unit } => (LogEvent::Wait, json!({ "monster": tag(unit) })),
            Note::Unusable { unit, def } => {
                (LogEvent::Unusable, json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::Charging { unit, def } => {
                (LogEvent::Charge, json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::Used { unit, def } => {
                (LogEvent::Move, merged(json!({ "monster": tag(unit) }), self.a_move(def)))
            }
            Note::Cancelled { unit, def } => {
                (LogEvent::Cancel, json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::Blocked { unit, field, .. } => {
                (LogEvent::Block, json!({ "monster": tag(unit), "field": id(field.passive.label) }))
            }
            Note::Failed { unit } => (LogEvent::Fail, json!({ "monster": tag(unit) })),
            Note::Missed { unit, target, out_of_reach } => (
                LogEvent::Miss,
                json!({ "monster": tag(target), "source": tag(unit), "out_of_reach": out_of_reach }),
            ),
            Note::Matchup { target, multiplier } => {
                (LogEvent::Matchup, json!({ "monster": tag(target), "multiplier": multiplier }))
            }
            Note::Critical { target } => (LogEvent::Crit, json!({ "monster": tag(target) })),
            Note::SpecialHit { target, hit_type } => (
                LogEvent::HitType,
                json!({ "monster": tag(target), "hit_type": &state.game.texts[hit_type.id] }),
            ),
            Note::Damaged { unit, lost, absorbed, source, credit, .. } => (
                LogEvent::Damage,
                json!({ "monster": tag(unit), "amount": lost, "absorbed": absorbed, "hp": state[unit].health.hp, "source": tag(source), "move": by(credit.own_move) }),
            ),
            Note::Healed { unit, amount, source, credit } => (
                LogEvent::Heal,
                json!({ "monster": tag(unit), "amount": amount, "hp": state[unit].health.hp, "source": tag(source), "move": by(credit.own_move) }),
            ),
            Note::Shielded { unit, amount } => {
                (LogEvent::Shield, json!({ "monster": tag(unit), "amount": amount }))
            }
            Note::Fainted { unit, source, credit } => (
                LogEvent::Faint,
                json!({ "monster": tag(unit), "source": tag(source), "move": by(credit.own_move) }),
            ),
            Note::Revived { unit, source, credit } => (
                LogEvent::Revive,
                json!({ "monster": tag(unit), "hp": state[unit].health.hp, "source": tag(source), "move": by(credit.own_move) }),
            ),
            Note::ReviveBlocked { unit } => (LogEvent::ReviveBlocked, json!({ "monster": tag(unit) })),
            Note::StatusApplied { unit, status, stacks, counter, kept_move } => {
                let keys =
                    json!({ "monster": tag(unit), "status": id(status.passive.label), "stacks": stacks });
                (
                    LogEvent::Status,
                    with(
                        with(keys, "move", by(kept_move)),
                        "counter",
                        (status.counter.is_some() || counter > 0).then_some(counter),
                    ),
                )
            }
            Note::CounterChanged { unit, status, counter } => (
                LogEvent::Counter,
                json!({ "monster": tag(unit), "status": id(status.passive.label), "counter": counter }),
            ),
            Note::ResourceChanged { unit, resource, change } => {
                let (id, amount) =
                    (id(state.game.rules.resources[resource].label), state.resource(unit, resource));
                (
                    LogEvent::Resource,
                    json!({ "monster": tag(unit), "resource": id, "change": change, "amount": amount }),
                )
            }
            Note::Rolled { roll, .. } => {
                let keys = json!({ "purpose": roll.purpose, "roll": roll.value, "under": roll.under });
                (LogEvent::Roll, with(keys, "supplied", roll.is_supplied.then_some(true)))
            }
            Note::Overridden { unit, change, from, reason } => {
                let keys = json!({ "monster": tag(unit), "from": from, "reason": reason });
                (LogEvent::Override, merged(keys, super::overrides::keys(state, unit, change)))
            }
            Note::WorkedOut { target, amount, .. } => {
                (LogEvent::WorkedOut, json!({ "monster": tag(target), "amount": amount }))
            }
            Note::StatusRemoved { unit, status } => {
                (LogEvent::StatusEnd, json!({ "monster": tag(unit), "status": id(status.passive.label) }))
            }
            Note::StageChanged { unit, stat, change, .. } => (
                LogEvent::Stage,
                json!({ "monster": tag(unit), "stat": id(state.game.stats[stat].label), "change": change }),
            ),
            Note::StagesCopied { unit, from } => {
                (LogEvent::StagesCopied, json!({ "monster": tag(unit), "source": tag(from) }))
            }
            Note::StagesCleared { unit } => (LogEvent::StagesCleared, json!({ "monster": tag(unit) })),
            Note::StatStored { unit, stat, from, to } => (
                LogEvent::Stat,
                json!({ "monster": tag(unit), "stat": id(state.game.stats[stat].label), "from": number(from), "to": number(to) }),
            ),
            Note::TypesCopied { unit, from } => {
                (LogEvent::TypesCopied, json!({ "monster": tag(unit), "source": tag(from) }))
            }
            Note::Transformed { unit, from } => {
                (LogEvent::Transform, json!({ "monster": tag(unit), "source": tag(from) }))
            }
            Note::MoveCopied { unit, def, replaced } => (
                LogEvent::MoveCopied,
                json!({ "monster": tag(unit), "move": id(def.label), "replaces": id(replaced.label) }),
            ),
            Note::DecoyHit { unit, status, amount, left } => (
                LogEvent::Decoy,
                json!({ "monster": tag(unit), "status": id(status.passive.label), "amount": amount, "left": left }),
            ),
            Note::BarMoved { unit, percent } => {
                (LogEvent::Gauge, json!({ "monster": tag(unit), "change": percent }))
            }
            Note::CooldownsChanged { unit, turns, only } => {
                (LogEvent::Cooldown, json!({ "monster": tag(unit), "change": turns, "move": by(only) }))
            }
            Note::PpChanged { unit, def, change } => {
                (LogEvent::Pp, json!({ "monster": tag(unit), "change": change, "move": id(def.label) }))
            }
            Note::TypeChanged { unit, element } => (
                LogEvent::Type,
                json!({ "monster": tag(unit), "type": &state.game.texts[state.game.types[element].id] }),
            ),
            Note::Reflected { unit, def } => {
                (LogEvent::Reflect, json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::ItemConsumed { unit, item } => {
                (LogEvent::ItemUsed, json!({ "monster": tag(unit), "item": id(item.label) }))
            }
            Note::ItemTaken { unit, item, from } => (
                LogEvent::ItemTaken,
                json!({ "monster": tag(unit), "item": id(item.label), "source": tag(from) }),
            ),
            Note::Redirected { unit, status, def } => (
                LogEvent::Redirect,
                json!({ "monster": tag(unit), "status": id(status.passive.label), "move": id(def.label) }),
            ),
            Note::ExtraTurn { unit } => (LogEvent::ExtraTurn, json!({ "monster": tag(unit) })),
            Note::FieldSet { field, side, stacks } => (
                LogEvent::Field,
                json!({ "field": id(field.passive.label), "side": side.map(|side| self.letter(side)), "stacks": stacks }),
            ),
            Note::FieldRemoved { field, side } => (
                LogEvent::FieldEnd,
                json!({ "field": id(field.passive.label), "side": side.map(|side| self.letter(side)) }),
            ),
            Note::Message => (LogEvent::Message, json!({})),
        };
        debug_assert!(
            keys.as_object().is_some_and(|keys| keys.keys().all(|key| name.keys().contains(&&**key)))
        );
        merged(json!({ "event": name.text(), "turn": state.turn }), keys)
    }

    fn a_move(&self, def: &Move) -> Value {
        let game = self.state.game;
        with(
            json!({ "move": &game.texts[def.label.id] }),
            "of",
            Some(game.part_ids(def)).filter(|parts| !parts.is_empty()),
        )
    }

    /// As a script writes it.
    pub fn choice(&self, choice: Choice) -> Value {
        let tag = |unit: UnitId| self.seating.tag(&self.state[unit]);

        match choice.decision() {
            Decision::Move(option, Some(target)) => {
                with(self.a_move(option.def), "target", Some(tag(target)))
            }
            Decision::Move(option, None) => {
                let named: Vec<_> = choice.named_targets(self.state).map(tag).collect();
                with(self.a_move(option.def), "target", Some(named).filter(|named| !named.is_empty()))
            }
            Decision::Switch(entrant) => json!({ "switch": tag(entrant) }),
            Decision::Pass | Decision::Wait => json!({ "pass": true }),
        }
    }

    fn winner(&self, ending: Ending) -> Option<&'static str> {
        if let Ending::Won(side) = ending { Some(self.letter(side)) } else { None }
    }

    /// By id.
    fn counts<'m>(&self, consumables: impl Iterator<Item = (&'m Move, i32)>) -> Map<String, Value> {
        consumables.map(|(def, count)| (self.state.game.texts[def.label.id].into(), count.into())).collect()
    }

    pub fn end(&self, outcome: Outcome) -> Value {
        let (winner, ending) = (self.winner(outcome.ending), ending_name(outcome.ending));
        json!({ "event": "end", "winner": winner, "turns": outcome.turns, "ending": ending, "state": self.snapshot() })
    }

    pub fn pause(&self) -> Value {
        json!({ "event": "pause", "turn": self.state.turn, "round": self.state.round(), "state": self.snapshot() })
    }

    fn snapshot(&self) -> Value {
        let (state, game) = (self.state, self.state.game);
        let id = |label: Label| game.texts[label.id].to_string();
        let units =
            TeamId::BOTH.into_iter().flat_map(|team| state.members_and_summons(self.seating.side(team)));
        let monsters = units.map(|unit| {
            let resources: Map<_, _> = game
                .rules
                .resources
                .entries()
                .map(|(resource, def)| (id(def.label), state.resource(unit, resource).into()))
                .collect();
            let unit = &state[unit];
            let statuses =
                unit.statuses.iter().map(|held| (id(held.def.passive.label), held.instance.stacks.into()));
            let staged = unit.stats.entries().filter(|(_, stat)| stat.stage != 0);
            let stages = staged.map(|(stat, value)| (id(game.stats[stat].label), value.stage.into()));
            let monster = json!({
                "hp": unit.health.hp,
                "active": unit.is_active(),
                "shield": unit.health.shield,
                "statuses": statuses.collect::<Map<_, _>>(),
                "stages": stages.collect::<Map<_, _>>(),
            });
            (
                self.seating.tag(unit),
                with(monster, "resources", Some(resources).filter(|amounts| !amounts.is_empty())),
            )
        });
        let fields = state.fields.iter().map(|field| {
            let side = field.side.map(|side| self.letter(side));
            json!({ "id": id(field.def.passive.label), "side": side, "stacks": field.instance.stacks })
        });
        let bags = Side::BOTH.into_iter().filter(|&side| !state.bag(side).is_empty());
        let bags: Map<_, _> = bags
            .map(|side| (self.letter(side).into(), self.counts(state.bag(side).iter().copied()).into()))
            .collect();
        let snapshot =
            json!({ "monsters": monsters.collect::<Map<_, _>>(), "fields": fields.collect::<Vec<_>>() });
        with(snapshot, "bags", Some(bags).filter(|bags| !bags.is_empty()))
    }

    fn letter(&self, side: Side) -> &'static str {
        self.seating.team(side).letter()
    }
}
