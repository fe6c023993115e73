//! Rows as CSV or Parquet, streamed through polars. No other module knows polars.
#![allow(clippy::disallowed_types, reason = "frames are written to files")]

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use polars::io::csv::write::BatchedWriter as CsvBatches;
use polars::io::parquet::write::BatchedWriter as ParquetBatches;
use polars::prelude::{
    Column, CsvWriter, DataFrame, IntoColumn, KeyValueMetadata, NewChunkedArray, ParquetCompression,
    ParquetWriter, PolarsError, PolarsResult, SerWriter, StringChunked,
};

use super::events::ending_name;
use crate::ai::TeamId;
use crate::ir::{SpeciesId, Sym};
use crate::study::{Conditions, Counts, Matchup, Rows};
use crate::workspace::{Error, PendingFile};

/// The version of the frames' columns and metadata.
const FORMAT_VERSION: i64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Csv,
    Parquet,
}

impl Encoding {
    /// By the file's extension.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [("csv", Self::Csv), ("parquet", Self::Parquet)]
            .into_iter()
            .find(|(it, _)| extension.eq_ignore_ascii_case(it))
            .map(|(_, it)| it)
    }
}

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
    batches: Batches,
    pub file: PendingFile,
}

enum Batches {
    Csv(Box<CsvBatches<File>>),
    Parquet(Box<ParquetBatches<File>>),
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
        let (file, columns) = (PendingFile::create(path)?, Columns { matchup, grain, encoding });
        let writer = file.writer()?;
        let open = || {
            let empty = columns.frame(&Rows::default())?;
            Ok(match encoding {
                Encoding::Csv => {
                    Batches::Csv(Box::new(CsvWriter::new(writer).n_threads(1).batched(empty.schema())?))
                }
                Encoding::Parquet => {
                    let metadata = serde_json::json!({
                        "format_version": FORMAT_VERSION,
                        "tiltyard_version": env!("CARGO_PKG_VERSION"),
                        "game": game,
                        "battles": battles,
                        "conditions": Conditions::of(matchup),
                    });
                    let metadata =
                        KeyValueMetadata::from_static(vec![("tiltyard".into(), metadata.to_string())]);
                    let writer = ParquetWriter::new(writer)
                        .with_compression(ParquetCompression::Snappy)
                        .set_parallel(false);
                    Batches::Parquet(Box::new(
                        writer.with_key_value_metadata(Some(metadata)).batched(empty.schema())?,
                    ))
                }
            })
        };
        Ok(Self { batches: open().map_err(|error| failure(&file, error))?, columns, file })
    }

    pub fn write(&mut self, rows: &Rows) -> Result<(), Error> {
        let written = self.columns.frame(rows).and_then(|frame| match &mut self.batches {
            Batches::Csv(batches) => batches.write_batch(&frame),
            Batches::Parquet(batches) => batches.write_batch(&frame),
        });
        written.map_err(|error| failure(&self.file, error))
    }

    /// Gives the file, complete and ready to be committed.
    pub fn finish(self) -> Result<PendingFile, Error> {
        let finished = match self.batches {
            Batches::Csv(mut batches) => batches.finish(),
            Batches::Parquet(batches) => batches.finish().map(drop),
        };
        finished.map_err(|error| failure(&self.file, error))?;
        self.file.flush()?;
        Ok(self.file)
    }
}

fn failure(file: &PendingFile, error: PolarsError) -> Error {
    file.failure(io::Error::other(error.to_string()))
}

struct Columns<'a> {
    matchup: &'a Matchup<'a>,
    grain: Grain,
    encoding: Encoding,
}

impl Columns<'_> {
    fn frame(&self, rows: &Rows) -> PolarsResult<DataFrame> {
        let game = self.matchup.game;
        let species = |id: SpeciesId| self.guarded(&game.texts[game.species[id].id]);
        let optional = |id: Option<Sym>| id.map(|id| self.guarded(&game.texts[id]));
        let winner = |team: Option<TeamId>| team.map_or("draw", TeamId::key);
        let mut columns = match self.grain {
            Grain::Battles => {
                let rows = &rows.battles[..];
                let [a, b] = self.matchup.entrants.each_ref().map(|entrant| self.guarded(&entrant.name));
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
        let height = columns[0].len();
        columns.insert(0, Column::new("seed".into(), vec![self.matchup.seed; height]));
        columns.push(Column::new("format_version".into(), vec![FORMAT_VERSION; height]));
        DataFrame::new(height, columns)
    }

    /// A spreadsheet runs a CSV cell that starts like a formula; an apostrophe keeps it text.
    fn guarded<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let is_formula =
            text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
        if self.encoding == Encoding::Csv && is_formula { format!("'{text}").into() } else { text.into() }
    }
}

fn numbers<Row>(name: &str, rows: &[Row], cell: impl Fn(&Row) -> u64) -> Column {
    Column::new(name.into(), rows.iter().map(|row| cell(row) as i64).collect::<Vec<_>>())
}

fn texts<Row, Text: AsRef<str>>(name: &str, rows: &[Row], cell: impl Fn(&Row) -> Option<Text>) -> Column {
    StringChunked::from_iter_options(name.into(), rows.iter().map(cell)).into_column()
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
