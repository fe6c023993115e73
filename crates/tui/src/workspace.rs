//! A game that is open: as it is on disk, and as it has been edited. Nothing is written before it is saved.

use tiltyard_author::Draft;
use tiltyard_project::Error;
use tiltyard_project::authoring::{Changes, Companions};
use tiltyard_project::setup::{Folder, Snapshot, Source};
use tiltyard_report::printable_lines;
use tiltyard_words::{Language, say};

use crate::edition::Edition;
use crate::ui::{Row, Step, Stop, Ui, line};

pub struct Workspace {
    on_disk: Snapshot,
    pub now: Edition,
    pub companions: Companions,
    /// As it was last saved.
    kept: Draft,
    /// If set, saving writes nothing, and leaves the changes here for whoever opened the game.
    pub deferred: Option<Changes>,
    /// Whether a save has failed, so that the changes are printed if they are given up.
    was_refused: bool,
}

fn texts(draft: &Draft) -> impl Iterator<Item = (&String, &str)> {
    draft.0.files.iter().map(|(path, content)| (path, content.text()))
}

impl Workspace {
    pub fn open(folder: Folder) -> Result<Self, Error> {
        let on_disk = Source::from(folder.clone()).snapshot()?;
        let (kept, companions) = (on_disk.draft().clone(), Companions::read(&on_disk)?);
        let now = Edition::new(kept.clone(), on_disk.folder().cloned().unwrap_or(folder));
        Ok(Self { on_disk, now, companions, kept, deferred: None, was_refused: false })
    }

    pub fn set(&mut self, draft: Draft) {
        self.now = self.now.with(draft);
    }

    pub fn is_changed(&self) -> bool {
        !texts(&self.kept).eq(texts(&self.now.draft))
    }

    pub fn changes(&self) -> Changes {
        Changes::between(&self.on_disk, &self.now.draft).with(&self.companions)
    }

    /// A page's, with a star for unsaved changes.
    pub fn title(&self, part: &str) -> String {
        let folder = tiltyard_project::files::real(&self.now.folder.path);
        let own = self.now.catalog.rules["name"].as_str().map(Into::into);
        let name = own.unwrap_or(folder.file_name().unwrap_or_default().to_string_lossy());
        format!(
            "{name}{}{}{part}",
            if self.is_changed() { " *" } else { "" },
            if part.is_empty() { "" } else { " › " }
        )
    }

    /// False if it was refused.
    pub fn save(&mut self, ui: &mut Ui) -> Step<bool> {
        let written = if self.deferred.is_some() {
            (self.deferred, self.kept) = (Some(self.changes()), self.now.draft.clone());
            Ok(())
        } else {
            self.write()
        };
        self.was_refused = ui.or_tell(written)?.is_none();
        if !self.was_refused {
            let language = ui.language;
            ui.notice = say!(language, "bench-saved", verdict = self.now.verdict(language));
        }
        Ok(!self.was_refused)
    }

    /// Others may have changed other files meanwhile. A file that both have changed is refused.
    fn write(&mut self) -> Result<(), Error> {
        tiltyard_project::run(&Changes { basis: None, ..self.changes() }, &())?;
        *self = Self::open(self.now.folder.clone())?;
        Ok(())
    }

    /// Asks about any unsaved changes. False if the user is to go on editing.
    pub fn may_leave(&mut self, ui: &mut Ui) -> Step<bool> {
        if !self.is_changed() {
            return Ok(true);
        }
        let files: Vec<_> =
            self.changes().files.iter().map(|file| line(file.path.to_string_lossy())).collect();
        let list = |language: Language| {
            let options = [
                language.text("bench-go-on-editing"),
                language.text("bench-save-and-leave"),
                language.text("bench-discard-and-leave"),
            ];
            (language.text("bench-there-are-unsaved-changes").into(), options.map(Row::of).into())
        };
        match ui.pick(0, &list, &|_, _| files.clone()) {
            Ok(Some(1)) => self.save(ui),
            Ok(Some(2)) if !self.was_refused => Ok(true),
            Ok(Some(2)) => {
                self.leave_patch(ui);
                Ok(true)
            }
            Ok(_) => Ok(false),
            Err(_) => Err(Stop::Gone),
        }
    }

    /// So that changes which were never turned down are not lost.
    pub fn leave_patch(&self, ui: &mut Ui) {
        if self.is_changed() {
            let language = ui.language;
            let lead = language.text("bench-these-changes-are-not-saved");
            ui.farewell += &format!("{lead}\n{}", printable_lines(&self.changes().patch()));
        }
    }
}
