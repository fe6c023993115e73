//! The options that say who fights, and under what conditions.

use tiltyard_compile::edit::Edit;
use tiltyard_player::Level;
use tiltyard_study::MAX_POINTS;
use tiltyard_study::teams::{lone, others};

use super::{Failure, list_item};

#[derive(Clone, Default, clap::Args)]
#[group(id = "who")]
pub struct Teams {
    /// Saved teams, team files, `random`, or teams written inline such as `newt@shell:snap,bask`; one team plays itself
    #[arg(long, value_name = "A,B")]
    pub teams: Option<String>,
    /// One monster against the rest of the cast, with random loadouts
    #[arg(long, value_name = "ID", conflicts_with = "teams")]
    pub monster: Option<String>,
    /// Keep team A on the first side, instead of swapping sides in pairs of battles
    #[arg(long)]
    pub one_way: bool,
}

impl Teams {
    /// As `--teams` would give them.
    pub fn text(&self) -> Option<String> {
        self.teams.clone().or(self.monster.as_ref().map(|id| format!("{},{}", lone(id), others(id))))
    }
}

#[derive(Clone, Default, clap::Args)]
#[group(id = "conditions")]
#[command(next_help_heading = "Conditions")]
pub struct Conditions {
    /// The AI of both teams, or of each: first-usable, easy, normal, hard or search[:PLAYOUTS] [default: normal]
    #[arg(long, value_name = "LEVEL[,LEVEL]", value_parser = Level::pair)]
    pub ai: Option<[Level; 2]>,
    /// Fields that every battle starts with, for good; ID:side1 or ID:side2 puts one on that side only
    #[arg(long, value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    pub fields: Vec<String>,
    /// The level of every monster
    #[arg(long, value_name = "N")]
    pub level: Option<i32>,
    /// Any signed 64-bit number; `sweep` also takes FROM..TO or a list [default: 1]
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
    pub fn one_seed(&self) -> Result<(), Failure> {
        match &self.seed {
            Some(Seeds(seeds)) if seeds.len() > 1 => {
                Err(Failure::usage("only `sweep` takes more than one seed"))
            }
            _ => Ok(()),
        }
    }
}

fn seeds(text: &str) -> Result<Seeds, String> {
    let (mut seeds, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for item in text.split(',') {
        let (from, to) = item.split_once("..").unwrap_or((item, item));
        let [from, to] = [from, to].map(|it| it.trim().parse::<i64>().map_err(|why| why.to_string()));
        seeds.extend((from?..=to?).take(MAX_POINTS + 1).filter(|&seed| seen.insert(seed)));
    }
    match seeds.len() {
        0 => Err("a range goes from its lower end to its higher".into()),
        1..=MAX_POINTS => Ok(Seeds(seeds)),
        _ => Err(format!("that is over the limit of {MAX_POINTS} seeds")),
    }
}
