//! How much room a match-up's monsters and moves need in an agent's observations and actions.

use tiltyard_battle::engine::Lineup;
use tiltyard_player::outside::Spaces;

use crate::Matchup;

/// The teams that are drawn to find the largest, where teams are drawn.
const DRAWS: u64 = 500;
/// The rows that a side has for its summons, in a game that has any.
const SUMMONS: usize = 4;

/// They depend neither on the seed nor on the AIs, so an agent can play wherever the same teams meet.
pub fn spaces_of(matchup: &Matchup) -> Spaces {
    let (game, matchup) = (matchup.game, Matchup { one_way: true, ..matchup.with_seed(0) });
    let is_drawn = matchup.campaign().is_none() && matchup.teams[1].source.fixed().is_none();
    let draws = if is_drawn || matchup.teams[0].source.fixed().is_none() { DRAWS } else { 1 };
    let enemies = matchup.campaign().into_iter().flat_map(|campaign| &campaign.teams);
    let lineups = (0..draws).flat_map(|battle| matchup.lineups(battle));
    let (mut monsters, mut moves) =
        (1, game.rules.summons.iter().map(|summon| summon.moves.len()).max().unwrap_or(1));
    for lineup in lineups.chain(enemies.map(|(_, team)| Lineup::new(game, team))) {
        monsters = monsters.max(lineup.members().len());
        moves = lineup.members().iter().map(|member| member.moves.iter().count()).fold(moves, usize::max);
    }
    if matchup.campaign().is_some() {
        // On its way a party learns moves, and finds consumables.
        let learnable = game.species.iter().map(|species| species.moves.len()).max().unwrap_or(0);
        let consumables = game.moves.iter().filter(|def| def.is_consumable).count();
        moves = moves.max(learnable.min(game.team_rules.max_moves) + consumables);
    }
    Spaces { monsters: monsters + if game.rules.summons.is_empty() { 0 } else { SUMMONS }, moves }
}
