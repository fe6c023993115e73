//! What Pictuary offers to the rest of the program.

use tiltyard_game::ir::Game;
use tiltyard_game::vocabulary::{Block, Kind, Shape, Word};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::Node;
use tiltyard_syntax::source::{Content, FileId, Span};

use super::files::{self, Sort};
use super::vocabulary::*;
use super::{describe, edit, game_data, paths, rule_docs, wrapping};
use crate::ast::Setup;
use crate::check::Doc;
use crate::dialect::{
    AddError, Declaration, Designer, Entries, EntryFiles, Files, FrontEnd, IdKeys, NewEntry, Page, Reference,
    Relaxation, Section, Table, Translation,
};
use crate::edit::{PathError, Root};
use crate::parts::{DataFile, Part, part_in};
use crate::{Goal, Input};

pub struct Pictuary;

/// The defaults are the one source that is not among the setup's parts.
fn is_defaults(parts: &[(FileId, Part)], file: FileId) -> bool {
    part_in(parts, file).is_none()
}

impl FrontEnd for Pictuary {
    fn name(&self) -> &'static str {
        "pictuary"
    }

    fn help(&self) -> &'static str {
        "One file for each monster, built from blocks"
    }

    fn contents(&self) -> &'static str {
        "Pictuary monsters"
    }

    fn data_files(&self) -> &'static [DataFile] {
        &game_data::OWN_FILES
    }

    fn entry_files(&self) -> Option<&'static dyn EntryFiles> {
        Some(&Self)
    }

    fn read(&self, files: Files, diagnostics: &mut Diagnostics) -> Translation {
        super::translate(files, diagnostics)
    }

    /// The checker's warnings about what was translated are dropped.
    fn findings(
        &self,
        translation: Translation,
        checked: Diagnostics,
        _: &Setup,
        parts: &[(FileId, Part)],
        goal: Goal,
    ) -> Diagnostics {
        let Translation { findings: mut all, entry_files: files, .. } = translation;
        let is_translated = |file| matches!(part_in(parts, file), None | Some(Part::Entry));
        for finding in checked.into_vec() {
            let file = finding.span.file;
            if finding.rule == Rule::EmptyList && is_defaults(parts, file) {
                // Lone moves and abilities can be checked. If every file is broken, their own errors say why.
                if goal != Goal::Check && (files.is_empty() || files.iter().any(|file| !file.is_broken)) {
                    let first = Span::new(files.first().map_or(file, |first| first.file), 0..0);
                    let message = "there is no monster without errors here, so nothing can battle";
                    all.push(Diagnostic::new(Rule::EmptyList, first, message));
                }
            } else if finding.is_error() || !is_translated(file) {
                all.push(finding);
            }
        }
        all
    }

    fn fills_in_members(&self) -> bool {
        true
    }

    /// One block may have become several triggers.
    fn trim_mechanisms(&self, game: &mut Game, parts: &[(FileId, Part)]) {
        game.mechanisms.retain(|mechanism| !is_defaults(parts, mechanism.span.file));
        game.mechanisms.dedup_by_key(|mechanism| mechanism.span);
    }

    fn rules_shape(&self) -> &'static Shape {
        &RULES_FILE
    }

    fn id_keys(&self) -> &'static IdKeys {
        static KEYS: IdKeys = IdKeys {
            open_references: &[
                (&apply_status::STATUS, Kind::Status),
                (&remove_status::STATUS, Kind::Status),
                (&field_effect::EFFECT, Kind::Field),
            ],
            ..IdKeys::NONE
        };
        &KEYS
    }

    fn tables(&self, input: &Input) -> Vec<Table> {
        super::tables::tables(input)
    }

    fn entries(&self, files: &[(String, Content)]) -> Option<Box<dyn Entries>> {
        Some(Box::new(describe::Descriptions::new(files)))
    }

    fn schemas(&self) -> Vec<(String, &'static Block)> {
        vec![
            ("pictuary".into(), &monster::BLOCK),
            ("pictuary-move".into(), &moves::BLOCK),
            ("pictuary-ability".into(), &ability::BLOCK),
        ]
    }

    fn relaxed_schemas(&self) -> Vec<(&'static str, &'static Block, Relaxation)> {
        use tiltyard_game::vocabulary::keys::{member, rules as native, suite, team};
        let by_names = Relaxation {
            supplied: vec![&member::LEVEL],
            short_forms: vec![(&team::BLOCK, &team::MEMBERS), (&member::BLOCK, &member::SPECIES)],
            ..Relaxation::default()
        };
        let with_defaults = Relaxation {
            supplied: vec![&native::TURN_SYSTEM, &native::STATS, &native::CATEGORIES, &native::DAMAGE],
            ..Relaxation::default()
        };
        let with_own_names = Relaxation {
            open: vec![
                &monster::NATURE,
                &apply_status::STATUS,
                &remove_status::STATUS,
                &field_effect::EFFECT,
            ],
            ..Relaxation::default()
        };
        let mut all = vec![
            ("pictuary-extended", &monster::BLOCK, with_own_names),
            ("pictuary-team", &team::BLOCK, by_names.clone()),
            ("pictuary-tests", &suite::BLOCK, by_names),
        ];
        if let Shape::Block(rules) = self.rules_shape() {
            all.push(("pictuary-rules", rules, with_defaults));
        }
        all
    }

    fn page(&self) -> Option<Page> {
        let blocks = [&monster::BLOCK, &base_stats::BLOCK, &moves::BLOCK, &ability::BLOCK, &trigger::BLOCK]
            .into_iter()
            .chain(BlockKind::ALL.iter().map(|kind| kind.block()))
            .chain([&steps::BLOCK, &numbers::BLOCK]);
        let sections = vec![
            Section::Text("Every key and word. [Pictuary](pictuary.md) says how they are read."),
            Section::Text("## Objects"),
            Section::Objects(blocks.collect()),
            Section::Text("## Words"),
            Section::Text("A word that ends in a colon takes a name after it."),
            Section::WordsWithValues(
                "Mechanics",
                Mechanic::LIST,
                Mechanic::ALL.iter().map(|mechanic| mechanic.values()).collect(),
            ),
            Section::Words("Targets", Target::LIST),
            Section::Words("Damage formulas", DamageFormula::LIST),
            Section::Words("Conditions", Condition::LIST),
            Section::Words("Trigger events", TriggerEvent::LIST),
            Section::Words("Statuses", Ailment::LIST),
            Section::Words("Field effects", FieldEffect::LIST),
        ];
        Some(Page { title: "Pictuary reference", sections })
    }

    fn rule_docs(&self) -> &'static [Doc] {
        rule_docs::DOCS
    }
}

