//! Teams in the text form that Showdown's team builder exports, in any dialect. Each is read into the tree of a
//! native team file once the game's names are known, and a changed value is written back as lines.

mod detect;
mod lines;
mod names;
mod read;
mod write;

use std::collections::HashMap;
use std::ops::Range;

use lines::Section;
pub use names::Names;
use read::Reading;
use serde_json::Value;
use tiltyard_game::vocabulary::Kind;
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule, quoted};
use tiltyard_syntax::json::splice::{Splice, applied};
use tiltyard_syntax::json::{self, Node};
use tiltyard_syntax::source::{FileId, Sources, Span};
pub use write::Printed;

use super::Dialect;
use super::reader::Reader;
use crate::Input;
use crate::ast::Setup;
use crate::edit::rewrite;
use crate::parts::{Part, as_file_stem, has_ending};

pub const ENDING: &str = "txt";

/// One team of a text file.
#[derive(Clone, Debug)]
pub struct TextTeam {
    /// Its file's path from the setup's folder, or as it was given for a team from outside.
    pub path: String,
    /// What asks for it.
    pub name: String,
    /// The name in its heading, if its file holds other teams too.
    pub heading: Option<Range<usize>>,
    pub is_outside: bool,
    /// As a native team file. A name that stands for nothing is there as it was typed.
    pub tree: Node,
    section: Section,
}

/// A value that a team's text cannot say.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{path} is text, which cannot hold {what}; keep that team as JSON")]
pub struct CannotHold {
    pub path: String,
    pub what: String,
}

/// Whether a team file from outside a setup, which may have any name, is in this form.
pub(crate) fn is_text(path: &str, text: &str) -> bool {
    let first = json::token_at(text, 0).kind;
    let is_json = match first {
        json::TokenKind::OpenObject => !has_ending(path, ENDING) || text.contains('"'),
        _ => json::tree_of(text).is_some(),
    };
    !has_ending(path, "json") && !is_json
}

/// The line above a team, which names it in a file of several.
pub fn heading(name: &str, ruleset: Option<&str>) -> String {
    format!("=== {}{name} ===\n\n", ruleset.map(|id| format!("[{id}] ")).unwrap_or_default())
}

fn sections(names: &Names, text: &str) -> Vec<Section> {
    lines::sections(text, &|line| detect::is_head(names, line))
}

/// Adds the teams of the text files to a setup whose other files have been read.
pub(crate) fn read(
    (sources, prefix): (&Sources, &str),
    parts: &[(FileId, Part)],
    dialect: Dialect,
    setup: &mut Setup,
    diagnostics: &mut Diagnostics,
) -> Vec<TextTeam> {
    if !parts.iter().any(|(_, part)| matches!(part, Part::TeamText { .. })) {
        return Vec::new();
    }
    let names = Names::new(setup, dialect.fills_in_members());
    let mut taken: HashMap<_, _> =
        setup.teams.iter().map(|team| (team.stem.to_lowercase(), team.members_span)).collect();
    let mut reader = Reader { setup: std::mem::take(setup), ..Reader::new(sources, diagnostics) };
    let mut teams = Vec::new();
    for &(file, ref part) in parts {
        let &Part::TeamText { ref stem, is_outside } = part else { continue };
        let (text, name) = (sources[file].text(), &sources[file].name);
        let path = if is_outside { name.as_str() } else { &name[prefix.len()..] };
        let mut reading = Reading::new(&names, text, file);
        let mut found = teams_in(&mut reading, is_outside);
        if found.is_empty() && names.species.is_incomplete {
            reader.mark_incomplete(Kind::Team);
            continue;
        }
        // What is wrong with its bytes stops every team of the file, and is all that is said of it.
        let refusal = json::text_of(sources, file).err().filter(|_| !found.is_empty());
        let is_alone = found.len() == 1;
        for section in &mut found {
            let heading = section.name.clone().filter(|_| !is_alone);
            let name = heading.clone().map_or(stem.clone(), |heading| as_file_stem(&text[heading]));
            let place =
                reading.span(&section.name.clone().unwrap_or(section.range.start..section.range.start));
            if let Some(&other) = taken.get(&name.to_lowercase()).filter(|_| !is_outside) {
                let message = format!("another team is called {}, so this one is not read", quoted(&name));
                let shadowed = Diagnostic::new(Rule::ShadowedTeam, place, message);
                reading.findings.push(shadowed.related(other, "that is here").help("rename one of them"));
                continue;
            }
            taken.insert(name.to_lowercase(), place);
            let tree = reading.team(section);
            let checked = match refusal {
                Some(_) => Node { span: Span::new(file, 0..text.len()), value: json::Value::Error },
                None => reading.marked(&tree),
            };
            let team = super::bakemon::team::read(&mut reader, &checked, &name);
            reader.setup.teams.push(team);
            let section = std::mem::take(section);
            teams.push(TextTeam { path: path.into(), name, heading, is_outside, tree, section });
        }
        let findings = refusal.map_or(reading.findings, |refusal| vec![*refusal]);
        findings.into_iter().for_each(|finding| reader.diagnostics.push(finding));
    }
    *setup = reader.setup;
    setup.teams.sort_by_key(|team| team.span.file);
    teams
}

