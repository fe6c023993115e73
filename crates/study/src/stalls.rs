//! Why battles run out of turns: it replays some, and watches their last turns.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{Battle, Cause, MAX_TURNS, Note, State, UnitId, Watcher, Wording};
use tiltyard_game::ir::{Label, Sym};

use crate::statistics::MANY_STALLS;
use crate::{Error, Matchup, Runner, Summary};

/// The most turns watched. Never more than the second half of a battle is.
const WINDOW: u32 = 50;

#[derive(Clone, Debug, Serialize)]
pub struct Stalls {
    /// Of all the battles.
    pub share: f64,
    /// How many stalled battles were replayed. The figures below come from those.
    pub battles_watched: usize,
    pub turns_watched: u32,
    /// Shares of the monsters on the field at the end, the largest first.
    pub species: Vec<Share>,
    pub stages: Vec<Share>,
    pub statuses: Vec<Share>,
    pub out_of_pp: f64,
    /// Shares of the moves that they used.
    pub moves: Vec<Share>,
    /// Means over those monsters.
    pub flows: Vec<Flow>,
    /// The first battle with the commonest monsters on the field.
    pub example: FinalState,
}

#[derive(Clone, Debug, Serialize)]
pub struct Share {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<i32>,
    pub share: f64,
    /// Set for the move that is used when no other can be.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fallback: bool,
}

