//! Keeps what was worked out about two monsters until something that it read changes.
//!
//! What a formula reads is of two kinds. Stats, stages, types, statuses, items and fields change seldom, and each change
//! clears the monster's caches. HP, counters, the turn and the like change all the time, so reading one is noted, and a
//! result that has read one is not kept.

use std::cell::{Cell, RefCell};

use tiltyard_game::ir::{Id, Move};

use crate::engine::{Frame, InPlay, State, UnitId};

/// Monsters whose places are this far apart share their rows.
const MONSTERS: usize = 16;

/// What an estimate is of, besides its two monsters.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'g> {
    pub def: &'g Move,
    /// Tells apart the estimates of one move.
    pub kind: EstimateKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EstimateKind {
    Strike {
        targets: u32,
    },
    Volley {
        targets: u32,
        is_aim: bool,
    },
    /// Of all the user's moves together.
    Turn,
}

type Figures = [f64; 5];

/// It is equal for as long as a row is good.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Stamp {
    epoch: u64,
    /// For each of the two monsters, its place and the count of its changes.
    units: [u64; 2],
}

struct Entry {
    /// The address of its move. A reference would keep a state from being lent for a shorter time.
    def: usize,
    kind: EstimateKind,
    figures: Figures,
    /// Its place among the frames, if it has one.
    frame: Option<u32>,
}

#[derive(Default)]
struct Row {
    stamp: Stamp,
    entries: Vec<Entry>,
    /// Each without its move, and with that move's power.
    frames: Vec<(Frame<'static>, f64)>,
}

#[derive(Default)]
pub(crate) struct Memo {
    /// By user and then by target. It is empty until the first estimate.
    rows: RefCell<Vec<Row>>,
    epoch: u64,
    has_read_fleeting: Cell<bool>,
}

/// It changes no result, so two states that differ only in it print alike.
impl std::fmt::Debug for Memo {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Memo").finish_non_exhaustive()
    }
}

impl Memo {
    /// To be called whenever a monster takes the place of another.
    #[inline]
    pub fn forget(&mut self) {
        self.epoch += 1;
    }
}

impl<'g> State<'g> {
    /// To be called on reading anything that can change without a monster's caches being cleared.
    #[inline(always)]
    pub(crate) fn read_fleeting(&self) {
        self.formulas.memo.has_read_fleeting.set(true);
    }

    /// What `work` gives, and whether that holds until the caches of the monsters that it read are cleared.
    #[inline(always)]
    pub(crate) fn with_steadiness<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        let flag = &self.formulas.memo.has_read_fleeting;
        let (outer, result) = (flag.replace(false), work());
        let own = flag.get();
        flag.set(outer || own);
        (result, !own)
    }

    /// What `work` gives, which may read no third monster. If there is a `frame`, it is a part of the result, and is left
    /// with the subject's move.
    #[inline(always)]
    pub(crate) fn remembered(
        &self,
        [user, target]: [UnitId; 2],
        subject: Subject<'g>,
        mut frame: Option<&mut Frame<'g>>,
        work: impl Fn(Option<&mut Frame<'g>>) -> Figures,
    ) -> Figures {
        let memo = &self.formulas.memo;
        let units =
            [user, target].map(|unit| (unit.index() as u64) << 32 | u64::from(self[unit].changes.get()));
        let (stamp, at) = (
            Stamp { epoch: memo.epoch, units },
            user.index() % MONSTERS * MONSTERS + target.index() % MONSTERS,
        );
        // Within a move, its fixed terms stand in for their formulas.
        let is_between_moves = self.formulas.fixed_terms.is_empty();
        let known = memo
            .rows
            .borrow()
            .get(at)
            .filter(|row| row.stamp == stamp && is_between_moves)
            .and_then(|row| row.find(subject, frame.as_deref_mut()));
        if let Some(figures) = known {
            debug_assert_eq!(figures.map(f64::to_bits), work(None).map(f64::to_bits), "an estimate is stale");
            return figures;
        }
        let (figures, is_steady) = self.with_steadiness(|| work(frame.as_deref_mut()));
        if is_steady && is_between_moves {
            memo.keep(
                at,
                stamp,
                Entry {
                    def: std::ptr::from_ref(subject.def).addr(),
                    kind: subject.kind,
                    figures,
                    frame: None,
                },
                frame.as_deref(),
            );
        }
        figures
    }
}

impl Memo {
    #[inline]
    fn keep(&self, at: usize, stamp: Stamp, mut entry: Entry, frame: Option<&Frame>) {
        let mut rows = self.rows.borrow_mut();
        if rows.is_empty() {
            rows.resize_with(MONSTERS * MONSTERS, Row::default);
        }
        let row = &mut rows[at];
        if std::mem::replace(&mut row.stamp, stamp) != stamp {
            row.entries.clear();
            row.frames.clear();
        }
        if let Some(frame) = frame {
            entry.frame = Some(row.frames.len() as u32);
            row.frames.push((frame.with_move(None), frame.in_play.map_or(f64::NAN, |in_play| in_play.power)));
        }
        row.entries.push(entry);
    }
}

impl Row {
    #[inline(always)]
    fn find<'g>(&self, Subject { def, kind }: Subject<'g>, frame: Option<&mut Frame<'g>>) -> Option<Figures> {
        let fits = |entry: &&Entry| {
            entry.def == std::ptr::from_ref(def).addr()
                && entry.kind == kind
                && (frame.is_none() || entry.frame.is_some())
        };
        let entry = self.entries.iter().find(fits)?;
        if let Some((frame, at)) = frame.zip(entry.frame) {
            let (kept, power) = &self.frames[at as usize];
            *frame = kept.with_move(Some(InPlay { power: *power, ..InPlay::new(def) }));
        }
        Some(entry.figures)
    }
}
