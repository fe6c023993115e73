//! `tiltyard spar`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_study::matrix::{Loadouts, spar};

use super::{Delivery, Inquiry, Options};
use crate::cli::{Exit, Failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// The monster's species
    id: String,
    /// The setup's folder, which may also come first [default: .]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// What each monster brings
    #[arg(long, value_enum, default_value_t)]
    loadouts: Loadouts,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    delivery: Delivery,
}

pub fn run(
    Arguments { id, folder, loadouts, options, delivery }: &Arguments,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (id, folder) = match folder {
        Some(second) if !second.exists() && PathBuf::from(id).exists() => {
            (second.display().to_string(), id.into())
        }
        _ => (id.clone(), folder.clone().unwrap_or(".".into())),
    };
    let inquiry = Inquiry::new(&folder, options, &[])?;
    inquiry.conduct(delivery, None, out, |runner, writer, version| {
        Ok(writer.spar(&spar(
            runner,
            &inquiry.base(version)?,
            &id,
            *loadouts,
            options.budget(&inquiry.place),
        )?))
    })
}
