//! What each monster and move did in one battle, and the rows that frames are made of.

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{Author, Credit, Ending, Note, Observer, Side, State, UnitId, Wording};
use tiltyard_game::ir::{Id, MoveId, SpeciesId, Sym};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
pub struct Counts {
    pub uses: u64,
    /// HP and shield taken from enemies.
    pub damage: u64,
    /// HP given to its own side, by healing or reviving.
    pub healing: u64,
    /// Enemies made to faint.
    pub knockouts: u64,
    /// A monster's own faints; for a move, those that it caused on its user's side.
    pub faints: u64,
}

impl Counts {
    #[inline]
    pub fn add(&mut self, other: &Self) {
        self.uses += other.uses;
        self.damage = self.damage.saturating_add(other.damage);
        self.healing = self.healing.saturating_add(other.healing);
        self.knockouts += other.knockouts;
        self.faints += other.faints;
    }
}

/// One monster's counts, and those of each move that it used.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct MonsterCounts {
    pub own: Counts,
    pub moves: Vec<(MoveId, Counts)>,
}

impl MonsterCounts {
    #[inline(always)]
    fn of_move(&mut self, id: MoveId) -> &mut Counts {
        let at = self.moves.iter().rposition(|&(known, _)| known == id).unwrap_or_else(|| {
            std::hint::cold_path();
            self.moves.push((id, Counts::default()));
            self.moves.len() - 1
        });
        &mut self.moves[at].1
    }

    pub fn add(&mut self, other: &Self) {
        self.own.add(&other.own);
        other.moves.iter().for_each(|(id, counts)| self.of_move(*id).add(counts));
    }
}

/// An enemy of one of a run's encounters, as that ended.
#[derive(Debug)]
pub(crate) struct Enemy {
    /// The place of its encounter among the campaign's, and of its team.
    pub step: usize,
    pub team: usize,
    pub place: usize,
    pub hp: i32,
    pub max_hp: i32,
    pub counts: MonsterCounts,
}

/// The observer of a study.
#[derive(Debug, Default)]
pub(crate) struct Recorder {
    /// By unit.
    pub monsters: Vec<MonsterCounts>,
    /// In a run, those of the encounters that have ended. They are no longer among `monsters`.
    pub enemies: Vec<Enemy>,
    /// Whether a status's or a field's effect counts for the monster that it is on, and not for its author.
    pub is_direct: bool,
}

impl Recorder {
    pub fn reset(&mut self, units: usize) {
        self.enemies.clear();
        self.monsters.resize_with(units, MonsterCounts::default);
        for monster in &mut self.monsters {
            monster.own = Counts::default();
            monster.moves.clear();
        }
    }

    /// Of the monster that something goes back to and the one that did it, the first that is on that side.
    #[inline(always)]
    fn author_on(&self, state: &State, side: Side, source: UnitId, credit: Credit) -> Option<Author> {
        let is_on_side = |author: &Author| state[author.monster].side == side;
        self.counted(credit).author.filter(is_on_side).or(Some(credit.direct(source)).filter(is_on_side))
    }

    #[inline(always)]
    fn counted<'g>(&self, credit: Credit<'g>) -> Credit<'g> {
        Credit { author: credit.author.filter(|_| !self.is_direct), ..credit }
    }

    #[inline(never)]
    fn begin_encounter(&mut self, state: &State) {
        self.monsters.truncate(state.members(Side::First).count());
        self.monsters.resize_with(state.units.len(), MonsterCounts::default);
    }

    #[inline(never)]
    fn end_encounter(&mut self, state: &State) {
        let Some((step, team)) = state.run().and_then(|run| Some((run.step, run.team?))) else { return };
        self.credit_summoners(state);
        let counts = self.monsters.drain(state.members(Side::First).count()..);
        self.enemies.extend(state.members(Side::Second).zip(counts).map(|(id, counts)| {
            let (place, health) = (state[id].identity.place, state[id].health);
            Enemy { step, team, place, hp: health.hp, max_hp: health.max_hp, counts }
        }));
    }

    /// Counts what summons did for their summoners, but for their faints.
    pub fn credit_summoners(&mut self, state: &State) {
        for (id, summoned) in state.summons().filter_map(|id| Some((id, state[id].summoned?))) {
            let (earlier, later) = self.monsters.split_at_mut(id.index());
            later[0].own.faints = 0;
            earlier[summoned.by.index()].add(&later[0]);
        }
    }

    #[inline(always)]
    fn credit(&mut self, author: Author, count: impl Fn(&mut Counts)) {
        let monster = &mut self.monsters[author.monster.index()];
        count(&mut monster.own);
        if let Some(id) = author.by_move {
            count(monster.of_move(id));
        }
    }
}

