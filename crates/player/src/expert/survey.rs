//! How the monsters of the two sides measure up to each other: who hurts whom, and who is quicker.

use tiltyard_battle::engine::{Side, State, UnitId};
use tiltyard_game::ir::{Id, Scheduler};

use crate::evaluation::damage_per_turn;

/// Only so many of a side are looked at, from those on the field, so that a decision's cost has a bound.
const MONSTERS_A_SIDE: usize = 8;
/// A power of two.
const REMEMBERED: usize = 1024;

/// A monster that can still fight.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub id: UnitId,
    /// It changes with whatever most often changes the damage that it deals or takes.
    key: u64,
    /// With its shield.
    pub hp: f32,
    max_hp: f32,
    speed: f32,
    /// The time to its next turn and between two of them, where 1 is a usual gap.
    pub wait: f32,
    gap: f32,
}

/// The mean damage of one monster's moves on another.
#[derive(Clone, Copy, Debug, Default)]
struct Threat {
    best: f32,
    /// For each turn of a long fight, in which moves cool down.
    steady: f32,
}

/// One monster against several. The first four are shares of HP.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub deals: f32,
    pub takes: f32,
    /// Of the HP that is left, for the enemy where it is greatest.
    pub deals_of_rest: f32,
    pub takes_of_rest: f32,
    pub is_faster: f32,
    /// From -1, for duels that it loses at once, to 1.
    pub duel: f32,
    pub fells_first: bool,
    pub falls_first: bool,
}

#[derive(Debug, Default)]
pub struct Survey {
    /// By side, with those on the field first.
    fighters: [Vec<Fighter>; 2],
    on_field: [usize; 2],
    takes_turns: bool,
    threats: Threats,
}

/// The threats that were worked out in this battle, by the keys of the two monsters. One that goes by HP or by the turn
/// may be out of date; the chooser's own moves are always estimated afresh.
#[derive(Debug, Default)]
struct Threats {
    remembered: Vec<(u64, Threat)>,
    /// It is added to each key, which is quicker than clearing. A threat's place does not depend on it, and so no choice
    /// depends on the battles before.
    battle: u64,
    fields_key: u64,
    estimates: u64,
}

