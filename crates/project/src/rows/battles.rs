//! The rows of a simulation: one for each battle, monster or move.

use std::path::Path;

use serde_json::json;
use tiltyard_battle::TeamId;
use tiltyard_battle::transcript::ending_name;
use tiltyard_frames::Column;
use tiltyard_game::ir::{SpeciesId, Sym};
use tiltyard_study::{Counts, Matchup, Rows};

use super::{Encoding, FORMAT_VERSION, Writer};
use crate::files::{Error, PendingFile};

/// What one row of a frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    Battles,
    Monsters,
    Moves,
}

/// A frame being written. Unless it is committed, it leaves nothing behind.
pub struct Frame<'a> {
    columns: Columns<'a>,
    writer: Writer,
}

impl<'a> Frame<'a> {
    /// `game` and `battles` are for a Parquet file's metadata.
    pub fn create(
        path: &Path,
        encoding: Encoding,
        grain: Grain,
        matchup: &'a Matchup,
        game: &str,
        battles: u64,
    ) -> Result<Self, Error> {
        let columns = Columns { matchup, grain, encoding };
        let metadata = json!({ "game": game, "battles": battles, "conditions": matchup.conditions() });
        Ok(Self {
            writer: Writer::create(path, encoding, columns.frame(&Rows::default()), metadata)?,
            columns,
        })
    }

    pub fn destination(&self) -> &Path {
        self.writer.file.destination()
    }

    pub fn write(&mut self, rows: &Rows) -> Result<(), Error> {
        self.writer.write(self.columns.frame(rows))
    }

    /// Gives the file, complete and ready to be committed.
    pub fn finish(self) -> Result<PendingFile, Error> {
        self.writer.finish()
    }
}

struct Columns<'a> {
    matchup: &'a Matchup<'a>,
    grain: Grain,
    encoding: Encoding,
}

impl Columns<'_> {
    fn frame(&self, rows: &Rows) -> Vec<Column> {
        let game = self.matchup.game;
        let species = |id: SpeciesId| self.encoding.guarded(&game.texts[game.species[id].id]);
        let optional = |id: Option<Sym>| id.map(|id| self.encoding.guarded(&game.texts[id]));
        let winner = |team: Option<TeamId>| team.map_or("draw", TeamId::key);
        let mut columns = match self.grain {
            Grain::Battles => {
                let rows = &rows.battles[..];
                let [a, b] = self
                    .matchup
                    .teams
                    .each_ref()
                    .map(|team| self.encoding.guarded(&team.name()).into_owned());
                vec![
                    numbers("battle", rows, |row| row.battle),
                    texts("team_a", rows, |_| Some(&*a)),
                    texts("team_b", rows, |_| Some(&*b)),
                    texts("first_side", rows, |row| Some(row.first.key())),
                    texts("winner", rows, |row| Some(winner(row.winner))),
                    numbers("turns", rows, |row| row.turns.into()),
                    texts("ending", rows, |row| Some(ending_name(row.ending))),
                ]
            }
            Grain::Monsters => {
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
            Grain::Moves => {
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
        let height = match self.grain {
            Grain::Battles => rows.battles.len(),
            Grain::Monsters => rows.monsters.len(),
            Grain::Moves => rows.moves.len(),
        };
        columns.insert(0, Column::integers("seed", vec![self.matchup.seed; height]));
        columns.push(Column::integers("format_version", vec![FORMAT_VERSION; height]));
        columns
    }
}

fn numbers<Row>(name: &str, rows: &[Row], cell: impl Fn(&Row) -> u64) -> Column {
    Column::integers(name, rows.iter().map(|row| cell(row) as i64).collect::<Vec<_>>())
}

fn texts<Row, Text: AsRef<str>>(name: &str, rows: &[Row], cell: impl Fn(&Row) -> Option<Text>) -> Column {
    let cells: Vec<_> = rows.iter().map(cell).collect();
    Column::texts(name, &mut cells.iter().map(|cell| cell.as_ref().map(Text::as_ref)))
}

fn counts<Row>(rows: &[Row], of: fn(&Row) -> &Counts) -> [Column; 5] {
    [
        numbers("uses", rows, |row| of(row).uses),
        numbers("damage", rows, |row| of(row).damage),
        numbers("healing", rows, |row| of(row).healing),
        numbers("knockouts", rows, |row| of(row).knockouts),
        numbers("faints", rows, |row| of(row).faints),
    ]
}
