//! `tiltyard merge`.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use tiltyard_project::shards::Merge;
use tiltyard_syntax::diagnostic::counted;

use super::output::{Format, Output};
use crate::cli::options::threads;
use crate::cli::{Exit, Failure, Terminal, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// Every shard of one study. Run this in the folder that they were fought from
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// As for the study
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// As for the study; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// For whatever the study fights after its main count
    #[arg(long, value_name = "T", value_parser = threads())]
    threads: Option<usize>,
}

impl Arguments {
    /// The options as the study in one run would have been given them.
    fn words(&self) -> Vec<String> {
        let format = self.format.and_then(|format| format.to_possible_value());
        let format = format.map(|format| ("--format", format.get_name().to_string()));
        let options =
            format.into_iter().chain(self.out.iter().map(|path| ("--out", path.display().to_string())));
        let words = options.flat_map(|(name, value)| match value.starts_with('-') {
            true => vec![format!("{name}={value}")],
            false => vec![name.into(), value],
        });
        words.collect()
    }
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let words = arguments.words();
    let output = Output { format: arguments.format.unwrap_or(Format::Text), out: arguments.out };
    let mut request = Merge { shards: arguments.files, threads: arguments.threads, output: output.asked() };
    request.output.arguments = words;
    let merged = crate::run(&request, &Terminal::default())?;
    let exit = output.format.show(&merged.answer, &output.out, out)?;
    if merged.refought > 0 {
        notice(&format!(
            "{} that no shard had were fought here",
            counted(merged.refought as usize, "battle")
        ));
    }
    Ok(exit)
}
