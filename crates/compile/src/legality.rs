//! The rule set and the bans that a request asks for, and what they make of a game. They are applied here, once,
//! so that whatever draws a team from the compiled game keeps to them.

use std::collections::HashMap;

use tiltyard_game::ir::{Allowed, BannedBy, Game, Id, Species, StatusId};
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{listed, nearest, quoted};
use tiltyard_syntax::names::is_alike;

use crate::ast::{MaybeExt, Setup};
use crate::catalog::{Unknown, unknown};
use crate::check::Checked;
use crate::dialect::Dialect;

/// Asks for the game's own rules, unless a rule set has this id.
const NO_RULESET: &str = "none";

/// Which teams are legal, besides what the game's own rules say.
#[derive(Clone, Debug, Default)]
pub struct Legality {
    pub ruleset: Option<String>,
    /// Each is an id or a name, perhaps after its kind and a dot.
    pub bans: Vec<String>,
    /// At which a species must still have a move, if it is not the rules' level.
    pub level: Option<i32>,
    /// Whether what the game does not have is passed over, as it is in another version than was asked about.
    pub is_lenient: bool,
}

/// Why a game cannot be played under a rule set or some bans.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LegalityError {
    #[error(transparent)]
    UnknownRuleset(Unknown),
    #[error("there is no {what} {} to ban; {}", quoted(.ban), hint(.near))]
    UnknownBan { what: &'static str, ban: String, near: Option<String> },
    #[error("{} is of more than one kind; ban {}", quoted(.ban), .spellings.join(" or "))]
    AmbiguousBan { ban: String, spellings: Vec<String> },
    #[error("there is no legal team: {left} species can be fielded, and a team needs {needed}{}", remark(.unplayable))]
    NoLegalTeam { left: usize, needed: usize, unplayable: Vec<String> },
}

fn hint(near: &Option<String>) -> String {
    near.as_ref()
        .map_or("`tiltyard show` lists them".into(), |near| format!("did you mean {}?", quoted(near)))
}

fn remark(unplayable: &[String]) -> String {
    match unplayable {
        [] => String::new(),
        all => {
            format!("; the bans leave no move or no ability to {}", listed(all.iter().map(String::as_str)))
        }
    }
}

impl Legality {
    /// Only that rule set.
    pub fn of(ruleset: Option<String>) -> Self {
        Self { ruleset, ..Self::default() }
    }

    /// Whether it leaves the game as it is.
    pub fn is_empty(&self) -> bool {
        self.ruleset.is_none() && self.bans.is_empty()
    }

    /// The place of its rule set among the setup's: by its id, or else by that in any letter case.
    pub(crate) fn find_ruleset(&self, setup: &Setup) -> Result<Option<usize>, LegalityError> {
        let Some(wanted) = &self.ruleset else { return Ok(None) };
        let ids = || setup.rulesets().iter().map(|ruleset| ruleset.entry.id_text());
        let exact = ids().position(|id| id == wanted);
        match exact.or_else(|| ids().position(|id| id.to_lowercase() == wanted.to_lowercase())) {
            None if wanted != NO_RULESET
                && !self.is_lenient
                && !setup.incomplete.contains(&Kind::Ruleset) =>
            {
                Err(LegalityError::UnknownRuleset(unknown(Kind::Ruleset, wanted, ids())))
            }
            found => Ok(found),
        }
    }

