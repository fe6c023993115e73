//! What happens in a battle, as JSON objects.

use serde_json::{Map, Value, json};

use super::merged;
use crate::ai::{Seating, TeamId};
use crate::engine::{Decision, Ending, Note, Outcome, Side, State, UnitId};
use crate::ir::{Label, Move};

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

impl Events<'_, '_> {
    pub fn event(&self, note: &Note) -> Value {
        let state = self.state;
        let tag = |unit: UnitId| self.seating.tag(&state[unit]);
        let id = |label: Label| &state.game.texts[label.id];
        let by = |credit: Option<&Move>| credit.map(|def| id(def.label));
        let (name, keys) = match *note {
            Note::Turn { actor, extra } => ("turn", json!({ "actor": actor.map(tag), "extra": extra })),
            Note::Chose { request, choice } => {
                let choice = match choice.decision() {
                    Decision::Move(option, Some(target)) => {
                        json!({ "move": id(option.def.label), "target": tag(target) })
                    }
                    Decision::Move(option, None) => json!({ "move": id(option.def.label) }),
                    Decision::Switch(entrant) => json!({ "switch": tag(entrant) }),
                    Decision::Pass => json!({ "pass": true }),
                };
                let moves: Vec<_> = request.moves.iter().map(|option| id(option.def.label)).collect();
                let (side, actor) = (self.letter(state[request.actor].side), tag(request.actor));
                (
                    "prompt",
                    json!({ "side": side, "actor": actor, "moves": moves, "choice": choice, "state": self.snapshot() }),
                )
            }
            Note::ChoseReplacement { entrant } => {
                let side = self.letter(state[entrant].side);
                (
                    "prompt",
                    json!({ "side": side, "choice": { "send": tag(entrant) }, "state": self.snapshot() }),
                )
            }
            Note::Entered { unit } => ("enter", json!({ "monster": tag(unit) })),
            Note::Left { unit, forced } => ("leave", json!({ "monster": tag(unit), "forced": forced })),
            Note::Waited { unit } => ("wait", json!({ "monster": tag(unit) })),
            Note::Unusable { unit, def } => {
                ("unusable", json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::Charging { unit, def } => {
                ("charge", json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::Used { unit, def } => ("move", json!({ "monster": tag(unit), "move": id(def.label) })),
            Note::Cancelled { unit, def } => {
                ("cancel", json!({ "monster": tag(unit), "move": id(def.label) }))
            }
            Note::Blocked { unit, field, .. } => {
                ("block", json!({ "monster": tag(unit), "field": id(field.passive.label) }))
            }
            Note::Failed { unit } => ("fail", json!({ "monster": tag(unit) })),
            Note::Missed { unit, target, out_of_reach } => {
                ("miss", json!({ "monster": tag(target), "source": tag(unit), "out_of_reach": out_of_reach }))
            }
            Note::Matchup { target, multiplier } => {
                ("matchup", json!({ "monster": tag(target), "multiplier": multiplier }))
            }
            Note::Critical { target } => ("crit", json!({ "monster": tag(target) })),
            Note::SpecialHit { target, hit_type } => {
                ("hit_type", json!({ "monster": tag(target), "hit_type": &state.game.texts[hit_type.id] }))
            }
            Note::Damaged { unit, lost, absorbed, source, credit } => (
                "damage",
                json!({ "monster": tag(unit), "amount": lost, "absorbed": absorbed, "hp": state[unit].hp, "source": tag(source), "move": by(credit) }),
            ),
            Note::Healed { unit, amount, source, credit } => (
                "heal",
                json!({ "monster": tag(unit), "amount": amount, "hp": state[unit].hp, "source": tag(source), "move": by(credit) }),
            ),
            Note::Shielded { unit, amount } => ("shield", json!({ "monster": tag(unit), "amount": amount })),
            Note::Fainted { unit, source, credit } => {
                ("faint", json!({ "monster": tag(unit), "source": tag(source), "move": by(credit) }))
            }
            Note::Revived { unit, source, credit } => (
                "revive",
                json!({ "monster": tag(unit), "hp": state[unit].hp, "source": tag(source), "move": by(credit) }),
            ),
            Note::ReviveBlocked { unit } => ("revive_blocked", json!({ "monster": tag(unit) })),
            Note::StatusApplied { unit, status, stacks } => (
                "status",
                json!({ "monster": tag(unit), "status": id(status.passive.label), "stacks": stacks }),
            ),
            Note::StatusRemoved { unit, status } => {
                ("status_end", json!({ "monster": tag(unit), "status": id(status.passive.label) }))
            }
            Note::StageChanged { unit, stat, change, .. } => (
                "stage",
                json!({ "monster": tag(unit), "stat": id(state.game.stats[stat].label), "change": change }),
            ),
            Note::StagesCopied { unit, from } => {
                ("stages_copied", json!({ "monster": tag(unit), "source": tag(from) }))
            }
            Note::BarMoved { unit, percent } => ("gauge", json!({ "monster": tag(unit), "change": percent })),
            Note::CooldownsChanged { unit, turns } => {
                ("cooldown", json!({ "monster": tag(unit), "change": turns }))
            }
            Note::ItemConsumed { unit, item } => {
                ("item_used", json!({ "monster": tag(unit), "item": id(item.label) }))
            }
            Note::ExtraTurn { unit } => ("extra_turn", json!({ "monster": tag(unit) })),
            Note::FieldSet { field, side, stacks } => (
                "field",
                json!({ "field": id(field.passive.label), "side": side.map(|it| self.letter(it)), "stacks": stacks }),
            ),
            Note::FieldRemoved { field, side } => (
                "field_end",
                json!({ "field": id(field.passive.label), "side": side.map(|it| self.letter(it)) }),
            ),
            Note::Message => ("message", json!({})),
        };
        merged(json!({ "event": name, "turn": state.turn }), keys)
    }

    pub fn end(&self, outcome: Outcome) -> Value {
        let winner = if let Ending::Won(side) = outcome.ending { Some(self.letter(side)) } else { None };
        let ending = ending_name(outcome.ending);
        json!({ "event": "end", "winner": winner, "turns": outcome.turns, "ending": ending, "state": self.snapshot() })
    }

    fn snapshot(&self) -> Value {
        let (state, game) = (self.state, self.state.game);
        let id = |label: Label| game.texts[label.id].to_string();
        let units = TeamId::BOTH.into_iter().flat_map(|team| state.members(self.seating.side(team)));
        let monsters = units.map(|unit| {
            let unit = &state[unit];
            let statuses =
                unit.statuses.iter().map(|held| (id(held.def.passive.label), held.instance.stacks.into()));
            let staged = unit.stats.entries().filter(|(_, stat)| stat.stage != 0);
            let stages = staged.map(|(stat, value)| (id(game.stats[stat].label), value.stage.into()));
            let monster = json!({
                "hp": unit.hp,
                "active": unit.is_active(),
                "shield": unit.shield,
                "statuses": statuses.collect::<Map<_, _>>(),
                "stages": stages.collect::<Map<_, _>>(),
            });
            (self.seating.tag(unit), monster)
        });
        let fields = state.fields.iter().map(|field| {
            let side = field.side.map(|side| self.letter(side));
            json!({ "id": id(field.def.passive.label), "side": side, "stacks": field.instance.stacks })
        });
        json!({ "monsters": monsters.collect::<Map<_, _>>(), "fields": fields.collect::<Vec<_>>() })
    }

    fn letter(&self, side: Side) -> &'static str {
        self.seating.team(side).letter()
    }
}
