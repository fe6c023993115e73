//! `tiltyard campaign`.

use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::setup::Folder;
use tiltyard_project::studies::Campaign;

use super::Invocation;
use super::options::Options;
use super::output::Output;
use crate::cli::Failure;

#[derive(clap::Args)]
#[command(mut_arg("ai", |option| option.value_name("LEVEL").help("Who plays the party; easy, normal and hard are measured beside it [default: expert]")))]
#[command(mut_arg("level", |option| option.help("The level at which every member of the party starts")))]
#[command(mut_arg("count", |option| option.help("How many runs to make [default: 4000]")))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The name of its file in Campaigns/ [default: the only one]
    name: Option<String>,
    /// Another party than its own: a saved team, a team file, `random`, or a team written inline
    #[arg(long, value_name = "TEAM")]
    party: Option<String>,
    /// Find the party's level at which it is cleared this often, as in 0.9 or 90% [default: 70%]
    #[arg(long, value_parser = rate)]
    rate: Option<f64>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    output: Output,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let (digits, scale) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let share = digits.parse().ok().map(|number: f64| number / scale);
    share
        .filter(|share| Campaign::RATES.contains(share))
        .ok_or("it must be from 0.01 to 1, or from 1% to 100%")
}

impl Arguments {
    pub fn invocation(self, dialect: Option<Dialect>) -> Result<Invocation, Failure> {
        let Self { name, party, rate, .. } = self;
        self.options.invocation(Folder { path: self.folder, dialect }, &self.output, |study| Campaign {
            study,
            name,
            party,
            rate,
        })
    }
}
