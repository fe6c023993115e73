//! `tiltyard set`, `rename` and `remove`.

use std::io::Write;

use tiltyard_author::Draft;
use tiltyard_author::index::Mention;
use tiltyard_compile::edit::Edit;
use tiltyard_game::vocabulary::Kind;
use tiltyard_project::config::renamed_goldens;
use tiltyard_project::files::Finder;
use tiltyard_report::findings::write_error;
use tiltyard_report::{printable, short};
use tiltyard_study::Fault;
use tiltyard_syntax::diagnostic::{counted, quoted};
use tiltyard_syntax::source::Sources;

use super::ask::Asker;
use super::{Saving, SetupFolder, admit, kind_name};
use crate::cli::{Exit, Failure, notice};

/// The most uses that are listed.
const USES_SHOWN: usize = 50;

#[derive(clap::Args)]
pub struct Set {
    /// As in `moves.snap.power=50`; += and -= add to and drop from a list or a number
    #[arg(value_name = "PATH=VALUE")]
    edits: Vec<Edit>,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

#[derive(clap::Args)]
pub struct Rename {
    /// monster, move, status, ability, item, field, type, stat, category, hit-type, team, flag or group
    #[arg(value_parser = kind_name)]
    kind: Option<String>,
    /// Its id now
    old: Option<String>,
    /// The id that it is to have
    new: Option<String>,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

#[derive(clap::Args)]
pub struct Remove {
    /// As for `rename`
    #[arg(value_parser = kind_name)]
    kind: Option<String>,
    /// Its id
    id: Option<String>,
    /// Remove its uses too: from lists, with the effects and team members that need it, and the tests that name it
    #[arg(long, visible_alias = "cascade")]
    uses: bool,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

pub fn kind_of(asker: Asker, draft: &Draft, given: Option<&str>) -> Result<Kind, Failure> {
    if let Some(kind) = given.and_then(|text| draft.kind_named(text)) {
        return Ok(kind);
    }
    asker.need("a KIND, such as `move`")?;
    let catalog = draft.catalog();
    Ok(catalog.kinds()[asker.select(
        "Which kind of entry?",
        catalog.kinds().into_iter().map(|kind| catalog.noun(kind)),
        0,
    )?])
}

fn id_of(asker: Asker, draft: &Draft, kind: Kind, given: Option<&String>) -> Result<String, Failure> {
    let catalog = draft.catalog();
    let ids: Vec<_> = catalog.ids(kind).collect();
    let ask = || {
        asker.need("the entry's id").and_then(|()| asker.select(&format!("Which {}?", kind.name()), &ids, 0))
    };
    given.cloned().map_or_else(|| ask().map(|at| ids[at].into()), Ok)
}

pub fn set(it: &Set, out: &mut dyn Write) -> Result<Exit, Failure> {
    let ((folder, before), asker, mut edits) = (it.setup.open()?, Asker::new(false), it.edits.clone());
    if edits.is_empty() {
        asker.need("PATH=VALUE, such as `moves.snap.power=50`")?;
        let (path, found) = asker.text("Which value? A path, such as moves.snap.power:", "", |path| {
            Ok((
                path.to_string(),
                tiltyard_compile::edit::locate(&before.0, path).map_err(|why| why.to_string())?,
            ))
        })?;
        edits.push(
            asker.text("Its new value:", &found.value.to_string(), |value| Ok(Edit::set(&path, value)))?,
        );
    }
    let mut draft = before.clone();
    edits
        .iter()
        .try_for_each(|edit| tiltyard_compile::edit::apply(&mut draft.0, edit))
        .map_err(Fault::from)?;
    admit(&before, &draft)?;
    draft.describe_edit(&before).iter().for_each(|line| notice(line));
    it.saving.finish(&Finder::default().changes_between(&folder, &before.0, &draft.0), false, out)
}

pub fn rename(it: &Rename, out: &mut dyn Write) -> Result<Exit, Failure> {
    let ((folder, before), asker) = (it.setup.open_with_ids()?, Asker::new(false));
    let kind = kind_of(asker, &before, it.kind.as_deref())?;
    let (old, mut draft) = (id_of(asker, &before, kind, it.old.as_ref())?, before.clone());
    let places = draft.rename(kind, &old, &asker.given(it.new.as_ref(), "the NEW id", "Its new id:")?)?;
    admit(&before, &draft)?;
    notice(&format!("{} stands in {}", quoted(&old), counted(places, "place")));
    it.saving.finish(
        &[
            Finder::default().changes_between(&folder, &before.0, &draft.0),
            renamed_goldens(&folder, &before.0, &draft.0)?,
        ]
        .concat(),
        false,
        out,
    )
}

pub fn remove(it: &Remove, out: &mut dyn Write) -> Result<Exit, Failure> {
    let ((folder, before), asker) = (it.setup.open_with_ids()?, Asker::new(false));
    let kind = kind_of(asker, &before, it.kind.as_deref())?;
    let (id, mut draft) = (id_of(asker, &before, kind, it.id.as_ref())?, before.clone());
    remove_from(asker, &mut draft, kind, &id, it.uses)?;
    admit(&before, &draft)?;
    it.saving.finish(&Finder::default().changes_between(&folder, &before.0, &draft.0), false, out)
}

/// Lists its uses, and removes it if it has none or they may go too.
pub fn remove_from(
    asker: Asker,
    draft: &mut Draft,
    kind: Kind,
    id: &str,
    with_uses: bool,
) -> Result<(), Failure> {
    let uses = draft.uses(kind, id)?;
    list(&mut anstream::stderr(), draft, &uses)?;
    let refuse = |why: &str, help| Failure::faults(|out| write_error(out, why, help));
    if !(uses.is_empty() || with_uses || asker.confirm("Remove these uses too?", false)?) {
        return Err(refuse(
            &format!("{} has {}, so it stays", quoted(id), counted(uses.len(), "use")),
            Some("`--uses` removes them too"),
        ));
    }
    draft.remove(kind, id).map_err(|why| refuse(&why.to_string(), None))
}

fn list(out: &mut dyn Write, draft: &Draft, uses: &[Mention]) -> std::io::Result<()> {
    let mut sources = Sources::default();
    let files: Vec<_> = draft
        .0
        .files
        .iter()
        .map(|(path, content)| sources.add(format!("{}{path}", draft.0.prefix), content.clone()))
        .collect();
    for it in uses.iter().take(USES_SHOWN) {
        let (file, start) = (&sources[files[it.file]], it.range.start as u32);
        let (place, mark) =
            (file.position(start), if it.whole.is_none() { "  (cannot simply be dropped)" } else { "" });
        writeln!(
            out,
            "{}:{}:{}: {}{mark}",
            printable(&file.name),
            place.line,
            place.column,
            short(file.text()[file.line_around(start)].trim())
        )?;
    }
    if uses.len() > USES_SHOWN { writeln!(out, "… and {} more", uses.len() - USES_SHOWN) } else { Ok(()) }
}
