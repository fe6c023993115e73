//! What only shows in a whole move, a whole monster or the whole cast: one file for each rule.

mod damage_gap;
mod doubtful_block;
mod idle_block;
mod impossible_block;
mod lone_entry;
mod no_drawback;
mod outclassed_move;
mod tier_outlier;
mod unset_weather;
mod wrong_side;

use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::source::Sources;

use super::Contents;
use super::game_data::GameData;
use super::model::{Ability, Block, Move};

pub(super) fn run(
    contents: &Contents,
    game_data: &GameData,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    let of_moves = contents.all_moves().flat_map(|a_move| {
        idle_block::in_move(a_move)
            .into_iter()
            .chain(impossible_block::in_move(a_move))
            .chain(damage_gap::check(a_move))
            .chain(wrong_side::in_move(a_move))
            .chain(doubtful_block::in_move(a_move))
            .chain(no_drawback::check(a_move))
    });
    let of_monsters =
        contents.monsters.iter().flat_map(|(_, monster)| outclassed_move::check(&monster.moves));
    let all = contents.all_blocks().filter_map(idle_block::check).chain(of_moves).chain(of_monsters).chain(
        contents
            .all_abilities()
            .flat_map(|ability| &ability.reactions)
            .flat_map(impossible_block::in_reaction),
    );
    let of_abilities = contents
        .all_abilities()
        .flat_map(|ability| [wrong_side::in_ability(ability), doubtful_block::in_ability(ability)])
        .flatten();
    all.chain(of_abilities)
        .chain(tier_outlier::check(contents))
        .chain(lone_entry::check(contents, sources))
        .chain(unset_weather::check(contents, game_data))
        .for_each(|finding| diagnostics.push(finding));
}

impl Contents {
    fn all_moves(&self) -> impl Iterator<Item = &Move> {
        self.monsters
            .iter()
            .flat_map(|(_, monster)| &monster.moves)
            .chain(self.moves.iter().map(|(_, a_move)| a_move))
    }

    fn all_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.monsters
            .iter()
            .flat_map(|(_, monster)| &monster.ability)
            .chain(self.abilities.iter().map(|(_, ability)| ability))
    }

    fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        let of_abilities =
            self.all_abilities().flat_map(|ability| &ability.reactions).flat_map(|reaction| &reaction.blocks);
        self.all_moves().flat_map(|a_move| &a_move.blocks).chain(of_abilities)
    }
}
