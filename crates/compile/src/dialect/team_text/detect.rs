//! Tells a team from the notes that people keep beside their teams, which may well have lists and name species.

use super::lines::{Block, Head, Section, Sort};
use super::names::{List, Names};

/// A longer line of a list is a sentence, and no name of a move.
const MAX_WORDS: usize = 3;

fn is_like_one(list: &List, typed: &str) -> bool {
    list.has(typed) || list.nearest(typed, &[]).is_some()
}

/// Whether a line names a species, spelt rightly or nearly so.
pub(super) fn is_head(names: &Names, line: &str) -> bool {
    let species = Head::of(line, &|name| names.is_species(name)).species;
    names.forms.has(species) || is_like_one(&names.species, species)
}

/// It takes two signs of a member, out of a species, a line such as `Level:`, and moves.
fn is_member(names: &Names, text: &str, block: &Block) -> bool {
    let moves: Vec<_> = block.moves().map(|(_, name)| &text[name]).collect();
    let has_field = block.lines.iter().any(|line| matches!(line.sort, Sort::Field(..) | Sort::Unused));
    let is_name =
        |typed: &&str| typed.starts_with(char::is_uppercase) && typed.split(' ').count() <= MAX_WORDS;
    let known = moves.iter().filter(|typed| is_like_one(&names.moves, typed)).count();
    if is_head(names, &text[block.head.clone()]) {
        has_field
            || known > 0
            || if moves.is_empty() { names.fills_in_members } else { moves.iter().all(is_name) }
    } else {
        (has_field && moves.iter().any(is_name)) || (known > 1 && known * 2 > moves.len())
    }
}

/// Whether at least half of the lines are those of members.
pub(super) fn is_team(names: &Names, text: &str, sections: &[Section]) -> bool {
    let (mut of_members, mut others) = (0, sections.iter().map(|section| section.loose.len()).sum::<usize>());
    for block in sections.iter().flat_map(|section| &section.blocks) {
        let count = |wanted: fn(&Sort) -> bool| block.lines.iter().filter(|line| wanted(&line.sort)).count();
        let own = 1 + count(|sort| matches!(sort, Sort::Move(_) | Sort::Field(..) | Sort::Unused));
        others += count(|sort| matches!(sort, Sort::Stray | Sort::Unknown(_)));
        *(if is_member(names, text, block) { &mut of_members } else { &mut others }) += own;
    }
    of_members > 0 && of_members >= others
}