#[inline(always)]
fn mix(key: u64, more: usize) -> u64 {
    (key.rotate_left(23) ^ more as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A formula can give anything.
#[inline(always)]
fn bounded(number: f64) -> f32 {
    if number > 0.0 { (number as f32).min(1e9) } else { 0.0 }
}

impl Survey {
    pub fn begin_battle(&mut self) {
        self.threats.battle += 1;
    }

    /// How many moves it has estimated since it was last asked.
    pub fn take_estimates(&mut self) -> u64 {
        std::mem::take(&mut self.threats.estimates)
    }

    /// Looks at the monsters on the field, and at the bench of the sides in `benches`.
    pub fn take(&mut self, state: &State, benches: [bool; 2]) {
        let game = state.game;
        self.threats.remembered.resize(REMEMBERED, Default::default());
        self.threats.fields_key = state.fields.iter().fold(1, |key, field| {
            let side = field.side.map_or(2, |side| side as usize);
            mix(mix(key, game.fields.place_of(field.def)), side + 4 * field.instance.stacks as usize)
        });
        self.takes_turns = !game.rules.scheduler.is_simultaneous();
        let sign = if self.takes_turns { 1.0 } else { state.speed_sign() as f32 };
        for side in Side::BOTH {
            let fighters = &mut self.fighters[side as usize];
            fighters.clear();
            fighters.extend(state.active(side).take(MONSTERS_A_SIDE).map(|id| Fighter::new(state, id, sign)));
            self.on_field[side as usize] = fighters.len();
            if benches[side as usize] {
                let room = MONSTERS_A_SIDE - fighters.len();
                fighters.extend(state.bench(side).take(room).map(|id| Fighter::new(state, id, sign)));
            }
        }
        if self.takes_turns {
            self.time_turns(state);
        }
    }

    fn time_turns(&mut self, state: &State) {
        let active = Side::BOTH.into_iter().flat_map(|side| self.on_field(side));
        let (sum, count) =
            active.fold((1.0, 1e-3), |(sum, count), fighter| (sum + fighter.speed, count + 1.0));
        let usual_speed: f32 = sum / count;
        for fighter in self.fighters.iter_mut().flatten() {
            fighter.gap = (usual_speed / fighter.speed.max(1e-3)).min(100.0);
            fighter.wait = match &state.game.rules.scheduler {
                _ if state.actor() == Some(fighter.id) => 0.0,
                _ if !state[fighter.id].is_active() => fighter.gap,
                Scheduler::ActionValue(values) => {
                    state.time_to_turn(fighter.id).unwrap_or(0).max(0) as f32 * usual_speed
                        / values.scale.max(1) as f32
                }
                _ => bounded(1.0 - state.gauge(fighter.id) / 100.0) * fighter.gap,
            };
        }
    }

    pub fn all(&self, side: Side) -> &[Fighter] {
        &self.fighters[side as usize]
    }

    pub fn on_field(&self, side: Side) -> &[Fighter] {
        &self.fighters[side as usize][..self.on_field[side as usize]]
    }

    /// Whether any on its bench was looked at.
    pub fn has_bench(&self, side: Side) -> bool {
        self.all(side).len() > self.on_field[side as usize]
    }

    /// `None` if it has fainted, or was not looked at.
    pub fn find(&self, side: Side, id: UnitId) -> Option<Fighter> {
        self.all(side).iter().find(|fighter| fighter.id == id).copied()
    }

    /// A monster of `side` against the enemies on the field, or against all that were looked at.
    pub fn standing(&mut self, state: &State, side: Side, own: &Fighter, with_bench: bool) -> Standing {
        let other = side.opposite() as usize;
        let enemies = &self.fighters[other]
            [..if with_bench { self.fighters[other].len() } else { self.on_field[other] }];
        let (mut standing, share) = (Standing::default(), 1.0 / enemies.len().max(1) as f32);
        for enemy in enemies {
            let (dealt, taken) = (self.threats.of(state, own, enemy), self.threats.of(state, enemy, own));
            let faster = if own.speed == enemy.speed { 0.5 } else { f32::from(own.speed > enemy.speed) };
            let waits =
                if self.takes_turns { [own.wait, enemy.wait] } else { [0.5 - 0.5 * faster, 0.5 * faster] };
            let to_win = waits[0] + own.gap * later_hits(enemy.hp, dealt);
            let to_lose = waits[1] + enemy.gap * later_hits(own.hp, taken);
            standing.deals += share * (dealt.steady / enemy.max_hp).min(1.0);
            standing.takes += share * (taken.steady / own.max_hp).min(1.0);
            standing.deals_of_rest = standing.deals_of_rest.max(dealt.best / enemy.hp);
            standing.takes_of_rest = standing.takes_of_rest.max(taken.best / own.hp);
            standing.is_faster += share * faster;
            standing.duel += share * (to_lose - to_win) / (to_lose + to_win + 0.5);
            standing.fells_first |= dealt.best >= enemy.hp && waits[0] < waits[1];
            standing.falls_first |= taken.best >= own.hp && waits[1] < waits[0];
        }
        standing
    }
}

/// The hits after the first that it takes to fell a monster.
#[inline(always)]
fn later_hits(hp: f32, threat: Threat) -> f32 {
    let left = hp - threat.best;
    if left <= 0.0 { 0.0 } else { ((left / threat.steady.max(1e-3)).min(30.0) + 0.999) as i32 as f32 }
}

impl Fighter {
    #[inline]
    fn new(state: &State, id: UnitId, speed_sign: f32) -> Self {
        let unit = &state[id];
        let mut key =
            mix(mix(1, id.index()), 2 * unit.identity.species_id.index() + usize::from(unit.item.is_some()));
        key = mix(
            key,
            unit.stats
                .iter()
                .fold(0usize, |stages, stat| stages.wrapping_mul(31).wrapping_add(stat.stage as usize)),
        );
        for held in &unit.statuses {
            key = mix(key, state.game.statuses.place_of(held.def) ^ (held.instance.stacks as usize) << 16);
        }
        let moves = unit.moves.iter().take_while(|known| known.def.parts.is_empty());
        key = mix(
            key,
            moves.fold(0usize, |moves, known| {
                moves.wrapping_mul(1021).wrapping_add(if known.pp == Some(0) {
                    0
                } else {
                    known.def.id.index() + 1
                })
            }),
        );
        Self {
            id,
            key,
            hp: unit.health.hp as f32 + unit.health.shield as f32,
            max_hp: unit.health.max_hp as f32,
            speed: speed_sign * bounded(state.speed(id)),
            wait: 0.0,
            gap: 1.0,
        }
    }
}

impl Threats {
    #[inline(always)]
    fn of(&mut self, state: &State, user: &Fighter, target: &Fighter) -> Threat {
        let key = mix(user.key ^ self.fields_key, target.key as usize);
        let (at, key) = ((key >> 40) as usize % REMEMBERED, key.wrapping_add(self.battle));
        if self.remembered[at].0 != key {
            self.remembered[at] = (key, self.estimate(state, user.id, target.id));
        }
        self.remembered[at].1
    }

    #[inline(never)]
    fn estimate(&mut self, state: &State, user: UnitId, target: UnitId) -> Threat {
        let (mut best, mut best_cooldown, mut always) = (0.0, 0, 0.0);
        for known in state[user].moves.iter().take_while(|known| known.def.parts.is_empty()) {
            let def = known.def;
            if !def.deals_damage || known.pp == Some(0) {
                continue;
            }
            self.estimates += 1;
            let damage = bounded(damage_per_turn(state, user, def, target));
            let cooldown = if state.game.rules.moves.cooldowns { def.cooldown.max(0) } else { 0 };
            if damage > best {
                (best, best_cooldown) = (damage, cooldown);
            }
            if cooldown == 0 && damage > always {
                always = damage;
            }
        }
        Threat { best, steady: always + (best - always) / (1.0 + best_cooldown as f32) }
    }
}
