//! The options that several commands share: who fights, and under what conditions.

use clap::builder::RangedU64ValueParser;
use tiltyard_compile::edit::Edit;
use tiltyard_game::vocabulary::Ai;
use tiltyard_project::setup;
use tiltyard_project::studies::MAX_THREADS;
use tiltyard_study::MAX_POINTS;

use super::Failure;

#[derive(Clone, Default, clap::Args)]
#[group(id = "who")]
pub struct Teams {
    /// Saved teams, team files, `random`, or teams written inline such as `newt@shell:snap,bask`; one team plays itself
    #[arg(long, value_name = "A,B")]
    pub teams: Option<String>,
    /// One monster against the rest of the cast, with random loadouts
    #[arg(long, value_name = "ID", conflicts_with = "teams")]
    pub monster: Option<String>,
    /// A campaign in place of a battle, so that the score is its clear rate; --teams may name another party
    #[arg(long, value_name = "NAME", conflicts_with = "monster")]
    pub campaign: Option<String>,
    /// Keep team A on the first side, instead of swapping sides in pairs of battles
    #[arg(long)]
    pub one_way: bool,
}

impl Teams {
    pub fn asked(&self) -> setup::Teams {
        match (&self.teams, &self.monster) {
            (party, _) if let Some(name) = &self.campaign => setup::Teams::campaign(name, party.as_deref()),
            (Some(text), _) => setup::Teams::Text(text.clone()),
            (_, Some(species)) => setup::Teams::Monster(species.clone()),
            _ => setup::Teams::Usual,
        }
    }
}

#[derive(Clone, Default, clap::Args)]
#[group(id = "conditions")]
#[command(next_help_heading = "Conditions")]
pub struct Conditions {
    /// The AI of both teams, or of each: first-usable, easy, normal, hard, expert, search[:PLAYOUTS], a priority list or FILE.player [default: expert]
    #[arg(long, value_name = "LEVEL[,LEVEL]", value_parser = Ai::pair)]
    pub ai: Option<[Ai; 2]>,
    /// Fields that every battle starts with, for good; ID:side1 or ID:side2 puts one on that side only
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    pub fields: Vec<String>,
    /// The level of every monster
    #[arg(long, value_name = "N")]
    pub level: Option<i32>,
    /// One of the game's rule sets, or `none` for its own rules
    #[arg(long, value_name = "NAME")]
    pub ruleset: Option<String>,
    /// Species, moves, abilities and items that no team is drawn or built with; `moves.ID` says which kind
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    pub ban: Vec<String>,
    /// Any signed 64-bit number; `sweep` also takes FROM..TO or a list [default: 1, but a refereed match draws its own]
    #[arg(long, allow_negative_numbers = true, value_parser = seeds)]
    pub seed: Option<Seeds>,
    /// Change a value for this run only, as in `moves.snap.power=50`; += and -= add to and drop from a list
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<Edit>,
}

/// Not empty, and each once.
#[derive(Clone)]
pub struct Seeds(pub Vec<i64>);

impl Conditions {
    pub fn with_one_seed(self) -> Result<setup::Conditions, Failure> {
        let Self { ai, fields, level, ruleset, ban, seed, set } = self;
        match seed.as_ref().map_or(&[][..], |Seeds(seeds)| seeds) {
            [_, _, ..] => Err(Failure::usage("only `sweep` takes more than one seed")),
            seeds => {
                Ok(setup::Conditions { ai, fields, level, ruleset, ban, seed: seeds.first().copied(), set })
            }
        }
    }
}

pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

/// Parses one item of a list of names.
pub fn list_item(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_string()).filter(|item| !item.is_empty()).ok_or("an item of the list is empty")
}

fn seeds(text: &str) -> Result<Seeds, String> {
    let (mut seeds, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for item in text.split(',') {
        let (from, to) = item.split_once("..").unwrap_or((item, item));
        let [from, to] = [from, to].map(|end| end.trim().parse::<i64>().map_err(|why| why.to_string()));
        seeds.extend((from?..=to?).take(MAX_POINTS + 1).filter(|&seed| seen.insert(seed)));
    }
    match seeds.len() {
        0 => Err("a range goes from its lower end to its higher".into()),
        1..=MAX_POINTS => Ok(Seeds(seeds)),
        _ => Err(format!("that is over the limit of {MAX_POINTS} seeds")),
    }
}