/// HP gained from one source; negative if it is lost.
#[derive(Clone, Debug, Serialize)]
pub struct Flow {
    pub kind: &'static str,
    pub id: String,
    pub name: String,
    /// Whether it comes from the monster's own side, as recoil does.
    pub own: bool,
    pub hp_a_turn: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct FinalState {
    pub battle: u64,
    pub monsters: Vec<Survivor>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Survivor {
    pub tag: String,
    pub species: String,
    pub name: String,
    pub hp: i32,
    pub max_hp: i32,
    pub item: Option<String>,
    pub statuses: Vec<String>,
    pub stages: BTreeMap<String, i32>,
    /// `None` for a move that has no limit.
    pub pp: BTreeMap<String, Option<i32>>,
    pub flows: Vec<Flow>,
}

/// The kind and the label of an entry, whether it is the monster's own, and whether it gives HP.
type Source = (&'static str, Sym, Sym, bool, bool);
type Counts = BTreeMap<(Sym, Sym, Option<i32>), u64>;

#[derive(Default)]
struct LastTurns {
    from_turn: u32,
    causes: Vec<Cause>,
    flows: BTreeMap<(UnitId, Source), i64>,
    /// Species, stages, statuses and moves.
    counts: [Counts; 4],
    out_of_pp: u64,
}

impl LastTurns {
    fn count(&mut self, list: usize, label: Label, stage: Option<i32>) {
        *self.counts[list].entry((label.id, label.name, stage)).or_default() += 1;
    }
}

impl Watcher for LastTurns {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        let (unit, source, hp) = match note {
            _ if state.turn <= self.from_turn => return,
            Note::Used { def, .. } => return self.count(3, def.label, None),
            Note::Damaged { unit, lost, source, .. } => (unit, source, -lost),
            Note::Healed { unit, amount, source, .. } => (unit, source, amount),
            Note::Revived { unit, source, .. } => (unit, source, state[unit].health.hp),
            _ => return,
        };
        if let Some(Cause { holder, label, .. }) = self.causes.last() {
            let source =
                (holder.name(), label.id, label.name, state[source].side == state[unit].side, hp > 0);
            *self.flows.entry((unit, source)).or_default() += i64::from(hp);
        }
    }

    fn enter(&mut self, cause: Cause) {
        self.causes.push(cause);
    }

    fn leave(&mut self) {
        self.causes.pop();
    }
}

impl Summary {
    /// With its stalls explained, if they are many.
    pub fn with_stalls_explained(self, runner: &Runner, matchup: &Matchup) -> Result<Self, Error> {
        if self.figures.stall_share < MANY_STALLS {
            return Ok(self);
        }
        let game = matchup.game;
        let limit = game.rules.turn_limit.unwrap_or(MAX_TURNS).min(MAX_TURNS);
        let turns = WINDOW.min(limit.div_ceil(2));
        let watched =
            runner.map(&self.stalled, |&battle| watch(runner, matchup, battle, limit - turns, turns))?;

        let (mut counts, mut flows) = (<[Counts; 4]>::default(), BTreeMap::<Source, i64>::new());
        for (last_turns, _) in &watched {
            for (all, own) in counts.iter_mut().zip(&last_turns.counts) {
                own.iter().for_each(|(&key, count)| *all.entry(key).or_default() += count);
            }
            last_turns.flows.iter().for_each(|(&(_, source), hp)| *flows.entry(source).or_default() += hp);
        }
        let (monsters, uses) = (counts[0].values().sum::<u64>().max(1), counts[3].values().sum());
        let fallback = game.rules.moves.fallback.map(|id| game.moves[id].label.id);
        let [species, stages, statuses, moves] = [0, 1, 2, 3].map(|list| {
            let shares = counts[list].iter().map(|(&(id, name, stage), &count)| Share {
                id: game.texts[id].into(),
                name: game.texts[name].into(),
                stage,
                share: count as f64 / (if list == 3 { uses } else { monsters }) as f64,
                fallback: list == 3 && Some(id) == fallback,
            });
            let mut shares: Vec<_> = shares.collect();
            shares.sort_by(|one, other| other.share.total_cmp(&one.share).then(one.id.cmp(&other.id)));
            shares
        });
        let species_in = |final_state: &FinalState| {
            final_state
                .monsters
                .iter()
                .map(|monster| monster.species.clone())
                .collect::<std::collections::BTreeSet<_>>()
        };
        let final_states = || watched.iter().map(|(_, final_state)| final_state);
        let example = final_states().rev().max_by_key(|final_state| {
            final_states().filter(|other| species_in(other) == species_in(final_state)).count()
        });
        let stalls = example.map(|example| Stalls {
            share: self.figures.stall_share,
            battles_watched: watched.len(),
            turns_watched: turns,
            species,
            stages,
            statuses,
            out_of_pp: watched.iter().map(|(last_turns, _)| last_turns.out_of_pp).sum::<u64>() as f64
                / monsters as f64,
            moves,
            flows: by_source(matchup, flows.into_iter(), monsters as f64 * f64::from(turns)),
            example: example.clone(),
        });
        Ok(Self { stalls, ..self })
    }
}

/// Replays a battle and counts its last turns. The flows of HP are kept only for the monsters on the field at
/// the end.
fn watch(
    runner: &Runner,
    matchup: &Matchup,
    index: u64,
    from_turn: u32,
    turns: u32,
) -> Result<(LastTurns, FinalState), Error> {
    let (game, seating) = (matchup.game, matchup.seating(index));
    let (mut policies, mut last_turns) = (
        runner.policies(matchup)?.seated(matchup.seating(index)),
        LastTurns { from_turn, ..LastTurns::default() },
    );
    let mut battle = Battle::watched(game, &mut policies, &mut last_turns);
    matchup.fight(&mut battle, index, &matchup.lineups(index))?;
    let state = battle.state().clone();
    last_turns.flows.retain(|&(unit, _), _| state[unit].is_active());

    let text = |label: Label| game.texts[label.id].to_string();
    let monsters = TeamId::BOTH.into_iter().flat_map(|team| state.active(seating.side(team))).map(|id| {
        let unit = &state[id];
        let stages = unit
            .stats
            .entries()
            .filter(|(_, value)| value.stage != 0)
            .map(|(stat, value)| (game.stats[stat].label, value.stage));
        last_turns.count(
            0,
            Label { id: unit.identity.species.id, name: unit.identity.species.names.plain },
            None,
        );
        stages.clone().for_each(|(stat, stage)| last_turns.count(1, stat, Some(stage)));
        unit.statuses.iter().for_each(|held| last_turns.count(2, held.def.passive.label, None));
        last_turns.out_of_pp += u64::from(unit.moves.iter().all(|known| known.pp == Some(0)));
        let flows = last_turns
            .flows
            .iter()
            .filter(|((unit, _), _)| *unit == id)
            .map(|(&(_, source), &hp)| (source, hp));
        Survivor {
            tag: seating.tag(unit),
            species: game.texts[unit.identity.species.id].into(),
            name: game.texts[unit.identity.names.plain].into(),
            hp: unit.health.hp,
            max_hp: unit.health.max_hp,
            item: unit.item.map(|item| text(item.label)),
            statuses: unit.statuses.iter().map(|held| text(held.def.passive.label)).collect(),
            stages: stages.map(|(stat, stage)| (text(stat), stage)).collect(),
            pp: unit
                .moves
                .iter()
                .filter(|known| known.def.parts.is_empty())
                .map(|known| (text(known.def.label), known.pp))
                .collect(),
            flows: by_source(matchup, flows, turns.into()),
        }
    });
    let final_state = FinalState { battle: index, monsters: monsters.collect() };
    Ok((last_turns, final_state))
}

/// The largest first.
fn by_source(matchup: &Matchup, totals: impl Iterator<Item = (Source, i64)>, turns: f64) -> Vec<Flow> {
    let texts = &matchup.game.texts;
    let flows = totals.filter(|&(_, hp)| hp != 0).map(|((kind, id, name, own, _), hp)| Flow {
        kind,
        id: texts[id].into(),
        name: texts[name].into(),
        own,
        hp_a_turn: hp as f64 / turns,
    });
    let mut flows: Vec<_> = flows.collect();
    flows.sort_by(|one, other| {
        other.hp_a_turn.abs().total_cmp(&one.hp_a_turn.abs()).then(one.id.cmp(&other.id))
    });
    flows
}
