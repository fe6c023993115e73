//! A digest of all in a compiled game that a player can learn from.

use tiltyard_game::ir::{Allowed, Game, Id, Sym};

use crate::digest;

/// It is the same however the files are laid out and commented, and whatever teams, tests and priority lists they hold.
pub(crate) fn game_digest(game: &Game) -> String {
    // The IR holds no address and no hash table, so it prints the same in every run.
    // No `..`, so that a new field must be put on one side or the other.
    let Game {
        rules,
        team_rules,
        allowed,
        stats,
        categories,
        types,
        species,
        moves,
        abilities,
        items,
        statuses,
        fields,
        blank_move,
        heard,
        ordered,
        trigger_orders,
        restricts_moves,
        is_tactical,
        has_grants,
        has_redirects,
        counts_damage,
        reads_choices,
        watches_damage,
        fixed,
        texts: _,
        name: _,
        derived: _,
        mechanisms: _,
        question: _,
        orders: _,
        lists: _,
        encounters: _,
    } = game;
    let Allowed { species: drawn_species, items: drawn_items, .. } = allowed;
    digest_of(
        game,
        &(
            (rules, team_rules, drawn_species, drawn_items, stats, categories, types),
            (species, moves, abilities, items, statuses, fields, blank_move, fixed),
            (heard, ordered, trigger_orders),
            [
                restricts_moves,
                is_tactical,
                has_grants,
                has_redirects,
                counts_damage,
                reads_choices,
                watches_damage,
            ],
        ),
    )
}

/// Of any part of a game, as it prints.
pub(super) fn digest_of(Game { texts, .. }: &Game, part: &dyn std::fmt::Debug) -> String {
    let printed = format!("{part:?}");
    // A span is a place in a file, and a symbol's number depends on the texts that came before it.
    let without_spans = replace_between(&printed, ["Span {", "}"], |_| "");
    let text_of = |number: &str| number.parse().map_or("", |number: usize| &texts[Sym::new(number - 1)]);
    digest(&replace_between(&without_spans, ["Sym(", ")"], text_of))
}

/// Replaces what stands between each `open` and the next `close`.
fn replace_between<'a>(text: &str, [open, close]: [&str; 2], replace: impl Fn(&str) -> &'a str) -> String {
    let mut pieces = text.split(open);
    let mut replaced = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (inside, rest) = piece.split_once(close).unwrap_or(("", piece));
        replaced.extend([open, replace(inside), close, rest]);
    }
    replaced
}