/// None for a file of notes. A file that was asked for as a team always gives one, so that its errors are shown.
fn teams_in(reading: &mut Reading, is_outside: bool) -> Vec<Section> {
    let (names, text) = (reading.names, reading.text);
    let mut found = sections(names, text);
    if !is_outside && !detect::is_team(names, text, &found) {
        reading.ignore(reading.span(&(0..0)), "this file holds no team, so it is not read");
        return Vec::new();
    }
    if found.len() > 1 && found[0].name.is_none() && !detect::is_team(names, text, &found[..1]) {
        let preface = found.remove(0);
        if !preface.blocks.is_empty() || !preface.loose.is_empty() {
            reading.ignore(reading.span(&preface.range), "the lines above the first heading are no team");
        }
    }
    if is_outside && let [first, second, ..] = &found[..] {
        let message = format!("this file holds {} teams, where one is needed", found.len());
        let several = Diagnostic::new(
            Rule::TeamSyntax,
            reading.span(&(second.range.start..second.range.start)),
            message,
        );
        reading
            .findings
            .push(several.help("put it in the game's `Teams` folder, where each goes by its heading"));
        return vec![Section { range: first.range.start..second.range.end, ..first.clone() }];
    }
    if found.is_empty() {
        found.push(Section::default());
    }
    found
}

/// Stretches a finding that points at where an object would open, or at what is not written, over the rest of its line.
pub(crate) fn widen(finding: &mut Diagnostic, sources: &Sources) {
    let (file, span) = (&sources[finding.span.file], &mut finding.span);
    let line = &file.text()[..file.line_around(span.start).end];
    let rest = line.get(span.start as usize..).unwrap_or_default().trim_end();
    if span.end - span.start <= 1 && finding.fix.is_none() {
        span.end = span.start + rest.len() as u32;
    }
}

impl Names {
    pub fn of(input: &Input) -> Self {
        Self::new(&crate::read_game(input).setup, input.dialect.fills_in_members())
    }
}

impl Input {
    /// Those of its own files, and then those from outside. The game is read only if there may be any.
    pub fn text_teams(&self) -> Vec<TextTeam> {
        let may_have = self.files.iter().any(|(path, _)| self.is_team_text(path))
            || self.outside_teams.iter().any(|(path, content)| is_text(path, content.text()));
        if may_have { crate::read_game(self).text_teams } else { Vec::new() }
    }

    /// Whether one of its own files is not JSON, but teams as text or else notes.
    pub fn is_team_text(&self, path: &str) -> bool {
        matches!(self.part_of(path), Some(Part::TeamText { .. }))
    }

    /// Makes each team's text say a value, in the names that the game has now. The teams are in the order of their
    /// places, and their texts are still those that they were read from.
    pub fn put_text_teams(&mut self, teams: &[(TextTeam, Value)]) -> Result<(), CannotHold> {
        if teams.is_empty() {
            return Ok(());
        }
        let names = Names::of(self);
        for in_file in teams.chunk_by(|(one, _), (other, _)| one.path == other.path) {
            let (path, mut outcome) = (&in_file[0].0.path, Ok(()));
            rewrite(self, path, |text| {
                let splices: Result<Vec<Splice>, String> = in_file
                    .iter()
                    .flat_map(|(team, value)| {
                        names
                            .heading_splice(text, team, value)
                            .map(Ok)
                            .into_iter()
                            .chain([names.splice(text, team, value)])
                    })
                    .collect();
                let new = splices.map(|splices| applied(text, &splices)).and_then(|new| {
                    let is_read =
                        in_file[0].0.is_outside || detect::is_team(&names, &new, &sections(&names, &new));
                    is_read
                        .then_some(new)
                        .ok_or_else(|| "a team so unlike one that it would pass for notes".into())
                });
                new.unwrap_or_else(|what| {
                    outcome = Err(CannotHold { path: path.clone(), what });
                    text.into()
                })
            });
            outcome?;
        }
        Ok(())
    }
}