impl EntryFiles for Pictuary {
    fn subfolders(&self) -> &'static [&'static str] {
        &["monsters", "piclets", "moves", "abilities"]
    }

    fn marks_setup(&self, text: &str) -> bool {
        files::is_recognised(text)
    }

    fn entries(&self, id: &str, text: &str) -> Vec<(Kind, String, usize)> {
        let entries = wrapping::entries_of(id, text).into_iter();
        entries.map(|entry| (entry.sort.kind(), entry.id, entry.node.span.start as usize)).collect()
    }

    fn shape_of(&self, root: &Node) -> &'static Shape {
        Sort::of(root).unwrap_or(Sort::Monster).shape()
    }

    fn ids(&self, paths: &[&str]) -> Vec<String> {
        files::ids(paths.iter().copied())
    }

    fn declarations(&self, id: &str, text: &str) -> Vec<Declaration> {
        files::declarations(id, text)
    }

    fn references(&self, input: &Input) -> Vec<(usize, Reference)> {
        edit::references(input)
    }

    fn id_of(&self, input: &Input, kind: Kind, typed: &str) -> Result<String, AddError> {
        edit::id_of(input, kind, typed)
    }

    fn add(
        &self,
        input: &mut Input,
        kind: Kind,
        order: &NewEntry,
        designer: &dyn Designer,
    ) -> Result<String, AddError> {
        edit::add(input, kind, order, designer)
    }

    fn rename(&self, input: &mut Input, kind: Kind, old: &str, new: &str) -> Result<(), AddError> {
        edit::rename(input, kind, old, new)
    }

    fn full_path(&self, roots: &[Root], path: &str) -> Result<Option<String>, PathError> {
        paths::full_path(roots, path)
    }
}
