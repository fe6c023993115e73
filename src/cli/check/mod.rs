//! `tiltyard check`.

mod pass;
mod watch;

use std::io::Write;
use std::path::PathBuf;

use pass::Pass;
pub use pass::findings_of;
use tiltyard_compile::triage::Baseline;
use tiltyard_project::files;
use tiltyard_report::findings::{self, Format, Report};
use tiltyard_report::{patch, printable, printable_lines};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, Severity, counted, nearest};

use super::{Exit, Failure, notice};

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
    /// Report only these rules
    #[arg(long, value_name = "RULE,…", value_delimiter = ',', value_parser = rule)]
    select: Vec<Rule>,
    /// Do not report these rules
    #[arg(long, value_name = "RULE,…", value_delimiter = ',', value_parser = rule)]
    ignore: Vec<Rule>,
    /// Print a count for each rule instead of the findings
    #[arg(long)]
    statistics: bool,
    /// Do not report the findings that this file records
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
    fn paths(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![".".into()] } else { self.paths.clone() }
    }

    fn selects(&self, rule: Rule) -> bool {
        (self.select.is_empty() || self.select.contains(&rule)) && !self.ignore.contains(&rule)
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    if arguments.statistics && !(arguments.format.is_for_people() || arguments.format == Format::Json) {
        return Err(Failure::usage("`--statistics` prints as `full`, `concise` or `json`"));
    }
    if arguments.paths.iter().any(|path| (path.as_os_str() == "-") != arguments.stdin_filename.is_some()) {
        return Err(Failure::usage("to check stdin, give `--stdin-filename` and no path but `-`"));
    }
    if arguments.watch { watch::run(arguments, out) } else { once(arguments, out) }
}

fn once(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mut pass = Pass::run(arguments)?;
    if arguments.diff {
        return write_diffs(&pass, out);
    }
    let mut stderr = anstream::stderr();
    let mut out = out;
    if let Some(bytes) = pass.stdin_bytes.as_ref().filter(|_| arguments.fix) {
        out.write_all(bytes)?;
        out = &mut stderr;
    } else {
        let files: Vec<_> =
            pass.changes.iter().map(|it| files::rewrite(&it.path, &it.after)).collect::<Result<_, _>>()?;
        files.into_iter().try_for_each(|file| file.commit())?;
    }
    if let Some(path) = arguments.baseline.as_ref().filter(|_| arguments.update_baseline) {
        let (count, mut baseline) = (pass.identities.len(), Baseline::default());
        pass.identities.drain(..).for_each(|identity| baseline.add(identity));
        files::rewrite(path, &baseline.text())?.commit()?;
        notice(&format!("recorded {} in {}", counted(count, "finding"), path.display()));
    }

    if arguments.statistics {
        findings::write_statistics(out, arguments.format, &pass.reports)?;
    } else {
        findings::write(out, arguments.format, &pass.reports, arguments.deny_warnings)?;
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| count(&pass.reports, |it| it.severity == severity));
    if arguments.format.is_for_people() {
        write_verdict(&pass, counts, arguments, out)?;
    }
    if pass.hidden_errors > 0 {
        notice(&format!(
            "{} that a setup or a team cannot run with went unreported",
            counted(pass.hidden_errors, "error")
        ));
    }
    let fails = counts[0] > 0 || (arguments.deny_warnings && counts[1] > 0);
    Ok(if fails { Exit::Faulty } else { Exit::Done })
}

fn count(reports: &[Report], test: impl Fn(&Diagnostic) -> bool) -> usize {
    reports.iter().flat_map(|report| &report.findings).filter(|finding| test(finding)).count()
}

fn write_verdict(
    pass: &Pass,
    counts: [usize; 3],
    arguments: &Arguments,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    let parts = counts.into_iter().zip(["error", "warning", "note"]).filter(|&(count, _)| count > 0);
    let parts: Vec<_> = parts.map(|(count, noun)| counted(count, noun)).collect();
    let verdict = if parts.is_empty() { "nothing wrong".into() } else { parts.join(", ") };
    write!(out, "Checked {}: {verdict}.", counted(pass.setups, "setup"))?;
    if pass.fixed > 0 {
        write!(out, " Fixed {}.", pass.fixed)?;
    }
    let [safe, risky] = [true, false]
        .map(|is_safe| count(&pass.reports, |it| it.fix.as_ref().is_some_and(|fix| fix.is_safe == is_safe)));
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

fn write_diffs(pass: &Pass, out: &mut dyn Write) -> Result<Exit, Failure> {
    for change in &pass.changes {
        let name = printable(&change.path.strip_prefix(".").unwrap_or(&change.path).display().to_string());
        let mark = String::from_utf8(files::byte_order_mark(&change.path)).unwrap_or_else(|_| {
            notice(&format!("{name} is UTF-16, so its diff can be read but not applied"));
            String::new()
        });
        let [before, after] = [&change.before, &change.after].map(|text| mark.clone() + text);
        out.write_all(printable_lines(&patch(&name, &before, &after)).as_bytes())?;
    }
    notice(&format!("would fix {}", counted(pass.fixed, "finding")));
    Ok(if pass.changes.is_empty() { Exit::Done } else { Exit::Faulty })
}
