//! How many uses of its best move one monster needs to knock out another.

use serde::Serialize;
use tiltyard_battle::engine::{Battle, Lineup, Side};
use tiltyard_game::ir::{SpeciesId, Team};
use tiltyard_player::{Player, Policies, mean_damage};

use crate::Matchup;
use crate::record::Recorder;
use crate::teams::first_loadout;

#[derive(Debug, Serialize)]
pub struct Knockout {
    pub attacker: String,
    pub defender: String,
    /// Of all that it can learn, the one with the most mean damage when it lands. `None` if none does any.
    #[serde(rename = "move")]
    pub best_move: Option<String>,
    pub uses: Option<u32>,
}

/// At the start of a duel, with each monster's first ability and no item or points.
pub(super) fn knockout(base: &Matchup, pair: [SpeciesId; 2]) -> Knockout {
    let game = base.game;
    let lineups = pair.map(|id| Lineup::new(game, &Team::of(vec![first_loadout(game, id, base.level)])));
    let mut battle = Battle::new(game, Policies::new([Player::Normal, Player::Normal]), Recorder::default());
    battle.observer.reset(2);
    battle.start(base.opening(0, &lineups));
    let state = battle.state();
    let [user, target] = Side::BOTH.map(|side| state.active(side).next());
    let best = user.zip(target).and_then(|(user, target)| {
        let attacks =
            game.species[pair[0]].moves.iter().map(|&id| &game.moves[id]).filter(|def| def.deals_damage);
        let rated = attacks
            .map(|def| (def, mean_damage(state, user, def, target)))
            .filter(|&(_, damage)| damage > 0.0);
        let (def, damage) = rated.rev().max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some((
            game.texts[def.label.id].to_string(),
            (f64::from(state[target].health.hp) / damage).ceil().max(1.0) as u32,
        ))
    });
    let ([attacker, defender], (best_move, uses)) =
        (pair.map(|id| game.texts[game.species[id].id].into()), best.unzip());
    Knockout { attacker, defender, best_move, uses }
}
