//! Loads a file of variants or of match-ups.

use std::collections::HashMap;
use std::path::Path;

use tiltyard_compile::dialect::plans::{read_matchups, read_variants};
use tiltyard_compile::edit::Edit;
use tiltyard_player::Ai;
use tiltyard_study::teams::TeamSpec;
use tiltyard_study::{MatchupSpec, NamedMatchup};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::json;
use tiltyard_syntax::source::{FileId, Sources, Span};

use crate::{Context, Error, files};

/// What the setup as it is goes by, among its variants.
pub const BASE: &str = "base";

pub fn variants(path: &Path, context: &Context) -> Result<Vec<(String, Vec<Edit>)>, Error> {
    load(path, context, |sources, file, diagnostics| {
        let mut names = Names(HashMap::from([(BASE.into(), None)]));
        let variants = read_variants(sources, file, diagnostics).into_iter().map(|variant| {
            names.claim(&variant.name.value, variant.name.span, diagnostics);
            let edits = variant.edits.iter().filter_map(|edit| {
                edit.value
                    .parse()
                    .map_err(|why: tiltyard_compile::edit::ParseEditError| {
                        diagnostics.push(Diagnostic::new(Rule::WrongType, edit.span, why.to_string()))
                    })
                    .ok()
            });
            (variant.name.value, edits.collect())
        });
        variants.collect()
    })
}

/// `shared` is the match-up of the whole study.
pub fn matchups(path: &Path, shared: &MatchupSpec, context: &Context) -> Result<Vec<NamedMatchup>, Error> {
    load(path, context, |sources, file, diagnostics| {
        let mut names = Names::default();
        let matchups = read_matchups(sources, file, diagnostics).into_iter().map(|written| {
            let ai = written.ai.and_then(|ai| {
                Ai::pair(&ai.value)
                    .map_err(|why| {
                        diagnostics.push(Diagnostic::new(Rule::UnknownChoice, ai.span, why.to_string()))
                    })
                    .ok()
            });
            let spec = MatchupSpec {
                teams: written.teams.map(|team| TeamSpec::named(&team.value)),
                ai: ai.clone().unwrap_or_else(|| shared.ai.clone()),
                fields: shared
                    .fields
                    .iter()
                    .cloned()
                    .chain(written.fields.into_iter().map(|field| field.value))
                    .collect(),
                ..shared.clone()
            };
            let span = written.name.as_ref().map_or(written.span.opening(), |name| name.span);
            let mut matchup =
                NamedMatchup::on_its_own_dice(written.name.map(|name| name.value), spec, shared);
            matchup.has_own_ai = ai.is_some();
            names.claim(&matchup.name, span, diagnostics);
            for team in &mut matchup.spec.teams {
                let beside = path.with_file_name(team.to_string());
                if beside.is_file() {
                    *team = TeamSpec::File(beside);
                }
            }
            matchup
        });
        matchups.collect()
    })
}

fn load<T>(
    path: &Path,
    context: &Context,
    read: impl FnOnce(&Sources, FileId, &mut Diagnostics) -> T,
) -> Result<T, Error> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let (name, content) = (path.display().to_string(), files::read_file(path)?);
    let file = sources.add(name.clone(), content.clone());
    let plan = read(&sources, file, &mut diagnostics);
    diagnostics.sort();
    if diagnostics.errors_in(file) > 0 {
        return Err(Error::findings(diagnostics.iter(), &sources));
    }
    context.host.findings(diagnostics.iter().as_slice(), &sources);
    if let Some(sharding) = context.sharding {
        sharding.depends_on(&name, &json::rough_tree_of(content.text()).to_plain().to_string())?;
    }
    Ok(plan)
}

/// Those that are taken, each with its place in the file.
#[derive(Default)]
struct Names(HashMap<String, Option<Span>>);

impl Names {
    fn claim(&mut self, name: &str, span: Span, diagnostics: &mut Diagnostics) {
        if let Some(first) = self.0.insert(name.into(), Some(span)) {
            let repeat =
                Diagnostic::new(Rule::RepeatedId, span, format!("the name {} is taken", quoted(name)));
            diagnostics.push(repeat.related(first, "by this").help("give it a `name` of its own"));
        }
    }
}
