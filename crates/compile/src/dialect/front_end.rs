//! The one interface of a dialect: how it is detected, read, written and described.

use std::collections::HashMap;
use std::fmt::Debug;
use std::ops::Range;

use serde_json::Value;
use tiltyard_game::ir::Game;
use tiltyard_game::vocabulary::keys::rules;
use tiltyard_game::vocabulary::{Block, Key, Kind, Shape, WordList};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::Node;
use tiltyard_syntax::source::{Content, FileId, Sources};
use tiltyard_words::Language;

use super::{AddError, Addition, Designer, NewEntry, Table};
use crate::ast::Setup;
use crate::check::{Doc, FindFile};
use crate::edit::{PathError, Root};
use crate::parts::{DataFile, EntryFile, NamedFile, Part};
use crate::{Goal, Input};

/// All that the rest of the program knows of a dialect. Only its names and [`read`](Self::read) have no default.
pub trait FrontEnd: Sync {
    /// As `--dialect` takes it: its variant's name in lower case.
    fn name(&self) -> &'static str;

    /// Other names that `--dialect` takes.
    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }

    /// One line, for a list of the dialects.
    fn help(&self) -> &'static str;

    /// Ends the sentence "a setup is a folder that holds".
    fn contents(&self) -> &'static str;

    // Detect.

    /// Whether a folder with files of these names is a setup in this dialect.
    fn marks_folder(&self, _names: &[&str]) -> bool {
        false
    }

    /// The native data files that may stand among its own.
    fn data_files(&self) -> &'static [DataFile] {
        &[]
    }

    /// Its own files that have fixed names.
    fn named_files(&self) -> &'static [NamedFile] {
        &[]
    }

    /// `Some` if it gives each entry a file, of any name and at any depth.
    fn entry_files(&self) -> Option<&'static dyn EntryFiles> {
        None
    }

    // Read.

    /// Checks its own files, and translates them. Findings in native files go to `diagnostics`.
    fn read(&self, files: Files, diagnostics: &mut Diagnostics) -> Translation;

    /// The findings to show, given what the checker found in `setup`, the translation. The checker may
    /// speak of keys that nobody wrote, or repeat what [`read`](Self::read) has said.
    fn findings(
        &self,
        translation: Translation,
        mut checked: Diagnostics,
        _setup: &Setup,
        _parts: &[(FileId, Part)],
        _goal: Goal,
    ) -> Diagnostics {
        translation.findings.into_vec().into_iter().for_each(|finding| checked.push(finding));
        checked
    }

    /// Whether a team's member that gives no ability or no moves has its species'.
    fn fills_in_members(&self) -> bool {
        false
    }

    /// Drops from the game's list of mechanisms, which `coverage` reports on, those that nobody wrote.
    fn trim_mechanisms(&self, _game: &mut Game, _parts: &[(FileId, Part)]) {}

    // Write.

    /// What its `Rules.json` holds, for a path to follow.
    fn rules_shape(&self) -> &'static Shape {
        static RULES: Shape = Shape::Block(&rules::BLOCK);
        &RULES
    }

    /// What renames and removals need to know beyond the shapes of its keys.
    fn id_keys(&self) -> &'static IdKeys {
        &IdKeys::NONE
    }

    /// If no id of a kind can be renamed: ends the phrase "the names of".
    fn fixed_names(&self, _kind: Kind) -> Option<&'static str> {
        None
    }

    /// Whether what an entry does comes from its having this id.
    fn is_tied_id(&self, _kind: Kind, _id: &str) -> bool {
        false
    }

    /// Makes a new entry for one of its named files.
    fn new_entry(
        &self,
        _files: &[(String, Content)],
        kind: Kind,
        _order: &NewEntry,
        _designer: &dyn Designer,
    ) -> Result<Addition, AddError> {
        Err(AddError::NoList { file: "file", kind })
    }

    /// The numbers that a spreadsheet can change, in its own keys and units: one table for each kind that has any.
    fn tables(&self, _input: &Input) -> Vec<Table> {
        Vec::new()
    }

    /// What its files say that native files have no keys for, if anything: a list in words.
    fn untranslated(&self) -> Option<&'static str> {
        None
    }

    // Describe.

    /// The kinds that its files have entries of, in the order to show them.
    fn kinds(&self) -> Vec<Kind> {
        Kind::ENTRIES.into()
    }

    /// What its files call a kind.
    fn noun(&self, kind: Kind) -> &'static str {
        kind.name()
    }

    /// The kind that a designer means by a word.
    fn kind_named(&self, text: &str) -> Option<Kind> {
        Kind::named(text)
    }

    /// Its entries as they are written. With `None`, their translations are described.
    fn entries(&self, _files: &[(String, Content)]) -> Option<Box<dyn Entries>> {
        None
    }

    /// Lines that tell a designer what an edit has done, beyond what its diff shows.
    fn describe_edit(&self, _old: &[(String, Content)], _new: &[(String, Content)]) -> Vec<String> {
        Vec::new()
    }

    /// The object at the top of each of its kinds of file, by the name of its JSON Schema.
    fn schemas(&self) -> Vec<(String, &'static Block)> {
        Vec::new()
    }

    /// The schemas of the files that it reads more freely than their blocks say.
    fn relaxed_schemas(&self) -> Vec<(&'static str, &'static Block, Relaxation)> {
        Vec::new()
    }

    /// Its reference page.
    fn page(&self) -> Option<Page> {
        None
    }

    /// The objects whose keys `explain` knows.
    fn explained_blocks(&self) -> Vec<&'static Block> {
        Vec::new()
    }

    /// The documentation of the rules that only it reports.
    fn rule_docs(&self) -> &'static [Doc] {
        &[]
    }
}