    /// The rule set's sizes, clauses and levels have been lowered with the rules.
    pub(crate) fn apply(
        &self,
        game: &mut Game,
        checked: &Checked,
        dialect: Dialect,
    ) -> Result<(), LegalityError> {
        let (setup, mut bans) = (checked.setup, HashMap::new());
        for ban in &self.bans {
            match find_banned(game, dialect, ban) {
                Ok(entries) => bans.extend(entries.into_iter().map(|entry| (entry, BannedBy::Request))),
                Err(LegalityError::UnknownBan { .. }) if self.is_lenient => {}
                Err(error) => return Err(error),
            }
        }
        if let Some(ruleset) = setup.ruleset() {
            let own = ruleset
                .bans
                .iter()
                .filter_map(|(kind, id)| Some((*kind, checked.symbols.find(*kind, &id.value)?)));
            bans.extend(own.map(|entry| (entry, BannedBy::Ruleset)));
            for (status, limit) in &ruleset.team_limits {
                if let Some((at, most)) = checked.symbols.find(Kind::Status, &status.value).zip(limit.value())
                {
                    game.statuses[StatusId::new(at)].team_limit =
                        Some(most as usize).filter(|&most| most > 0);
                }
            }
        }
        let mut allowed = Allowed {
            ruleset: setup.ruleset().map(|ruleset| ruleset.entry.id_text().into()),
            bans,
            ..Allowed::default()
        };
        if game.team_rules.held_items {
            allowed.items =
                game.items.ids().filter(|id| !allowed.is_banned(Kind::Item, id.index())).collect();
        }
        let level = self.level.unwrap_or(game.team_rules.level);
        let needs_ability = setup.rules.iter().all(|rules| rules.ability_optional.value() != Some(true));
        let of_players: Vec<_> = game.species.ids().filter(|&id| !game.species[id].is_enemy_only).collect();
        for &id in &of_players {
            match take_bans_from(&mut game.species[id], &allowed, level) {
                _ if allowed.is_banned(Kind::Species, id.index()) => {}
                Some(kind) if kind == Kind::Move || needs_ability => allowed.unplayable.push((id, kind)),
                _ => allowed.species.push(id),
            }
        }
        let (left, rules) = (allowed.species.len(), &game.team_rules);
        let needed = if rules.species_clause { rules.min } else { 1 };
        // A game's own rules may ask for more species than it has yet, and its teams are then drawn short.
        if left < needed && (left < of_players.len().max(1) || allowed.ruleset.is_some()) {
            let unplayable = allowed.unplayable.iter().map(|&(id, _)| game.texts[game.species[id].id].into());
            return Err(LegalityError::NoLegalTeam { left, needed, unplayable: unplayable.collect() });
        }
        game.allowed = allowed;
        Ok(())
    }
}

/// Gives the kind that this leaves it none of, in some form that it has at that level.
fn take_bans_from(species: &mut Species, allowed: &Allowed, level: i32) -> Option<Kind> {
    if allowed.bans.is_empty() {
        return None;
    }
    let forms: Vec<_> =
        species.furthest(level).map(Some).chain(species.growth.forms.is_empty().then_some(None)).collect();
    let forms_with = |species: &Species| {
        let moves = forms.iter().filter(|&&form| !species.moves_at(level, form).is_empty());
        let abilities = forms.iter().filter(|&&form| !species.abilities_at(level, form).is_empty());
        [(Kind::Move, moves.count()), (Kind::Ability, abilities.count())]
    };
    let before = forms_with(species);
    species.moves.retain(|id| !allowed.is_banned(Kind::Move, id.index()));
    species.abilities.retain(|id| !allowed.is_banned(Kind::Ability, id.index()));
    before
        .into_iter()
        .zip(forms_with(species))
        .find(|(before, after)| before != after)
        .map(|((kind, _), _)| kind)
}

/// The entry that has a ban's id; or else all that have it as their id or name, in any case and punctuation.
fn find_banned(game: &Game, dialect: Dialect, ban: &str) -> Result<Vec<(Kind, usize)>, LegalityError> {
    let with_kind = ban.split_once('.').and_then(|(word, id)| {
        let mut kinds = [dialect.kind_named(word), Kind::named(word)].into_iter().flatten();
        Some((kinds.find(|kind| Kind::BANNABLE.contains(kind))?, id))
    });
    // An id may itself hold a dot.
    let readings = [Kind::BANNABLE.map(|kind| (kind, ban)).to_vec(), Vec::from_iter(with_kind)];
    for (is_exact, reading) in
        [true, false].into_iter().flat_map(|is_exact| readings.iter().map(move |reading| (is_exact, reading)))
    {
        let mut found = Vec::new();
        for &(kind, wanted) in reading {
            let is_meant = |[id, name]: [&str; 2]| match is_exact {
                true => id == wanted,
                false => is_alike(id, wanted) || is_alike(name, wanted),
            };
            let all = game.bannable(kind).into_iter().enumerate();
            found.extend(all.filter(|&(_, label)| is_meant(label)).map(|(at, _)| (kind, at)));
        }
        let mut kinds: Vec<_> = found.iter().map(|&(kind, _)| kind).collect();
        kinds.dedup();
        match kinds.len() {
            0 => {}
            1 => return Ok(found),
            _ => {
                let spellings =
                    kinds.iter().map(|kind| quoted(&format!("{}.{ban}", kind.plural()))).collect();
                return Err(LegalityError::AmbiguousBan { ban: ban.into(), spellings });
            }
        }
    }
    let (what, kinds, wanted) = match with_kind {
        Some((kind, id)) => (dialect.noun(kind), vec![kind], id),
        None => ("species, move, ability or item", Kind::BANNABLE.to_vec(), ban),
    };
    let labels: Vec<_> = kinds.into_iter().flat_map(|kind| game.bannable(kind)).collect();
    let near = [0, 1].into_iter().find_map(|at| nearest(wanted, labels.iter().map(|label| label[at])));
    Err(LegalityError::UnknownBan { what, ban: wanted.into(), near: near.map(String::from) })
}
