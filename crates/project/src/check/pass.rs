//! One pass over the setups that were asked for. It reads files, and writes none.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use tiltyard_compile::triage::{self, Config};
use tiltyard_compile::{Compiled, Goal, Input, Legality, LegalityError, compile};
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule};
use tiltyard_syntax::source::{Content, FileId, with_slashes};

use super::baseline::BaselineFile;
use super::{Check, Checked, Fixes};
use crate::authoring::Changes;
use crate::config::{ConfigFile, ConfigInUse, path_from};
use crate::files::{self, FileChange, Finder, real};
use crate::{Context, Error};

/// Rounds of fixing. Each mends all that it can, and uncovers what the mistakes were hiding.
const MAX_ROUNDS: usize = 500;

#[derive(Default)]
pub struct Pass {
    pub checked: Checked,
    /// The changes again, for each setup that has any.
    pub fixes: Vec<Changes>,
    pub baseline: Option<BaselineFile>,
    configs: BTreeMap<PathBuf, ConfigInUse>,
    /// One for each setup that lacks the rule set that was asked for.
    refusals: Vec<LegalityError>,
}

impl Pass {
    pub fn run(request: &Check, context: &Context) -> Result<Self, Error> {
        let baseline =
            request.baseline.as_ref().map(|path| BaselineFile::read(path, request.update_baseline));
        let (mut pass, finder) = (
            Self { baseline: baseline.transpose()?, ..Self::default() },
            Finder { dialect: request.dialect },
        );
        if let Some((file, content)) = &request.unsaved {
            let folder = finder.setup_of(file)?;
            let (input, name) = with_stand_in(finder.read_setup(&folder)?, &folder, file, content.clone())?;
            pass.check(request, &folder, &folder, input, Some(&name))?;
        } else {
            let mut seen = HashSet::new();
            for path in request.paths() {
                for setup in finder.find_setups(&path)?.into_iter().filter(|setup| seen.insert(real(setup))) {
                    context.check_cancelled()?;
                    let (input, earlier) = (finder.read_setup(&setup)?, pass.checked.changes.len());
                    let basis = (request.fixes == Fixes::Apply).then(|| finder.basis(&setup, &input));
                    pass.check(request, &setup, &finder.folder_of(&setup), input, None)?;
                    let files = pass.checked.changes[earlier..].to_vec();
                    pass.fixes.extend((!files.is_empty()).then(|| Changes { basis, ..files.into() }));
                }
                pass.baseline
                    .iter_mut()
                    .filter(|_| path.is_dir())
                    .for_each(|baseline| baseline.search(&path));
            }
        }
        if let Some(refusal) = pass.refusals.first().filter(|_| pass.refusals.len() == pass.checked.setups) {
            return Err(tiltyard_study::Error::from(refusal.clone()).into());
        }
        pass.report_on_settings(request, finder);
        Ok(pass)
    }

    /// Adds the findings in the configs before those of the setups, and those in the baseline after.
    fn report_on_settings(&mut self, request: &Check, finder: Finder) {
        let (default, mut configs) = (Config::default(), std::mem::take(&mut self.configs));
        let outermost = configs.iter().min_by_key(|(path, _)| path.components().count());
        let stale =
            self.baseline.as_ref().filter(|_| !request.update_baseline).map(|baseline| {
                baseline.stale(request, outermost.map_or(&default, |(_, used)| &used.config))
            });
        if request.selects(Rule::UnusedConfig) {
            configs.values_mut().for_each(|used| used.report_unused(finder));
        }
        let has_findings = |report: &Report| !report.findings.is_empty();
        self.checked.reports.splice(0..0, configs.into_values().map(|used| used.report).filter(has_findings));
        self.checked.reports.extend(stale.filter(has_findings));
    }