impl Observer for Recorder {
    const READS_MESSAGES: bool = false;

    #[inline(always)]
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        match note {
            Note::Entered { unit } if unit.index() == self.monsters.len() => {
                self.monsters.push(MonsterCounts::default())
            }
            Note::Encounter => self.begin_encounter(state),
            Note::EncounterEnd { .. } => self.end_encounter(state),
            Note::Used { unit, def } => {
                self.credit(Author { monster: unit, by_move: Some(def.id) }, |counts| counts.uses += 1)
            }
            Note::Damaged { unit, lost, absorbed, source, credit, .. } => {
                if let Some(foe) = self.author_on(state, state[unit].side.opposite(), source, credit) {
                    self.credit(foe, |counts| counts.damage += (lost + absorbed) as u64);
                }
            }
            Note::Healed { unit, amount, source, credit } => {
                if let Some(friend) = self.author_on(state, state[unit].side, source, credit) {
                    self.credit(friend, |counts| counts.healing += amount as u64);
                }
            }
            Note::Revived { unit, source, credit } => {
                if let Some(friend) = self.author_on(state, state[unit].side, source, credit) {
                    self.credit(friend, |counts| counts.healing += state[unit].health.hp as u64);
                }
            }
            Note::Fainted { unit, source, credit } => {
                self.monsters[unit.index()].own.faints += 1;
                if let Some(foe) = self.author_on(state, state[unit].side.opposite(), source, credit) {
                    self.credit(foe, |counts| counts.knockouts += 1);
                } else if let Author { monster, by_move: Some(id) } = self.counted(credit).first(source) {
                    self.monsters[monster.index()].of_move(id).faints += 1;
                }
            }
            _ => {}
        }
    }
}

/// Which rows a run keeps, and how it counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    pub battles: bool,
    pub monsters: bool,
    pub moves: bool,
    /// Counts only what monsters do themselves, as goldens record it.
    pub is_direct: bool,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct BattleRow {
    pub battle: u64,
    pub first: TeamId,
    pub winner: Option<TeamId>,
    pub ending: Ending,
    pub turns: u32,
    /// The last that a run came to, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encounter: Option<usize>,
}

impl BattleRow {
    /// Whether it ran out of turns.
    pub(crate) fn is_stall(&self) -> bool {
        matches!(self.ending, Ending::TurnLimit | Ending::Unfinished)
    }
}

/// One monster in one battle.
#[derive(Clone, Copy, Debug)]
pub struct MonsterRow {
    pub battle: u64,
    /// For an enemy in a run, from 1.
    pub encounter: Option<usize>,
    pub team: TeamId,
    pub place: usize,
    pub species: SpeciesId,
    pub ability: Option<Sym>,
    /// The item that it began with.
    pub item: Option<Sym>,
    pub winner: Option<TeamId>,
    pub hp: i32,
    pub max_hp: i32,
    pub counts: Counts,
}

/// One move of one monster in one battle.
#[derive(Clone, Copy, Debug)]
pub struct MoveRow {
    pub battle: u64,
    /// For an enemy in a run, from 1.
    pub encounter: Option<usize>,
    pub team: TeamId,
    pub place: usize,
    pub species: SpeciesId,
    pub id: MoveId,
    pub counts: Counts,
}

/// The rows of a run of consecutive battles, in order.
#[derive(Debug, Default)]
pub struct Rows {
    pub battles: Vec<BattleRow>,
    pub monsters: Vec<MonsterRow>,
    pub moves: Vec<MoveRow>,
}

impl Rows {
    pub(super) fn append(&mut self, later: &mut Self) {
        self.battles.append(&mut later.battles);
        self.monsters.append(&mut later.monsters);
        self.moves.append(&mut later.moves);
    }
}
