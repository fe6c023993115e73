//! The setups that the server knows, with the editor's buffers laid over what is on the disk.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use lsp_types::{Location, Position, TextDocumentContentChangeEvent, Uri};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tiltyard_author::index::{Index, Mention};
use tiltyard_compile::catalog::Catalog;
use tiltyard_compile::dialect::{Dialect, team_text};
use tiltyard_compile::parts::{NAMED_FOLDERS, Part, TESTS_FOLDER};
use tiltyard_compile::{Compiled, Input};
use tiltyard_project::check::{Review, Reviewed};
use tiltyard_project::files::{self, CONFIG_FILE, Finder};
use tiltyard_project::setup::{Folder, Snapshot};
use tiltyard_report::findings::Report;
use tiltyard_syntax::diagnostic::Diagnostic;
use tiltyard_syntax::source::{Content, with_slashes};

use crate::positions::{Encoding, Lines};
use crate::{Event, uri};

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

/// What is read again only when the disk changes.
struct Disk {
    input: Input,
    config: Option<(PathBuf, Content)>,
}

/// A setup as it stands in the editor.
pub struct Setup {
    pub folder: PathBuf,
    pub snapshot: Snapshot,
    pub compiled: Compiled,
    pub findings: Vec<Diagnostic>,
    /// The findings in its config.
    config: Option<Report>,
    has_house_rules: bool,
    index: OnceCell<Index>,
    catalog: OnceCell<Catalog>,
}

impl Setup {
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.snapshot.input()))
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::new(self.snapshot.input()))
    }
}

/// Each part is `None` while it is out of date.
#[derive(Default)]
struct Known {
    disk: Option<Disk>,
    setup: Option<Setup>,
}

/// One file of a setup.
pub struct Document<'a> {
    pub setup: &'a Setup,
    /// Its position in the input, and its path there.
    pub file: usize,
    pub name: &'a str,
    pub part: Part,
    pub text: &'a str,
    pub lines: Lines<'a>,
}

pub struct Setups {
    pub finder: Finder,
    pub encoding: Encoding,
    pub buffers: HashMap<PathBuf, Buffer>,
    known: BTreeMap<PathBuf, Known>,
    /// Of each setup, as it was last read.
    dialects: HashMap<PathBuf, Dialect>,
    watcher: Option<RecommendedWatcher>,
}

impl Setups {
    pub fn new(events: Sender<Event>, finder: Finder) -> Self {
        let tell = move |event: notify::Result<notify::Event>| {
            event
                .into_iter()
                .filter(|event| !event.kind.is_access())
                .for_each(|event| drop(events.send(Event::Disk(event.paths))));
        };
        // Without a watcher, the client still reports changes.
        Self {
            finder,
            encoding: Encoding::default(),
            buffers: HashMap::new(),
            known: BTreeMap::new(),
            dialects: HashMap::new(),
            watcher: notify::recommended_watcher(tell).ok(),
        }
    }

    /// A file's path in a setup's folder, if it is one of the setup's own.
    pub fn name_in(&self, folder: &Path, path: &Path) -> Option<String> {
        let (name, dialect) = (
            with_slashes(path.strip_prefix(folder).ok()?.to_str()?),
            self.dialects.get(folder).copied().unwrap_or_default(),
        );
        let is_anothers = || {
            path.ancestors().take_while(|&above| above != folder).any(|above| self.known.contains_key(above))
        };
        dialect.part_of(&name).filter(|part| !matches!(part, Part::Entry) || !is_anothers()).map(|_| name)
    }

    pub fn discover(&mut self, root: &Path) {
        self.finder
            .find_setups(root)
            .into_iter()
            .flatten()
            .for_each(|folder| _ = self.known.entry(folder).or_default());
    }

