//! One pass over the setups that were asked for. It reads files, and writes none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use tiltyard_compile::triage::{self, Baseline, Config, Identity};
use tiltyard_compile::{Compiled, Goal, Input, compile};
use tiltyard_project::config::{self, ConfigFile, path_from};
use tiltyard_project::files::{self, real};
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::{Diagnostic, Finding};
use tiltyard_syntax::source::{Content, FileId, with_slashes};

use super::Arguments;
use crate::cli::Failure;

/// Rounds of fixing. Each mends all that it can, and uncovers what the mistakes were hiding.
const MAX_ROUNDS: usize = 500;

/// A file that fixes have changed.
pub struct Change {
    pub path: PathBuf,
    pub before: String,
    pub after: String,
}

#[derive(Default)]
pub struct Pass {
    pub reports: Vec<Report>,
    pub setups: usize,
    pub changes: Vec<Change>,
    pub fixed: usize,
    /// What came from stdin, fixed.
    pub stdin_bytes: Option<Vec<u8>>,
    /// Of the findings, when a baseline is being recorded.
    pub identities: Vec<Identity>,
    /// Errors that the options or the baseline keep out of the reports.
    pub hidden_errors: usize,
    configs: HashMap<PathBuf, Config>,
    /// With the real path of its folder.
    baseline: Option<(Baseline, PathBuf)>,
}

impl Pass {
    pub fn run(arguments: &Arguments) -> Result<Self, Failure> {
        let mut pass = Self { baseline: read_baseline(arguments)?, ..Self::default() };
        if let Some(file) = &arguments.stdin_filename {
            let folder = files::Finder::default().setup_of(file)?;
            let bytes = files::read_stream(std::io::stdin())
                .map_err(|source| files::Error::Read { path: "stdin".into(), source })?;
            let (input, name) = with_stand_in(&folder, file, Content::decode(&bytes))?;
            let input = pass.check(arguments, &folder, input, Some(&name))?;
            let fixed = input.files.iter().find(|(path, _)| *path == name).filter(|_| pass.fixed > 0);
            let fixed = fixed.map(|(_, content)| files::encode_like(&bytes, content.text()));
            pass.stdin_bytes = Some(fixed.unwrap_or(bytes));
            return Ok(pass);
        }
        let mut seen = HashSet::new();
        for path in arguments.paths() {
            for folder in files::Finder::default()
                .find_setups(&path)?
                .into_iter()
                .filter(|folder| seen.insert(real(folder)))
            {
                pass.check(
                    arguments,
                    &files::Finder::default().folder_of(&folder),
                    files::Finder::default().read_setup(&folder)?,
                    None,
                )?;
            }
        }
        Ok(pass)
    }

    /// Gives the input back, fixed. With `only`, no other file is fixed.
    fn check(
        &mut self,
        arguments: &Arguments,
        folder: &Path,
        original: Input,
        only: Option<&str>,
    ) -> Result<Input, Failure> {
        let (config, real_folder, find_file) =
            (self.config_of(folder)?, real(folder), files::file_finder(folder));
        let (mut input, mut rounds) =
            (original.clone(), if arguments.fix || arguments.diff { MAX_ROUNDS } else { 0 });
        loop {
            let compiled = compile(input.clone(), &find_file, Goal::Check);
            let inside = |file: FileId| &compiled.sources[file].name[input.prefix.len()..];
            let from = |above: &Path, file| path_from(above, &real_folder, inside(file));
            let (findings, identities) = self.findings(arguments, &compiled, config.as_deref(), &from);
            let mut fixes = if rounds > 0 {
                triage::fixed_texts(&compiled.sources, &findings, arguments.unsafe_fixes)
            } else {
                Vec::new()
            };
            fixes.retain(|&(file, ..)| only.is_none_or(|only| only == inside(file)));
            if fixes.is_empty() {
                self.identities.extend(identities.into_iter().filter(|_| arguments.update_baseline));
                self.finish(arguments, folder, compiled, findings, &original, &input);
                return Ok(input);
            }
            let fixed: HashMap<_, _> =
                fixes.iter().map(|(file, text, _)| (inside(*file).to_string(), text)).collect();
            for (path, content) in &mut input.files {
                fixed.get(path).into_iter().for_each(|&text| *content = Content::Text(text.clone()));
            }
            self.fixed += fixes.iter().map(|&(.., count)| count).sum::<usize>();
            rounds -= 1;
        }
    }

