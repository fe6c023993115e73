//! Two teams and the conditions they meet under; and how a battle's index gives its seats and dice.

use miette::Diagnostic;
use thiserror::Error;

use super::random_team::{self, MAX_RANDOM_MEMBERS};
use crate::ai::{Level, Seating, TeamId};
use crate::compile::SavedTeam;
use crate::diagnostic::{listed, nearest, quoted};
use crate::engine::{Lineup, Opening, Seed};
use crate::ir::{FieldId, Game, Team};
use crate::source::FileId;

/// Asks for a team that is drawn anew for each pair of battles.
pub const RANDOM: &str = "random";

/// A match-up as it is asked for.
#[derive(Clone, Debug)]
pub struct Terms {
    pub teams: [String; 2],
    /// By team.
    pub levels: [Level; 2],
    pub fields: Vec<String>,
    pub seed: i64,
    pub one_way: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            teams: [RANDOM.into(), RANDOM.into()],
            levels: Default::default(),
            fields: Vec::new(),
            seed: 1,
            one_way: false,
        }
    }
}

#[derive(Debug, Error, Diagnostic)]
pub enum MatchupError {
    #[error("there is no team {}", quoted(.name))]
    UnknownTeam {
        name: String,
        #[help]
        help: String,
    },
    #[error("the team {} has errors", quoted(.name))]
    BrokenTeam { name: String, file: FileId },
    #[error("there is no field {}", quoted(.id))]
    UnknownField {
        id: String,
        #[help]
        help: String,
    },
    #[error("a random team would have {0} members, which is over the limit of {MAX_RANDOM_MEMBERS}")]
    #[diagnostic(help("lower `team.max` in Rules.json, or name saved teams"))]
    RandomTeamTooLarge(usize),
}

#[derive(Debug)]
pub struct Entrant<'g> {
    pub name: String,
    /// `None` for a random team.
    pub team: Option<&'g Team>,
}

#[derive(Debug)]
pub struct Matchup<'g> {
    pub game: &'g Game,
    pub entrants: [Entrant<'g>; 2],
    pub levels: [Level; 2],
    pub fields: Vec<FieldId>,
    pub seed: i64,
    pub one_way: bool,
}

impl<'g> Matchup<'g> {
    pub fn new(game: &'g Game, saved: &'g [SavedTeam], terms: &Terms) -> Result<Self, MatchupError> {
        let mut fields = Vec::new();
        for id in &terms.fields {
            let field = find_field(game, id)?;
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        let entrants = [entrant(game, saved, &terms.teams[0])?, entrant(game, saved, &terms.teams[1])?];
        Ok(Self { game, entrants, levels: terms.levels, fields, seed: terms.seed, one_way: terms.one_way })
    }

    /// The battles that share dice and random teams: two, or one under `one_way`.
    pub fn sample_size(&self) -> u64 {
        if self.one_way { 1 } else { 2 }
    }

    #[inline]
    pub fn seating(&self, battle: u64) -> Seating {
        Seating { first: if self.one_way || battle.is_multiple_of(2) { TeamId::A } else { TeamId::B } }
    }

    /// The AI in each seat.
    #[inline]
    pub fn seated_levels(&self, seating: Seating) -> [Level; 2] {
        TeamId::BOTH.map(|team| self.levels[seating.side(team) as usize])
    }

    /// The two lineups, by team, that a battle is fought with.
    pub fn lineups(&self, battle: u64) -> [Lineup<'g>; 2] {
        TeamId::BOTH.map(|team| self.lineup(team, battle))
    }

    pub(super) fn lineup(&self, team: TeamId, battle: u64) -> Lineup<'g> {
        match self.entrants[team as usize].team {
            Some(saved) => Lineup::new(self.game, saved),
            None => {
                let mut dice = self.sample_seed(battle).child(1).stream(team as u64);
                Lineup::new(self.game, &random_team::draw(self.game, &mut dice))
            }
        }
    }

    #[inline]
    pub fn opening<'a>(&'a self, battle: u64, [a, b]: &'a [Lineup<'g>; 2]) -> Opening<'a, 'g> {
        let lineups = if self.seating(battle).first == TeamId::A { [a, b] } else { [b, a] };
        Opening { lineups, fields: &self.fields, seed: self.sample_seed(battle).child(0) }
    }

    #[inline]
    fn sample_seed(&self, battle: u64) -> Seed {
        Seed::new(self.seed).child(if self.one_way { battle } else { battle / 2 })
    }
}

fn entrant<'g>(game: &Game, saved: &'g [SavedTeam], name: &str) -> Result<Entrant<'g>, MatchupError> {
    if name.eq_ignore_ascii_case(RANDOM) && !saved.iter().any(|team| team.stem == name && name != RANDOM) {
        let size = random_team::size(game);
        let entrant = Entrant { name: RANDOM.into(), team: None };
        return if size > MAX_RANDOM_MEMBERS {
            Err(MatchupError::RandomTeamTooLarge(size))
        } else {
            Ok(entrant)
        };
    }
    let stems = || saved.iter().map(|team| team.stem.as_str());
    let Some(SavedTeam { stem, file, team }) = find_team(stems(), name).map(|at| &saved[at]) else {
        let near =
            nearest(name, stems()).map_or(String::new(), |near| format!("did you mean {}? ", quoted(near)));
        return Err(MatchupError::UnknownTeam {
            name: name.into(),
            help: format!("{near}the saved teams are: {}", listed(stems())),
        });
    };
    let team = team.as_ref().ok_or_else(|| MatchupError::BrokenTeam { name: stem.clone(), file: *file })?;
    Ok(Entrant { name: stem.clone(), team: Some(team) })
}

/// Finds a team by its file's stem: exactly, then in any case, then as its name would be saved.
pub fn find_team<'a>(stems: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    let any_case = |name: &str| stems.clone().position(|stem| stem.to_lowercase() == name.to_lowercase());
    stems
        .clone()
        .position(|stem| stem == name)
        .or_else(|| any_case(name))
        .or_else(|| any_case(&as_file_stem(name)))
}

/// The stem that the format gives the file of a team of that name, which is safe on Windows.
fn as_file_stem(name: &str) -> String {
    let safe = |c: char| if c.is_control() || "<>:\"/\\|?*".contains(c) { '_' } else { c };
    let stem: String = name.trim_start().chars().map(safe).take(100).collect();
    let stem = stem.trim_end_matches(['.', ' ']);
    match stem.to_ascii_lowercase().as_bytes() {
        [] => "Team".into(),
        b"con"
        | b"prn"
        | b"aux"
        | b"nul"
        | [b'c', b'o', b'm', b'1'..=b'9']
        | [b'l', b'p', b't', b'1'..=b'9'] => format!("{stem}_"),
        _ => stem.into(),
    }
}

fn find_field(game: &Game, wanted: &str) -> Result<FieldId, MatchupError> {
    let id = |field: FieldId| &game.texts[game.fields[field].passive.label.id];
    let exact = game.fields.ids().find(|&field| id(field) == wanted);
    exact
        .or_else(|| game.fields.ids().find(|&field| id(field).to_lowercase() == wanted.to_lowercase()))
        .ok_or_else(|| MatchupError::UnknownField {
            id: wanted.into(),
            help: format!("the fields are: {}", listed(game.fields.ids().map(id))),
        })
}
