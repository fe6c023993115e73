//! What only shows in a whole move, a whole monster or the whole cast: one file for each rule.

mod damage_gap;
mod idle_block;
mod impossible_block;
mod no_drawback;
mod outclassed_move;
mod tier_outlier;
mod unset_weather;

use tiltyard_syntax::diagnostic::Diagnostics;

use super::Cast;
use super::model::{Ability, Block, Move};
use super::world::World;

pub(super) fn run(cast: &Cast, world: &World, diagnostics: &mut Diagnostics) {
    let of_moves = cast.all_moves().flat_map(|it| {
        idle_block::in_move(it)
            .into_iter()
            .chain(impossible_block::in_move(it))
            .chain(damage_gap::check(it))
            .chain(no_drawback::check(it))
    });
    let of_monsters = cast.monsters.iter().flat_map(|(_, it)| outclassed_move::check(&it.moves));
    let all = cast
        .all_blocks()
        .filter_map(idle_block::check)
        .chain(of_moves)
        .chain(of_monsters)
        .chain(cast.all_abilities().flat_map(|it| &it.reactions).flat_map(impossible_block::in_reaction));
    all.chain(tier_outlier::check(cast))
        .chain(unset_weather::check(cast, world))
        .for_each(|it| diagnostics.push(it));
}

impl Cast {
    fn all_moves(&self) -> impl Iterator<Item = &Move> {
        self.monsters.iter().flat_map(|(_, it)| &it.moves).chain(self.moves.iter().map(|(_, it)| it))
    }

    fn all_abilities(&self) -> impl Iterator<Item = &Ability> {
        self.monsters.iter().flat_map(|(_, it)| &it.ability).chain(self.abilities.iter().map(|(_, it)| it))
    }

    fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        let of_abilities = self.all_abilities().flat_map(|it| &it.reactions).flat_map(|it| &it.blocks);
        self.all_moves().flat_map(|it| &it.blocks).chain(of_abilities)
    }
}
