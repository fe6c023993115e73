//! Quick figures for an entry that is being looked at or edited.

use tiltyard_battle::engine::{Lineup, Side};
use tiltyard_game::ir::{Game, Member, Team};
use tiltyard_player::{Player, Policies};
use tiltyard_study::stepping::Stepper;
use tiltyard_study::teams::{TeamSource, first_loadout};
use tiltyard_study::{Matchup, MatchupSpec, Version};

/// What a move does between two fresh monsters of one species.
pub struct Damage {
    pub species: String,
    /// Of all its hits, on average, if it lands.
    pub amount: f64,
    pub share_of_hp: f64,
    pub hit_chance: f64,
}

/// For the first species that learns the move, or else the first of all. `None` if the game has errors.
pub fn damage(version: &Version, move_id: &str) -> Option<Damage> {
    let matchup = Matchup::without_teams(version, &MatchupSpec::default()).ok()?;
    let game = matchup.game;
    let def = game.moves.iter().find(|def| game.texts[def.label.id] == *move_id)?;
    let species = game.species.ids().min_by_key(|&id| !game.species[id].moves.contains(&def.id))?;
    let team = Team::of(vec![first_loadout(game, species, None)]);
    let [a, b] = [0; 2].map(|_| TeamSource::Fixed(&team).unnamed());
    let mut battle =
        Stepper::new(matchup.between(a, b), Policies::new([Player::Easy, Player::Easy]), [true; 2]);
    battle.begin(0).ok()?;
    let state = battle.state();
    let (user, target) = (state.members(Side::First).next()?, state.members(Side::Second).next()?);
    let estimate = state.estimate_strike([user, target], def, 1, None);
    Some(Damage {
        species: game.texts[state[user].identity.names.plain].into(),
        amount: estimate.damage,
        share_of_hp: estimate.damage / f64::from(state[target].health.max_hp),
        hit_chance: estimate.hit_chance,
    })
}

/// A member's stats, each with its name.
pub fn stats(game: &Game, member: Member) -> Vec<(&str, f64)> {
    let lineup = Lineup::new(game, &Team::of(vec![member]));
    let values = lineup
        .members()
        .iter()
        .flat_map(|unit| unit.stats.iter())
        .map(|stat| (stat.raw * 100.0).round() / 100.0);
    game.stats.iter().map(|stat| &game.texts[stat.label.name]).zip(values).collect()
}
