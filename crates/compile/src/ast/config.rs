//! What `tiltyard.toml` says.

use tiltyard_game::vocabulary::{Ai, Loudness};

use super::{Map, Maybe, Name};

#[derive(Debug, Default)]
pub struct Config {
    pub rules: Map<Loudness>,
    /// A glob, and the rules that are not reported for it.
    pub ignores: Vec<(Name, Vec<Name>)>,
    pub house_rules: Vec<HouseRule>,
    pub studies: Studies,
}

#[derive(Debug)]
pub struct HouseRule {
    pub schema: Name,
    pub files: Name,
    pub each_entry: bool,
    pub loudness: Option<Loudness>,
}

#[derive(Debug, Default)]
pub struct Studies {
    pub teams: Option<Name>,
    pub ai: Option<[Ai; 2]>,
    /// The same, as it is written.
    pub ai_text: Option<Name>,
    pub ruleset: Option<Name>,
    pub seed: Maybe<i32>,
    pub count: Maybe<i32>,
    pub threads: Maybe<i32>,
}
