//! `tiltyard test`.

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::test::Test;
use tiltyard_report::tests::{TestFormat, write_results};

use super::options::threads;
use super::{Exit, Failure, Terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders to search for setups, or test files or folders of them [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose names hold this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run the scenarios and expectations that name no rule set under this one
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    /// Record the goldens anew and drop stale ones; a setup without any gets a default set
    #[arg(long)]
    update: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = TestFormat::Text)]
    format: TestFormat,
    /// How many threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = threads())]
    threads: Option<usize>,
}

pub fn run(arguments: Arguments, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    let Arguments { paths, filter, ruleset, update, format, threads } = arguments;
    let terminal = Terminal { lists_tests: format == TestFormat::Text, ..Terminal::default() };
    let tested =
        tiltyard_project::run(&Test { paths, dialect, filter, ruleset, update, threads }, &terminal)?;
    write_results(out, format, &tested.runs)?;
    Ok(Exit::failing_if(tested.failed()))
}
