//! Finds monsters and entries by what people call them: a tag, an id, or a name in any case and punctuation.

use tiltyard_battle::engine::{Lineup, State, UnitId};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::script::{Tag, slug};
use tiltyard_game::ir::{Game, Label, Names, Species, Sym};
use tiltyard_syntax::diagnostic::{and, listed, nearest, quoted};
use tiltyard_syntax::names::is_alike;

/// The entries that a text stands for most exactly.
pub(crate) fn entries<T>(game: &Game, text: &str, among: impl Iterator<Item = (T, Label)> + Clone) -> Vec<T> {
    type Test<'a> = &'a dyn Fn(&str, &str) -> bool;
    let tests: [Test; 4] = [
        &|id, _| id == text,
        &|_, name| name.to_lowercase() == text.to_lowercase(),
        // In some dialects a move's id begins with its monster's.
        &|id, _| id.rsplit_once('.').is_some_and(|(_, own)| own == slug(text)),
        &|id, name| is_alike(id, text) || is_alike(name, text),
    ];
    let mut found = tests.into_iter().map(|test| {
        let fitting = among.clone().filter(|(_, label)| test(&game.texts[label.id], &game.texts[label.name]));
        fitting.map(|(entry, _)| entry).collect::<Vec<_>>()
    });
    found.find(|entries| !entries.is_empty()).unwrap_or_default()
}

/// The one entry of a kind that a text stands for, with its id.
pub(crate) fn entry<T>(
    game: &Game,
    kind: &str,
    text: &str,
    among: impl Iterator<Item = (T, Label)> + Clone,
) -> Result<(T, String), String> {
    let with_ids = among.clone().map(|(entry, label)| ((entry, &game.texts[label.id]), label));
    let mut found = entries(game, text, with_ids);
    if found.len() > 1 {
        let ids = listed(found.iter().map(|&(_, id)| id));
        return Err(format!("{} could be any of {ids}; write the id", quoted(text)));
    }
    let found = found.pop().map(|(entry, id)| (entry, id.to_string()));
    found.ok_or_else(|| unknown(game, kind, text, among.map(|(_, label)| label)))
}

pub(crate) fn unknown(game: &Game, kind: &str, text: &str, labels: impl Iterator<Item = Label>) -> String {
    format!("there is no {kind} {}{}", quoted(text), suggestion(game, text, labels))
}

/// The end of a message, or nothing if no name is near.
pub(crate) fn suggestion(game: &Game, text: &str, labels: impl Iterator<Item = Label>) -> String {
    let names = labels.flat_map(|label| [label.name, label.id]).map(|name| &game.texts[name]);
    nearest(text, names).map(|name| format!("; did you mean {}?", quoted(name))).unwrap_or_default()
}

/// The monsters that a name can stand for.
pub(crate) struct Roster<'g> {
    game: &'g Game,
    monsters: Vec<(Tag, Names, &'g Species)>,
    /// Whether a tag that none of them has may yet be a summon's.
    awaits_summons: bool,
}

impl<'g> Roster<'g> {
    /// Before the battle. `lineups` are by team.
    pub fn of_lineups(game: &'g Game, lineups: &[Lineup<'g>; 2]) -> Self {
        let monsters = lineups.iter().enumerate().flat_map(|(team, lineup)| {
            let identities = lineup.members().iter().map(|unit| unit.identity);
            identities.map(move |own| (Tag { team, place: own.place }, own.names, own.species))
        });
        Self { game, monsters: monsters.collect(), awaits_summons: !game.rules.summons.is_empty() }
    }

    pub fn of_state(state: &State<'g>, seating: Seating) -> Self {
        let monsters = TeamId::BOTH.into_iter().flat_map(|team| {
            let identities = state.members_and_summons(seating.side(team)).map(|unit| state[unit].identity);
            identities.map(move |own| (Tag { team: team as usize, place: own.place }, own.names, own.species))
        });
        Self { game: state.game, monsters: monsters.collect(), awaits_summons: false }
    }

    pub fn awaits_summons(&self) -> bool {
        self.awaits_summons
    }

    /// Where only a monster of one `team` makes sense, its namesakes on the other do not count.
    pub fn find(&self, text: &str, team: Option<usize>) -> Result<Tag, String> {
        let texts = &self.game.texts;
        let tag = Tag::parse(text.trim());
        if let Some(tag) =
            tag.filter(|&tag| self.awaits_summons || self.monsters.iter().any(|own| own.0 == tag))
        {
            return Ok(tag);
        }
        let is_among = |names: &[Sym]| names.iter().any(|&name| is_alike(&texts[name], text));
        let mut found: Vec<_> =
            self.monsters.iter().filter(|(_, names, _)| is_among(&[names.plain])).collect();
        if found.is_empty() {
            found.extend(
                self.monsters.iter().filter(|(.., species)| is_among(&[species.id, species.names.plain])),
            );
        }
        if found.iter().any(|(tag, ..)| Some(tag.team) == team) {
            found.retain(|(tag, ..)| Some(tag.team) == team);
        }
        match found[..] {
            [&(tag, ..)] => Ok(tag),
            [] => Err(self.unknown(text)),
            _ => Err(format!(
                "{} is the name of {}; write the tag of the one that is meant",
                quoted(text),
                and(found.iter().map(|(tag, ..)| tag.to_string()))
            )),
        }
    }

    fn unknown(&self, text: &str) -> String {
        let labels =
            self.monsters.iter().map(|(_, names, species)| Label { id: species.id, name: names.plain });
        let near = suggestion(self.game, text, labels);
        let all =
            self.monsters.iter().map(|(tag, names, _)| format!("{tag} {}", &self.game.texts[names.plain]));
        let help = if near.is_empty() { format!("; the monsters are {}", and(all)) } else { near };
        format!("there is no monster {}{help}", quoted(text))
    }
}

pub(crate) fn unit_of(state: &State, seating: Seating, tag: Tag) -> Option<UnitId> {
    let mut team = state.members_and_summons(seating.side(TeamId::BOTH[tag.team]));
    team.find(|&unit| state[unit].identity.place == tag.place)
}

/// A monster as a message names it: `B1 Tuffet`.
pub(crate) fn title(state: &State, seating: Seating, unit: UnitId) -> String {
    format!("{} {}", seating.tag(&state[unit]), &state.game.texts[state[unit].identity.names.plain])
}
