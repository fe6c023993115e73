//! A party, on the first side, against authored enemies: one `encounter`, or a `run` through a campaign's.
//!
//! A run is fought as one battle. Between two encounters the party keeps what `carry` says, and may make `camp`.

mod camp;
pub(crate) mod carry;
pub(crate) mod encounter;
pub(crate) mod run;