    /// The findings to report and, with a baseline, the identities of all that it was shown. `from`
    /// gives a file's path from a folder above it.
    fn findings(
        &self,
        arguments: &Arguments,
        compiled: &Compiled,
        config: Option<&Path>,
        from: &dyn Fn(&Path, FileId) -> String,
    ) -> (Vec<Diagnostic>, Vec<Identity>) {
        let (default, root) = (Config::default(), config.and_then(Path::parent).unwrap_or(Path::new("")));
        let config = config.and_then(|path| self.configs.get(path)).unwrap_or(&default);
        let mut findings = triage::review(compiled, config, &|file| from(root, file));
        findings.retain(|finding| arguments.selects(finding.rule));
        let Some((baseline, root)) = &self.baseline else { return (findings, Vec::new()) };
        let identities = triage::identities(&compiled.sources, &findings, &|file| from(root, file));
        baseline.filter(&mut findings, &identities);
        (findings, identities)
    }

    fn finish(
        &mut self,
        arguments: &Arguments,
        folder: &Path,
        compiled: Compiled,
        mut findings: Vec<Diagnostic>,
        before: &Input,
        after: &Input,
    ) {
        if arguments.update_baseline {
            findings.clear();
        }
        let errors = |findings: std::slice::Iter<Diagnostic>| findings.filter(|it| it.is_error()).count();
        self.hidden_errors += errors(compiled.diagnostics.iter()) - errors(findings.iter());
        for ((name, before), (_, after)) in
            before.files.iter().zip(&after.files).filter(|(old, new)| old.1.text() != new.1.text())
        {
            self.changes.push(Change {
                path: folder.join(name),
                before: before.text().into(),
                after: after.text().into(),
            });
        }
        self.setups += 1;
        let (name, omitted) = (folder.display().to_string(), compiled.diagnostics.omitted());
        self.reports.push(Report { name, sources: compiled.sources, findings, omitted });
    }

    /// Loads the config of a setup, the first time that it is met, and gives its path.
    fn config_of(&mut self, folder: &Path) -> Result<Option<PathBuf>, Failure> {
        let Some(path) = files::find_config(folder) else { return Ok(None) };
        if !self.configs.contains_key(&path) {
            let (config, report) = ConfigFile::read(&path)?.resolve();
            self.configs.insert(path.clone(), config);
            self.reports.extend(Some(report).filter(|report| !report.findings.is_empty()));
        }
        Ok(Some(path))
    }
}

/// What `check` would report of a setup that had these texts.
pub fn findings_of(folder: &Path, input: Input) -> Result<Vec<Finding>, Failure> {
    let path = files::find_config(folder);
    let config = path.as_deref().map(ConfigFile::read).transpose()?.map(|file| file.resolve().0);
    let (compiled, findings) = config::review(folder, input, path.as_deref().zip(config.as_ref()));
    Ok(findings.iter().map(|it| Finding::new(it, &compiled.sources)).collect())
}

/// A setup with `content` in place of one file, and that file's path in it.
fn with_stand_in(folder: &Path, file: &Path, content: Content) -> Result<(Input, String), Failure> {
    let inside = real(&files::parent(file))
        .strip_prefix(real(folder))
        .unwrap_or(Path::new(""))
        .join(file.file_name().unwrap_or_default());
    let name = with_slashes(&inside.to_string_lossy());
    let mut input = files::Finder::default().read_setup(folder)?;
    if input.part_of(&name).is_none() {
        return Err(files::Error::Stray(file.into()).into());
    }
    input.files.retain(|(path, _)| !path.eq_ignore_ascii_case(&name));
    input.files.push((name.clone(), content));
    Ok((input, name))
}

fn read_baseline(arguments: &Arguments) -> Result<Option<(Baseline, PathBuf)>, Failure> {
    let Some(path) = &arguments.baseline else { return Ok(None) };
    let folder = real(&files::parent(path));
    if arguments.update_baseline && !path.metadata().is_ok_and(|it| it.len() > 0) {
        return Ok(Some((Baseline::default(), folder)));
    }
    let parsed = files::read_file(path).map_err(|error| error.to_string()).and_then(|content| {
        Baseline::parse(content.text()).map_err(|why| format!("{} is not a baseline: {why}", path.display()))
    });
    let help = match arguments.update_baseline {
        true => "it was left as it is; delete it, or name another file",
        false => "`--update-baseline` records one",
    };
    let baseline = parsed.map_err(|message| Failure::Usage { message, help: Some(help.into()) })?;
    Ok(Some((if arguments.update_baseline { Baseline::default() } else { baseline }, folder)))
}