    pub fn forget_under(&mut self, root: &Path) {
        let is_idle = |folder: &&PathBuf| {
            folder.starts_with(root) && !self.buffers.keys().any(|path| self.name_in(folder, path).is_some())
        };
        for folder in self.known.keys().filter(is_idle).cloned().collect::<Vec<_>>() {
            self.known.remove(&folder);
        }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let Some(path) = uri::to_path(&uri) else { return };
        self.add_setup_of(&path);
        self.mark_stale(&path);
        self.buffers.insert(path, Buffer { uri, version, text });
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some((path, buffer)) =
            uri::to_path(uri).and_then(|path| Some((path.clone(), self.buffers.get_mut(&path)?)))
        else {
            return;
        };
        for change in changes {
            let lines = Lines::new(&buffer.text, self.encoding);
            let [start, end] = change
                .range
                .map_or([0, buffer.text.len()], |range| [lines.offset(range.start), lines.offset(range.end)]);
            buffer.text.replace_range(start.min(end)..end.max(start), &change.text);
        }
        buffer.version = version;
        self.mark_stale(&path);
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(path) = uri::to_path(uri) else { return };
        self.buffers.remove(&path);
        self.disk_changed(&path);
    }

    pub fn disk_changed(&mut self, path: &Path) {
        let is =
            |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        self.add_setup_of(path);
        for (folder, known) in self.known.iter_mut().filter(|_| !is_hidden) {
            let may_be_schema = is("json") && known.setup.as_ref().is_some_and(|setup| setup.has_house_rules);
            if path.starts_with(folder)
                || folder.starts_with(path)
                || path.ends_with(CONFIG_FILE)
                || may_be_schema
            {
                *known = Known::default();
            }
        }
    }

    /// Adds the setup that a file belongs to. A lone `Items.json` is no setup.
    fn add_setup_of(&mut self, path: &Path) {
        let is_known = self.known.keys().any(|folder| {
            self.dialects.get(folder).is_some_and(|dialect| dialect.entry_files().is_some())
                && self.name_in(folder, path).is_some()
                && !self.finder.is_top(&files::parent(path))
        });
        let owner = path
            .extension()
            .filter(|extension| {
                ["json", team_text::ENDING].iter().any(|own| extension.eq_ignore_ascii_case(own))
            })
            .and_then(|_| self.finder.setup_of(path).ok());
        if let Some(folder) = owner.filter(|folder| !is_known && self.finder.is_marked(folder)) {
            self.known.entry(folder).or_default();
        }
    }

    fn mark_stale(&mut self, path: &Path) {
        let owners: Vec<_> =
            self.known.keys().filter(|folder| self.name_in(folder, path).is_some()).cloned().collect();
        for (folder, known) in &mut self.known {
            if path.ends_with(CONFIG_FILE) {
                *known = Known::default();
            } else if owners.contains(folder) {
                known.setup = None;
            }
        }
    }

    /// Checks those that are out of date, and gives their folders.
    pub fn refresh(&mut self) -> Vec<PathBuf> {
        let stale: Vec<_> = self
            .known
            .iter()
            .filter(|(_, known)| known.setup.is_none())
            .map(|(folder, _)| folder.clone())
            .collect();
        for folder in &stale {
            // It is taken out meanwhile, so that a check that fails is not tried for ever.
            let Some(disk) =
                self.known.remove(folder).and_then(|known| known.disk).or_else(|| self.read(folder))
            else {
                continue;
            };
            let mut input = disk.input.clone();
            for (name, buffer) in
                self.buffers.iter().filter_map(|(path, buffer)| Some((self.name_in(folder, path)?, buffer)))
            {
                input.files.retain(|(own, _)| *own != name);
                // A byte-order mark that the editor has left in takes up its place.
                let blank = " ".repeat(self.encoding.units('\u{feff}'));
                input.files.push((
                    name,
                    Content::Text(
                        buffer
                            .text
                            .strip_prefix('\u{feff}')
                            .map_or_else(|| buffer.text.clone(), |rest| blank + rest),
                    ),
                ));
            }
            let snapshot =
                Snapshot::new(Some(Folder { path: folder.clone(), dialect: self.finder.dialect }), input);
            let review = Review { setup: snapshot, config: disk.config.clone() };
            let Ok(Reviewed { compiled, diagnostics: findings, config, has_house_rules, .. }) =
                tiltyard_project::run(&review, &())
            else {
                continue;
            };
            let setup = Setup {
                folder: folder.clone(),
                snapshot: review.setup,
                config,
                has_house_rules,
                compiled,
                findings,
                index: OnceCell::new(),
                catalog: OnceCell::new(),
            };
            self.known.insert(folder.clone(), Known { disk: Some(disk), setup: Some(setup) });
        }
        stale
    }

