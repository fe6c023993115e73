//! `tiltyard check`.

mod watch;

use std::io::Write;
use std::path::PathBuf;

use tiltyard_compile::dialect::Dialect;
use tiltyard_project::authoring::Changes;
use tiltyard_project::check::{Check, Checked, Fixes};
use tiltyard_project::files;
use tiltyard_report::findings::{self, Format};
use tiltyard_syntax::diagnostic::{Rule, Severity, counted, nearest};
use tiltyard_syntax::source::Content;

use super::{Exit, Failure, Terminal, notice, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders to search for setups, or files whose setups to check [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Full)]
    format: Format,
    /// Exit 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Hold the saved teams that name no rule set to this one
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    /// Report only these rules, and errors
    #[arg(long, value_name = "RULE,…", value_delimiter = ',', value_parser = rule)]
    select: Vec<Rule>,
    /// Do not report these rules, unless they are errors
    #[arg(long, value_name = "RULE,…", value_delimiter = ',', value_parser = rule)]
    ignore: Vec<Rule>,
    /// Print a count for each rule instead of the findings
    #[arg(long)]
    statistics: bool,
    /// Do not report the warnings and notes that this file records
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's findings in the --baseline file
    #[arg(long, requires = "baseline", conflicts_with_all = ["watch", "diff"])]
    update_baseline: bool,
    /// Apply the safe fixes
    #[arg(long)]
    fix: bool,
    /// With --fix or --diff, also the fixes that guess or that change the game
    #[arg(long)]
    unsafe_fixes: bool,
    /// Show the fixes as a diff and write nothing; exit 1 if there are any
    #[arg(long, conflicts_with = "statistics")]
    diff: bool,
    /// Check again whenever a file changes
    #[arg(long, conflicts_with = "stdin_filename")]
    watch: bool,
    /// Read this file of a setup from stdin; with --fix, its new text goes to stdout
    #[arg(long, value_name = "FILE")]
    stdin_filename: Option<PathBuf>,
}

fn rule(name: &str) -> Result<Rule, String> {
    Rule::named(name.trim()).ok_or_else(|| match nearest(name, Rule::ALL.iter().map(|rule| rule.name())) {
        Some(near) => format!("there is no such rule; did you mean `{near}`?"),
        None => "there is no such rule; `tiltyard explain` lists them".into(),
    })
}

impl Arguments {
    fn request(&self, dialect: Option<Dialect>) -> Check {
        Check {
            paths: self.paths.clone(),
            dialect,
            ruleset: self.ruleset.clone(),
            select: self.select.clone(),
            ignore: self.ignore.clone(),
            baseline: self.baseline.clone(),
            update_baseline: self.update_baseline,
            fixes: match (self.diff, self.fix) {
                (true, _) => Fixes::Preview,
                (_, true) => Fixes::Apply,
                _ => Fixes::Leave,
            },
            unsafe_fixes: self.unsafe_fixes,
            unsaved: None,
        }
    }
}

pub fn run(arguments: &Arguments, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    if arguments.statistics && !(arguments.format.is_for_people() || arguments.format == Format::Json) {
        return Err(Failure::usage("`--statistics` prints as `full`, `concise` or `json`"));
    }
    if arguments.paths.iter().any(|path| (path.as_os_str() == "-") != arguments.stdin_filename.is_some()) {
        return Err(Failure::usage("to check stdin, give `--stdin-filename` and no path but `-`"));
    }
    let request = arguments.request(dialect);
    if arguments.watch { watch::run(arguments, &request, out) } else { once(arguments, request, out) }
}

fn once(arguments: &Arguments, mut request: Check, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut stdin = None;
    if let Some(file) = &arguments.stdin_filename {
        let bytes = files::read_stream(std::io::stdin())
            .map_err(|source| files::Error::Read { path: "stdin".into(), source })?;
        request.unsaved = Some((file.clone(), Content::decode(&bytes)));
        stdin = Some(bytes);
    }
    let checked = tiltyard_project::run(&request, &Terminal::default())?;
    if arguments.diff {
        return write_diffs(&checked, arguments.deny_warnings, out);
    }
    let mut stderr = streams::stderr();
    let mut out = out;
    if let Some(bytes) = stdin.filter(|_| arguments.fix) {
        let fixed = checked.changes.first().and_then(|change| change.after.as_ref());
        streams::print_exactly(&fixed.map(|text| files::encode_like(&bytes, text)).unwrap_or(bytes), out)?;
        out = &mut stderr;
    }
    if arguments.statistics {
        findings::write_statistics(out, arguments.format, &checked.reports)?;
    } else {
        findings::write(out, arguments.format, &checked.reports, arguments.deny_warnings)?;
    }
    if arguments.format.is_for_people() {
        write_totals(&checked, arguments, out)?;
    }
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| checked.count(severity));
    Ok(Exit::failing_if(errors > 0 || (arguments.deny_warnings && warnings > 0)))
}

fn write_totals(checked: &Checked, arguments: &Arguments, out: &mut dyn Write) -> std::io::Result<()> {
    let counts = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| (checked.count(severity), severity.name()));
    let parts: Vec<_> = counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    let totals = if parts.is_empty() { "nothing wrong".into() } else { parts.join(", ") };
    write!(out, "Checked {}: {totals}.", counted(checked.setups, "setup"))?;
    if checked.fixed > 0 {
        write!(out, " Fixed {}.", checked.fixed)?;
    }
    let [safe, risky] = [true, false].map(|is_safe| checked.fixable(is_safe));
    match (
        if arguments.fix { 0 } else { safe },
        if arguments.fix && arguments.unsafe_fixes { 0 } else { risky },
    ) {
        (0, 0) => writeln!(out),
        (_, 0) => writeln!(out, " `--fix` mends {safe}."),
        (0, _) => writeln!(out, " `--fix --unsafe-fixes` mends {risky}."),
        _ => writeln!(out, " `--fix` mends {safe}, and with `--unsafe-fixes` {risky} more."),
    }
}

fn write_diffs(checked: &Checked, deny_warnings: bool, out: &mut dyn Write) -> Result<Exit, Failure> {
    streams::print_exactly(&streams::patch_to_print(&Changes::from(checked.changes.clone())), out)?;
    notice(&format!("would fix {}", counted(checked.fixed, "finding")));
    let left =
        checked.count(Severity::Error) + if deny_warnings { checked.count(Severity::Warning) } else { 0 };
    if left > 0 {
        notice(&format!("{} would be left; `check` without `--diff` shows them", counted(left, "finding")));
    }
    Ok(Exit::failing_if(!checked.changes.is_empty() || left > 0))
}
