//! Hands a battle's events to its text and its log, for as long as they are of any use.

use tiltyard_battle::engine::{Battle, Cause, Note, State, Watcher, Wording};
use tiltyard_player::{Player, Policies};
use tiltyard_study::Matchup;

use crate::{Host, Progress};

/// A battle that runs over its budget has millions of events, and putting them in words takes far longer than
/// fighting it. So after this many, it is fought once unseen to find out whether it does.
const NOTES_BEFORE_REHEARSAL: u64 = 20_000;
const NOTES_BETWEEN_ASKING: u64 = 256;

pub struct Witnesses<'a> {
    pub watchers: Vec<&'a mut dyn Watcher>,
    /// The battle's match-up, players and index, if AIs make all its choices, so that it can be fought again.
    pub rehearsal: Option<(&'a Matchup<'a>, &'a [Player; 2], u64)>,
    host: &'a dyn Host,
    notes: u64,
}

impl<'a> Witnesses<'a> {
    pub fn new(first: &'a mut dyn Watcher, host: &'a dyn Host) -> Self {
        Self { watchers: vec![first], rehearsal: None, host, notes: 0 }
    }

    fn will_overrun(&self) -> bool {
        self.rehearsal.is_some_and(|(matchup, players, index)| {
            let progress: &dyn Progress = self.host;
            let mut policies = Policies::new(players.clone()).seated(matchup.seating(index)).until(&progress);
            let mut nobody = Self { watchers: Vec::new(), rehearsal: None, ..*self };
            let mut battle = Battle::watched(matchup.game, &mut policies, &mut nobody);
            matchup.fight(&mut battle, index, &matchup.lineups(index)).is_err()
        })
    }
}

impl Watcher for Witnesses<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        self.notes += 1;
        if self.notes.is_multiple_of(NOTES_BETWEEN_ASKING) && self.host.is_cancelled() {
            self.watchers.clear();
        }
        if self.notes == NOTES_BEFORE_REHEARSAL && self.will_overrun() {
            self.host.note("this battle will run over its limit, so only its beginning is shown");
            self.watchers.clear();
        }
        self.watchers.iter_mut().for_each(|watcher| watcher.note(state, note, wording));
    }

    fn enter(&mut self, cause: Cause) {
        self.watchers.iter_mut().for_each(|watcher| watcher.enter(cause));
    }

    fn leave(&mut self) {
        self.watchers.iter_mut().for_each(|watcher| watcher.leave());
    }
}
