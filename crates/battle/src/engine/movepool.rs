//! Effects on the moves that a monster knows: their PP and their cooldowns.

use tiltyard_game::vocabulary::WhichMoves;

use super::dice::{Expected, Purpose};
use super::unit::{KnownId, KnownMove};
use super::{Battle, Chooser, Frame, InPlay, Note, Observer, UnitId};

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// Adds to the PP of some of the moves of `target`. False if nothing changes.
    pub(super) fn change_pp(&mut self, [owner, target]: [UnitId; 2], which: WhichMoves, amount: i32) -> bool {
        let after = |known: &KnownMove| {
            known.pp.map(|left| left.saturating_add(amount).min(known.def.pp.max(left)).max(0))
        };
        let (only, mut changed) =
            (self.pick_move([owner, target], which, |known| after(known) != known.pp), false);
        for at in self.state[target].moves.ids().filter(|&at| which == WhichMoves::All || only == Some(at)) {
            let known = &mut self.state[target].moves[at];
            if let Some((before, left)) = known.pp.zip(after(known)).filter(|(before, left)| before != left) {
                (known.pp, changed) = (Some(left), true);
                let def = known.def;
                self.withdraw_offers();
                self.note(Note::PpChanged { unit: target, def, change: left - before });
            }
        }
        changed
    }

    pub(super) fn change_cooldowns(&mut self, [owner, target]: [UnitId; 2], which: WhichMoves, turns: i32) {
        if !self.game.rules.cooldowns || turns == 0 {
            return;
        }
        let only = self.pick_move([owner, target], which, |known| {
            known.pp != Some(0) && (turns > 0 || known.cooldown > 0)
        });
        if which != WhichMoves::All && only.is_none() {
            return;
        }
        let unit = &mut self.state[target];
        for at in unit.moves.ids().filter(|&at| only.is_none_or(|only| only == at)) {
            let known = &mut unit.moves[at];
            // Once its action has begun, a ready move must also outlast this turn's countdown.
            let extra = i32::from(turns > 0 && known.cooldown == 0 && unit.acted);
            known.cooldown = known.cooldown.saturating_add(turns).saturating_add(extra).max(0);
        }
        let only = only.map(|at| unit.moves[at].def);
        self.note(Note::CooldownsChanged { unit: target, turns, only });
    }

    /// The one move that `which` means, if it means one.
    fn pick_move(
        &mut self,
        [owner, target]: [UnitId; 2],
        which: WhichMoves,
        can_change: impl Fn(&KnownMove) -> bool,
    ) -> Option<KnownId> {
        let (state, unit) = (&self.state, &self.state[target]);
        let options = unit.moves.ids().filter(|&at| can_change(&unit.moves[at]));
        let power = |at: KnownId| {
            let def = unit.moves[at].def;
            state.power(def, &Frame::of_move(target, Some(owner), InPlay::new(def)), &mut Expected)
        };
        match which {
            WhichMoves::All => None,
            WhichMoves::Last => unit.last_move,
            WhichMoves::Random => self.dice.pick(Purpose::Target, options),
            WhichMoves::Strongest => {
                options.reduce(|best, next| if power(next) > power(best) { next } else { best })
            }
        }
    }
}