/// What a dialect offers that gives each entry a file. Such files are known by their content, and
/// ids come from the names of files and entries, so it adds and renames them itself.
pub trait EntryFiles: Sync {
    /// The names of folders that are a part of the setup above them.
    fn subfolders(&self) -> &'static [&'static str];

    /// Whether a text is so like its own that it makes its folder a setup.
    fn marks_setup(&self, text: &str) -> bool;

    /// The kind, the id and the first byte of each entry that the file of this id holds, without their parts.
    /// There is usually one, which is the whole text.
    fn entries(&self, id: &str, text: &str) -> Vec<(Kind, String, usize)>;

    /// What a file should hold, even if it is still empty.
    fn shape_of(&self, root: &Node) -> &'static Shape;

    /// One id for each file, given their paths from the setup's folder.
    fn ids(&self, paths: &[&str]) -> Vec<String>;

    /// Every entry that the file of this id declares, with their parts.
    fn declarations(&self, id: &str, text: &str) -> Vec<Declaration>;

    /// Each name in a team or a test that it looks up itself, with the position of its file.
    fn references(&self, input: &Input) -> Vec<(usize, Reference)>;

    /// The id of the species, the move or the ability that a designer means.
    fn id_of(&self, input: &Input, kind: Kind, typed: &str) -> Result<String, AddError>;

    /// Adds an entry or a team, and gives its id.
    fn add(
        &self,
        input: &mut Input,
        kind: Kind,
        order: &NewEntry,
        designer: &dyn Designer,
    ) -> Result<String, AddError>;

    /// Changes what an entry's id comes from, and leaves its uses and the order of the files as they are. For a
    /// team it only judges the new id.
    fn rename(&self, input: &mut Input, kind: Kind, old: &str, new: &str) -> Result<(), AddError>;

    /// The path that a shorter one stands for, if it is a short form.
    fn full_path(&self, roots: &[Root], path: &str) -> Result<Option<String>, PathError>;
}

/// Where an entry's file declares something. Ranges are in bytes.
pub struct Declaration {
    pub kind: Kind,
    pub id: String,
    pub name: String,
    /// With its quotes; empty if the name is not written.
    pub name_range: Range<usize>,
    /// Its object.
    pub range: Range<usize>,
    /// The same with its key, if it has one.
    pub whole: Range<usize>,
}

/// A name that stands for an entry.
pub struct Reference {
    pub kind: Kind,
    pub id: String,
    /// With its quotes.
    pub range: Range<usize>,
    /// The item or the member that goes if the entry does.
    pub whole: Range<usize>,
}

/// A dialect's entries as they are written.
pub trait Entries: Debug + Send + Sync {
    /// Those of a kind that native files cannot declare.
    fn list(&self, kind: Kind) -> Vec<Value>;

    /// Sentences, of which the first sums it up. With `None`, its translation is described.
    fn describe(&self, kind: Kind, id: &str, language: Language) -> Option<Vec<String>>;

    /// Whether only the translation has it, so that a list of the game's entries leaves it out.
    fn is_helper(&self, _kind: Kind, _id: &str) -> bool {
        false
    }
}

/// What there is to read.
pub struct Files<'a> {
    /// A dialect may add texts of its own, such as defaults.
    pub sources: &'a mut Sources,
    /// What the names of the sources begin with.
    pub prefix: &'a str,
    /// The data files come first, in the order of [`DataFile::ALL`], whether or not they are there.
    pub parts: &'a [(FileId, Part)],
    pub find_file: FindFile<'a>,
}

/// A setup as native files, whose spans point into the dialect's own.
#[derive(Default)]
pub struct Translation {
    /// What to read in place of a file. For a named file that lists teams, an object of teams by name.
    pub trees: HashMap<FileId, Node>,
    /// Those in the dialect's own files.
    pub findings: Diagnostics,
    /// In the order of their files.
    pub entry_files: Vec<EntryFile>,
}

/// Where a dialect's keys hold ids in ways that their shapes do not tell.
pub struct IdKeys {
    /// Keys that take one of the dialect's own words, or else an id of this kind.
    pub open_references: &'static [(&'static Key, Kind)],
    /// Objects that are removed along with an entry that one of their required keys names.
    pub disposable_blocks: &'static [&'static Block],
    /// Optional keys whose objects are removed along with the entry that they name.
    pub essential_keys: &'static [&'static Key],
}

impl IdKeys {
    pub const NONE: Self = Self { open_references: &[], disposable_blocks: &[], essential_keys: &[] };
}

/// What a file may leave unsaid, or say in its own words, that the vocabulary does not tell.
#[derive(Clone, Default)]
pub struct Relaxation {
    /// Required keys that the dialect fills in.
    pub supplied: Vec<&'static Key>,
    /// Objects that may be written as just the value of one of their keys.
    pub short_forms: Vec<(&'static Block, &'static Key)>,
    /// Keys that take any name that the game defines, besides their own words.
    pub open: Vec<&'static Key>,
}

/// A reference page, before it is laid out.
pub struct Page {
    pub title: &'static str,
    pub sections: Vec<Section>,
}

pub enum Section {
    /// A paragraph or a heading, in Markdown.
    Text(&'static str),
    /// A table of keys for each of these.
    Objects(Vec<&'static Block>),
    /// A table of words, under a title.
    Words(&'static str, &'static WordList),
    /// The same with a column for the value that each word takes.
    WordsWithValues(&'static str, &'static WordList, Vec<&'static str>),
}
