//! Why a sheet cannot be imported. A cell goes by its name, such as `C4`.

use tiltyard_compile::catalog::Unknown;
use tiltyard_game::vocabulary::plural;
use tiltyard_syntax::diagnostic::quoted;

#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("no row of it has a column headed `id`; `tiltyard export` writes a sheet to start from")]
    NoHeader,
    #[error("none of its columns is a number of this game's; `tiltyard export` writes a sheet to start from")]
    NoColumns,
    #[error("its column {} shows that it has the keys and units of native files, and not this game's; export it again", quoted(.0))]
    NativeUnits(String),
    #[error("cell {cell}: it was exported from {}, which this game does not have", plural(.noun))]
    OtherDialect { cell: String, noun: String },
    #[error("cell {cell}: there is already a column {}", quoted(.title))]
    RepeatedColumn { cell: String, title: String },
    #[error("cell {0}: it is empty, and the row needs an id")]
    NoId(String),
    #[error("cell {cell}: {unknown}")]
    UnknownId { cell: String, unknown: Unknown },
    #[error("cell {cell}: the row of {} was changed, but the game no longer has that id; write its new id in this cell, or delete the row", quoted(.id))]
    EntryGone { cell: String, id: String },
    #[error("cell {cell}: it was changed, but the game no longer has {}; give the column its new heading, or delete it", quoted(.heading))]
    ColumnGone { cell: String, heading: String },
    #[error("cell {cell}: {} is in row {first_row} too", quoted(.id))]
    RepeatedId { cell: String, id: String, first_row: u64 },
    #[error("cell {cell}: it is beyond the last column; a comma in a cell before it may need quotes")]
    ExtraCell { cell: String },
    #[error("cell {0}: its encoding is not UTF-8; save the sheet as \"CSV UTF-8\"")]
    NotUtf8(String),
    #[error(
        "cell {0}: it is no longer as `export` wrote it; put it back, or empty it to import every cell of the row that differs from the game"
    )]
    DamagedRecord(String),
    #[error("cell {cell}: it has version {version}, which needs a newer tiltyard")]
    LaterVersion { cell: String, version: u32 },
    #[error("cell {cell}: {column} of {}: {why}", quoted(.id))]
    BadValue { cell: String, column: String, id: String, why: Box<CellError> },
}

/// Why the text of a cell is no value for its column.
#[derive(Debug, thiserror::Error)]
pub enum CellError {
    #[error("it is empty, and needs a number")]
    Empty,
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("{text} is under its least, {least}")]
    TooSmall { text: String, least: f64 },
    #[error("{text} is over its most, {most}")]
    TooLarge { text: String, most: f64 },
    #[error("{0} is not a whole number")]
    NotWhole(String),
    #[error("{} may be thousands or a decimal; write it without the mark, or with a fourth decimal", quoted(.0))]
    AmbiguousMark(String),
    #[error("it is not a percentage")]
    NotAPercentage,
    #[error("the entry has no `{0}` to hold it; `tiltyard set` can add one")]
    NoHolder(String),
}

/// A value that the sheet and the game have both changed since the export, each to something else.
#[derive(Debug, thiserror::Error)]
#[error(
    "cell {cell}: {column} of {} was {} when it was exported, and is now {} in the game but {} in the sheet",
    quoted(.id), shown(.exported), shown(.in_game), shown(.in_sheet)
)]
pub struct Conflict {
    pub cell: String,
    pub column: String,
    pub id: String,
    pub exported: String,
    pub in_game: String,
    pub in_sheet: String,
}

fn shown(value: &str) -> String {
    match value {
        "" => "empty".into(),
        _ if value.parse::<f64>().is_ok() => value.into(),
        _ => quoted(value),
    }
}