    fn read(&mut self, folder: &Path) -> Option<Disk> {
        let config = files::find_config(folder);
        if let Some(watcher) = &mut self.watcher {
            // A config may appear in any folder above.
            let shallow = folder
                .ancestors()
                .map(PathBuf::from)
                .chain(NAMED_FOLDERS.map(|(_, name)| files::child(folder, name)));
            let deep = (files::child(folder, TESTS_FOLDER), RecursiveMode::Recursive);
            shallow
                .map(|path| (path, RecursiveMode::NonRecursive))
                .chain([deep])
                .for_each(|(path, mode)| drop(watcher.watch(&path, mode)));
        }
        let input = Input {
            prefix: String::new(),
            ..self.finder.read_setup(folder).ok().filter(|_| self.finder.is_marked(folder))?
        };
        self.dialects.insert(folder.into(), input.dialect);
        // The files of entries may be at any depth.
        if let Some(watcher) = &mut self.watcher
            && input.dialect.entry_files().is_some()
        {
            watcher.watch(folder, RecursiveMode::Recursive).ok();
        }
        let config = config.and_then(|path| {
            let buffer =
                self.buffers.iter().find(|(own, _)| own.ends_with(CONFIG_FILE) && files::real(own) == path);
            let content = buffer
                .map(|(_, buffer)| Content::Text(buffer.text.clone()))
                .or_else(|| files::read_file(&path).ok())?;
            Some((path, content))
        });
        Some(Disk { input, config })
    }

    pub fn all(&self) -> impl Iterator<Item = &Setup> {
        self.known.values().filter_map(|known| known.setup.as_ref())
    }

    /// With the findings of its config.
    pub fn get(&self, folder: &Path) -> Option<(&Setup, Option<&Report>)> {
        let setup = self.known.get(folder)?.setup.as_ref()?;
        Some((setup, setup.config.as_ref()))
    }

    pub fn document(&self, uri: &Uri) -> Option<Document<'_>> {
        let path = uri::to_path(uri)?;
        let (setup, name) =
            self.all().filter_map(|setup| Some((setup, self.name_in(&setup.folder, &path)?))).last()?;
        self.document_in(setup, setup.snapshot.input().files.iter().position(|(own, _)| *own == name)?)
    }

    pub fn document_in<'a>(&self, setup: &'a Setup, file: usize) -> Option<Document<'a>> {
        let (name, content) = &setup.snapshot.input().files[file];
        Some(Document {
            setup,
            file,
            name,
            part: setup.snapshot.input().part_of(name)?,
            text: content.text(),
            lines: Lines::new(content.text(), self.encoding),
        })
    }

    pub fn at(&self, uri: &Uri, position: Position) -> Option<(Document<'_>, usize)> {
        let document = self.document(uri)?;
        let offset = document.lines.offset(position);
        Some((document, offset))
    }

    pub fn uri(&self, path: &Path) -> Option<Uri> {
        // A config goes by its real path, and the client may have opened it through a link.
        let linked = || {
            let mut open = self.buffers.iter().filter(|(own, _)| own.ends_with(CONFIG_FILE));
            open.find(|(own, _)| path.ends_with(CONFIG_FILE) && files::real(own) == path)
                .map(|(_, buffer)| buffer)
        };
        self.buffers.get(path).or_else(linked).map(|buffer| buffer.uri.clone()).or_else(|| uri::of_path(path))
    }

    /// `mentions` are in the order of their files.
    pub fn locations(&self, setup: &Setup, mentions: &[&Mention]) -> Vec<Location> {
        let files =
            mentions.chunk_by(|one, other| one.file == other.file).filter_map(|in_file| {
                let document = self.document_in(setup, in_file[0].file)?;
                let uri = self.uri(&setup.folder.join(document.name))?;
                Some(in_file.iter().map(move |mention| {
                    Location::new(uri.clone(), document.lines.range(mention.range.clone()))
                }))
            });
        files.flatten().collect()
    }
}