    /// `setup` is `folder`, or else a lone file under it. With `only`, no other file is fixed.
    fn check(
        &mut self,
        request: &Check,
        setup: &Path,
        folder: &Path,
        mut original: Input,
        only: Option<&str>,
    ) -> Result<(), Error> {
        let (real_folder, find_file, is_lone) = (real(folder), files::file_finder(folder), setup != folder);
        let prefix = self.baseline.as_ref().map(|baseline| baseline.prefix_of(folder)).unwrap_or_default();
        if let Some(baseline) = &mut self.baseline {
            // Where any JSON file may be an entry, a baseline in the setup's folder is not one.
            let own = real(&baseline.path);
            original.files.retain(|(name, _)| real_folder.join(name) != own);
            if !is_lone {
                baseline.search(folder);
            }
        }
        // A forced dialect makes a setup of any folder.
        if original.dialect.entry_files().is_some() && original.entry_ids().is_empty() {
            return Err(files::Error::NoSetup(setup.into()).into());
        }
        let (default, config_path) = (Config::default(), self.load_config(folder)?);
        let mut used = config_path.and_then(|path| self.configs.get_mut(&path));
        used.iter_mut().for_each(|used| used.add(real(setup), &real_folder, &original));
        let used = used.as_deref();
        let (config, root) = used.map_or((&default, Path::new("")), |used| (&used.config, used.folder()));
        original.legality = Legality::of(request.ruleset.clone());
        let (mut input, mut rounds) =
            (original.clone(), if request.fixes == Fixes::Leave { 0 } else { MAX_ROUNDS });
        loop {
            let compiled = compile(input.clone(), &find_file, Goal::Check);
            let inside = |file: FileId| &compiled.sources[file].name[input.prefix.len()..];
            let from_config = |file| path_from(root, &real_folder, inside(file));
            let mut findings = triage::review(&compiled, config, &from_config);
            let met = self.baseline.as_mut().map(|baseline| {
                // What is about to be recorded is fixed first, if it can be.
                let shown = if request.update_baseline { &mut findings.clone() } else { &mut findings };
                baseline.filter(shown, &compiled.sources, &prefix, &|file| inside(file).into())
            });
            // An error is reported whatever is selected, or a game that cannot run would pass. It is not fixed.
            findings.retain(|finding| request.selects(finding.rule) || finding.is_error());
            findings
                .iter_mut()
                .filter(|finding| !request.selects(finding.rule))
                .for_each(|error| error.fix = None);
            let mut fixes = if rounds > 0 {
                triage::fixed_texts(&compiled.sources, &findings, request.unsafe_fixes)
            } else {
                Vec::new()
            };
            fixes.retain(|&(file, ..)| only.is_none_or(|only| only == inside(file)));
            if fixes.is_empty() {
                if let Some((baseline, met)) = self.baseline.as_mut().zip(met) {
                    baseline.add_met(&met);
                    // Errors hold some rules back, and so does a config that cannot be used.
                    let mut all = findings.iter().chain(used.iter().flat_map(|used| &used.report.findings));
                    let ran_every_rule =
                        !all.any(Diagnostic::is_error) && compiled.diagnostics.omitted() == 0;
                    let files = compiled.parts.iter().map(|&(file, _)| file);
                    for file in files
                        .filter(|&file| ran_every_rule && (!is_lone || compiled.entry_file(file).is_some()))
                    {
                        baseline.judge(&format!("{prefix}{}", inside(file)), &|rule| {
                            // That rule compares a file with the others.
                            let ran = config.reports(rule, &from_config(file))
                                && !(is_lone && rule == Rule::TierOutlier);
                            ran.then(|| config.severity_of(rule))
                        });
                    }
                }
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
            findings.retain(Diagnostic::is_error);
        }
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
        self.refusals.extend(compiled.refusal);
        let (name, omitted) = (folder.display().to_string(), compiled.diagnostics.omitted());
        self.checked.reports.push(Report { name, sources: compiled.sources, findings, omitted });
    }

    /// Loads the config of a setup, the first time that it is met, and gives its path.
    fn load_config(&mut self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        let Some(path) = files::find_config(folder) else { return Ok(None) };
        if !self.configs.contains_key(&path) {
            self.configs.insert(path.clone(), ConfigFile::read(&path)?.resolve());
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
