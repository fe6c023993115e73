//! One pass over the setups that were asked for. It reads files, and writes none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use tiltyard_compile::triage::{self, Baseline, Config, Identity};
use tiltyard_compile::{Compiled, Goal, Input, compile};
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::{Content, FileId, with_slashes};

use super::{BaselineCause, BaselineError, Check, Checked, Fixes};
use crate::authoring::Changes;
use crate::config::{ConfigFile, path_from};
use crate::files::{self, FileChange, Finder, real};
use crate::{Context, Error};

/// Rounds of fixing. Each mends all that it can, and uncovers what the mistakes were hiding.
const MAX_ROUNDS: usize = 500;

#[derive(Default)]
pub struct Pass {
    pub checked: Checked,
    /// Of the findings, when a baseline is being recorded.
    pub identities: Vec<Identity>,
    /// The changes again, for each setup that has any.
    pub fixes: Vec<Changes>,
    configs: HashMap<PathBuf, Config>,
    /// With the real path of its folder.
    baseline: Option<(Baseline, PathBuf)>,
}

impl Pass {
    pub fn run(request: &Check, context: &Context) -> Result<Self, Error> {
        let (mut pass, finder) = (
            Self { baseline: read_baseline(request)?, ..Self::default() },
            Finder { dialect: request.dialect },
        );
        if let Some((file, content)) = &request.unsaved {
            let folder = finder.setup_of(file)?;
            let (input, name) = with_stand_in(finder.read_setup(&folder)?, &folder, file, content.clone())?;
            pass.check(request, &folder, input, Some(&name))?;
            return Ok(pass);
        }
        let mut seen = HashSet::new();
        for path in request.paths() {
            for folder in finder.find_setups(&path)?.into_iter().filter(|folder| seen.insert(real(folder))) {
                context.check_cancelled()?;
                let (input, earlier) = (finder.read_setup(&folder)?, pass.checked.changes.len());
                let basis = (request.fixes == Fixes::Apply).then(|| finder.basis(&folder, &input));
                pass.check(request, &finder.folder_of(&folder), input, None)?;
                let files = pass.checked.changes[earlier..].to_vec();
                pass.fixes.extend((!files.is_empty()).then(|| Changes { basis, ..files.into() }));
            }
        }
        Ok(pass)
    }

    /// With `only`, no other file is fixed.
    fn check(
        &mut self,
        request: &Check,
        folder: &Path,
        original: Input,
        only: Option<&str>,
    ) -> Result<(), Error> {
        let (config, real_folder, find_file) =
            (self.config_of(folder)?, real(folder), files::file_finder(folder));
        let (mut input, mut rounds) =
            (original.clone(), if request.fixes == Fixes::Leave { 0 } else { MAX_ROUNDS });
        loop {
            let compiled = compile(input.clone(), &find_file, Goal::Check);
            let inside = |file: FileId| &compiled.sources[file].name[input.prefix.len()..];
            let from = |above: &Path, file| path_from(above, &real_folder, inside(file));
            let (findings, identities) = self.findings(request, &compiled, config.as_deref(), &from);
            let mut fixes = if rounds > 0 {
                triage::fixed_texts(&compiled.sources, &findings, request.unsafe_fixes)
            } else {
                Vec::new()
            };
            fixes.retain(|&(file, ..)| only.is_none_or(|only| only == inside(file)));
            if fixes.is_empty() {
                self.identities.extend(identities.into_iter().filter(|_| request.update_baseline));
                self.finish(request, folder, compiled, findings, &original, &input);
                return Ok(());
            }
            let fixed: HashMap<_, _> =
                fixes.iter().map(|(file, text, _)| (inside(*file).to_string(), text)).collect();
            for (path, content) in &mut input.files {
                fixed.get(path).into_iter().for_each(|&text| *content = Content::Text(text.clone()));
            }
            self.checked.fixed += fixes.iter().map(|&(.., count)| count).sum::<usize>();
            rounds -= 1;
        }
    }

