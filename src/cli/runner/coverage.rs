//! `tiltyard coverage`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::coverage::{Among, Coverage, USUAL_COUNT};
use tiltyard_study::{Budget, NamedMatchup};

use super::delivery::Attachment;
use super::inquiry::each_fixture;
use super::{Delivery, Fixtures, Inquiry, Options};
use crate::cli::setup::mention_broken_teams;
use crate::cli::{Exit, Failure};

#[derive(clap::Args)]
#[command(mut_arg("precision", |it| it.hide(true)), mut_arg("measure", |it| it.hide(true)))]
#[command(mut_arg("count", |it| it.help("How many battles among saved teams, and as many among random ones [default: 2000]")))]
#[command(mut_arg("shard", |it| it.hide(true)))]
pub struct Arguments {
    /// The setup's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    fixtures: Fixtures,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(
    Arguments { folder, fixtures, options, delivery }: &Arguments,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    options.conditions.one_seed()?;
    let (inquiry, mut fixtures) = Inquiry::with_fixtures(folder, options, fixtures, false)?;
    let count = match options.budget(&inquiry.place) {
        Budget::Usual => USUAL_COUNT,
        Budget::Count(count) => count,
        Budget::Precision(..) => return Err(Failure::usage("coverage has no interval; give it a `--count`")),
    };
    let has_teams = !fixtures.is_empty();
    if !has_teams {
        mention_broken_teams(&inquiry.version);
        fixtures.push(NamedMatchup::new(inquiry.place.spec.clone()));
    }
    let among = match options.conditions.ai {
        _ if has_teams => Among::Given,
        Some(_) => Among::All,
        None => Among::AllPartlyEasy,
    };
    inquiry.conduct(
        delivery,
        (fixtures.len() == 1).then_some(Attachment::Lcov),
        out,
        |runner, writer, version| {
            each_fixture(&fixtures, |spec| {
                Ok(writer.coverage(&Coverage::measure(runner, version, spec, among, count)?))
            })
        },
    )
}
