//! The rows of a simulation: one for each battle, monster or move.

use std::borrow::Cow;
use std::path::Path;

use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_battle::transcript::ending_name;
use tiltyard_frames::{Cells, Column};
use tiltyard_game::ir::{SpeciesId, Sym};
use tiltyard_study::{Counts, Matchup, Rows};

use super::{Encoding, FORMAT_VERSION, Writer};
use crate::files::{Data, Error};

/// What one row of a frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RowKind {
    /// A battle.
    Battles,
    /// A monster in a battle.
    Monsters,
    /// A move that a monster used in a battle.
    Moves,
}

/// A frame being written. It leaves nothing behind.
pub struct RowFile<'a> {
    columns: Columns<'a>,
    writer: Writer,
}

impl<'a> RowFile<'a> {
    /// `game` and `battles` are for a Parquet file's metadata.
    pub fn create(
        path: &Path,
        encoding: Encoding,
        row_kind: RowKind,
        matchup: &'a Matchup,
        game: &str,
        battles: u64,
    ) -> Result<Self, Error> {
        let columns = Columns::new(matchup, row_kind, encoding);
        let metadata = json!({ "game": game, "battles": battles, "conditions": matchup.conditions() });
        Ok(Self {
            writer: Writer::create(path, encoding, &columns.frame(&Rows::default()), metadata)?,
            columns,
        })
    }

    pub fn write(&mut self, rows: &Rows) -> Result<(), Error> {
        self.writer.write(&self.columns.frame(rows))
    }

    /// Gives what the file is to hold.
    pub fn finish(self) -> Result<Data, Error> {
        self.writer.finish()
    }
}

pub struct Columns<'a> {
    matchup: &'a Matchup<'a>,
    team_names: [String; 2],
    /// The names and the values of the columns for the rule set and the bans.
    legality: Vec<(&'static str, String)>,
    row_kind: RowKind,
    encoding: Encoding,
}

impl<'a> Columns<'a> {
    pub fn new(matchup: &'a Matchup, row_kind: RowKind, encoding: Encoding) -> Self {
        let team_names = matchup.teams.each_ref().map(|team| team.name());
        Self { matchup, team_names, legality: matchup.conditions().legality().collect(), row_kind, encoding }
    }

    pub fn frame(&self, rows: &Rows) -> Vec<Column<'_>> {
        let game = self.matchup.game;
        let species = |id: SpeciesId| self.encoding.guarded(&game.texts[game.species[id].id]);
        let optional = |id: Option<Sym>| id.map(|id| self.encoding.guarded(&game.texts[id]));
        let winner = |team: Option<TeamId>| team.map_or("draw", TeamId::key);
        let mut columns = match self.row_kind {
            RowKind::Battles => {
                let rows = &rows.battles[..];
                let [a, b] = self.team_names.each_ref().map(|name| self.encoding.guarded(name));
                vec![
                    numbers("battle", rows, |row| row.battle),
                    texts("team_a", rows, |_| Some(a.clone())),
                    texts("team_b", rows, |_| Some(b.clone())),
                    texts("first_side", rows, |row| Some(row.first.key())),
                    texts("winner", rows, |row| Some(winner(row.winner))),
                    numbers("turns", rows, |row| row.turns.into()),
                    texts("ending", rows, |row| Some(ending_name(row.ending))),
                ]
            }
            RowKind::Monsters => {
                let rows = &rows.monsters[..];
                let own = [
                    numbers("battle", rows, |row| row.battle),
                    texts("team", rows, |row| Some(row.team.key())),
                    numbers("place", rows, |row| row.place as u64 + 1),
                    texts("species", rows, |row| Some(species(row.species))),
                    texts("ability", rows, |row| optional(row.ability)),
                    texts("item", rows, |row| optional(row.item)),
                    texts("winner", rows, |row| Some(winner(row.winner))),
                    numbers("hp", rows, |row| row.hp as u64),
                    numbers("max_hp", rows, |row| row.max_hp as u64),
                ];
                own.into_iter().chain(counts(rows, |row| &row.counts)).collect()
            }
            RowKind::Moves => {
                let rows = &rows.moves[..];
                let own = [
                    numbers("battle", rows, |row| row.battle),
                    texts("team", rows, |row| Some(row.team.key())),
                    numbers("place", rows, |row| row.place as u64 + 1),
                    texts("species", rows, |row| Some(species(row.species))),
                    texts("move", rows, |row| optional(Some(game.moves[row.id].label.id))),
                ];
                own.into_iter().chain(counts(rows, |row| &row.counts)).collect()
            }
        };
        let encounters: Vec<_> = match self.row_kind {
            RowKind::Battles => rows.battles.iter().map(|row| row.encounter).collect(),
            RowKind::Monsters => rows.monsters.iter().map(|row| row.encounter).collect(),
            RowKind::Moves => rows.moves.iter().map(|row| row.encounter).collect(),
        };
        let height = encounters.len();
        if self.matchup.campaign().is_some() {
            let cells = encounters.into_iter().map(|number| number.map(|number| number as i64));
            columns.push(Column { name: "encounter".into(), cells: Cells::Integers(cells.collect()) });
        }
        let constant = |name: &'static str, value| Column {
            name: name.into(),
            cells: Cells::Integers(vec![Some(value); height]),
        };
        columns.insert(0, constant("seed", self.matchup.seed));
        let rows = vec![(); height];
        columns.extend(
            self.legality
                .iter()
                .map(|(name, text)| texts(name, &rows, |_| Some(self.encoding.guarded(text)))),
        );
        columns.push(constant("format_version", FORMAT_VERSION));
        columns
    }
}

fn numbers<Row>(name: &'static str, rows: &[Row], cell: impl Fn(&Row) -> u64) -> Column<'static> {
    Column {
        name: name.into(),
        cells: Cells::Integers(rows.iter().map(|row| Some(cell(row) as i64)).collect()),
    }
}

fn texts<'a, Row, Text: Into<Cow<'a, str>>>(
    name: &'a str,
    rows: &[Row],
    cell: impl Fn(&Row) -> Option<Text>,
) -> Column<'a> {
    Column {
        name: name.into(),
        cells: Cells::Texts(rows.iter().map(|row| cell(row).map(Text::into)).collect()),
    }
}

fn counts<Row>(rows: &[Row], of: fn(&Row) -> &Counts) -> [Column<'static>; 5] {
    [
        numbers("uses", rows, |row| of(row).uses),
        numbers("damage", rows, |row| of(row).damage),
        numbers("healing", rows, |row| of(row).healing),
        numbers("knockouts", rows, |row| of(row).knockouts),
        numbers("faints", rows, |row| of(row).faints),
    ]
}