    /// The findings to report and, with a baseline, the identities of all that it was shown. `from`
    /// gives a file's path from a folder above it.
    fn findings(
        &self,
        request: &Check,
        compiled: &Compiled,
        config: Option<&Path>,
        from: &dyn Fn(&Path, FileId) -> String,
    ) -> (Vec<Diagnostic>, Vec<Identity>) {
        let (default, root) = (Config::default(), config.and_then(Path::parent).unwrap_or(Path::new("")));
        let config = config.and_then(|path| self.configs.get(path)).unwrap_or(&default);
        let mut findings = triage::review(compiled, config, &|file| from(root, file));
        findings.retain(|finding| request.selects(finding.rule));
        let Some((baseline, root)) = &self.baseline else { return (findings, Vec::new()) };
        let identities = triage::identities(&compiled.sources, &findings, &|file| from(root, file));
        baseline.filter(&mut findings, &identities);
        (findings, identities)
    }

    fn finish(
        &mut self,
        request: &Check,
        folder: &Path,
        compiled: Compiled,
        mut findings: Vec<Diagnostic>,
        before: &Input,
        after: &Input,
    ) {
        if request.update_baseline {
            findings.clear();
        }
        let errors =
            |findings: std::slice::Iter<Diagnostic>| findings.filter(|finding| finding.is_error()).count();
        self.checked.hidden_errors += errors(compiled.diagnostics.iter()) - errors(findings.iter());
        for ((name, before), (_, after)) in
            before.files.iter().zip(&after.files).filter(|(old, new)| old.1.text() != new.1.text())
        {
            self.checked.changes.push(FileChange {
                path: folder.join(name),
                before: Some(before.text().into()),
                after: Some(after.text().into()),
            });
        }
        self.checked.setups += 1;
        let (name, omitted) = (folder.display().to_string(), compiled.diagnostics.omitted());
        self.checked.reports.push(Report { name, sources: compiled.sources, findings, omitted });
    }

    /// Loads the config of a setup, the first time that it is met, and gives its path.
    fn config_of(&mut self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        let Some(path) = files::find_config(folder) else { return Ok(None) };
        if !self.configs.contains_key(&path) {
            let (config, report) = ConfigFile::read(&path)?.resolve();
            self.configs.insert(path.clone(), config);
            self.checked.reports.extend(Some(report).filter(|report| !report.findings.is_empty()));
        }
        Ok(Some(path))
    }
}

/// A setup with `content` in place of one file, and that file's path in it.
fn with_stand_in(
    mut input: Input,
    folder: &Path,
    file: &Path,
    content: Content,
) -> Result<(Input, String), Error> {
    let inside = real(&files::parent(file))
        .strip_prefix(real(folder))
        .unwrap_or(Path::new(""))
        .join(file.file_name().unwrap_or_default());
    let name = with_slashes(&inside.to_string_lossy());
    if input.part_of(&name).is_none() {
        return Err(files::Error::Stray(file.into()).into());
    }
    input.files.retain(|(path, _)| !path.eq_ignore_ascii_case(&name));
    input.files.push((name.clone(), content));
    Ok((input, name))
}

fn read_baseline(request: &Check) -> Result<Option<(Baseline, PathBuf)>, Error> {
    let Some(path) = &request.baseline else { return Ok(None) };
    let folder = real(&files::parent(path));
    if request.update_baseline && !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
        return Ok(Some((Baseline::default(), folder)));
    }
    let parsed = files::read_file(path).map_err(BaselineCause::Unreadable).and_then(|content| {
        Baseline::parse(content.text())
            .map_err(|cause| BaselineCause::Malformed { path: path.clone(), cause: cause.into() })
    });
    let baseline = parsed.map_err(|cause| BaselineError { cause, is_update: request.update_baseline })?;
    Ok(Some((if request.update_baseline { Baseline::default() } else { baseline }, folder)))
}
