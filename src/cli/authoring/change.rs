//! `tiltyard set`, `rename` and `remove`.

use std::io::Write;

use tiltyard_author::Draft;
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::edit::{Edit, locate};
use tiltyard_game::vocabulary::Kind;
use tiltyard_project::authoring::ask::Asker;
use tiltyard_project::{Error, authoring};

use super::{Saving, SetupFolder, kind_name, kind_of};
use crate::cli::{Exit, Failure, Terminal};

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
    /// Rename it even if that may change results; a golden whose battles change is then left to fail
    #[arg(long)]
    force: bool,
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

fn id_of(asker: Asker, draft: &Draft, kind: Kind, given: Option<String>) -> Result<String, Error> {
    let catalog = draft.catalog();
    let ids: Vec<_> = catalog.ids(kind).collect();
    let ask = || {
        asker.need("the entry's id").and_then(|()| asker.select(&format!("Which {}?", kind.name()), &ids, 0))
    };
    given.map_or_else(|| ask().map(|at| ids[at].into()), Ok)
}

pub fn set(
    Set { mut edits, setup, saving }: Set,
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (setup, terminal) = (setup.read(dialect)?, Terminal::asking(false));
    if edits.is_empty() {
        let (asker, Draft(input)) = (Asker::new(&terminal), setup.draft());
        asker.need("PATH=VALUE, such as `moves.snap.power=50`")?;
        let (path, found) = asker.text("Which value? A path, such as moves.snap.power:", "", |path| {
            Ok((path.to_string(), locate(input, path).map_err(|why| why.to_string())?))
        })?;
        edits.push(
            asker.text("Its new value:", &found.value.to_string(), |value| Ok(Edit::set(&path, value)))?,
        );
    }
    saving.run(&authoring::Set { setup: setup.into(), edits }, &terminal, out)
}

pub fn rename(
    Rename { kind, old, new, force, setup, saving }: Rename,
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (setup, terminal) = (setup.read(dialect)?, Terminal::asking(false));
    let (asker, draft) = (Asker::new(&terminal), setup.draft());
    let kind = kind_of(asker, draft, kind.as_deref())?;
    let (old, new) = (id_of(asker, draft, kind, old)?, asker.given(new, "the NEW id", "Its new id:")?);
    saving.run(&authoring::Rename { setup: setup.into(), kind, old, new, force }, &terminal, out)
}

pub fn remove(
    Remove { kind, id, uses, setup, saving }: Remove,
    dialect: Option<Dialect>,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let (setup, terminal) = (setup.read(dialect)?, Terminal::asking(false));
    let (asker, draft) = (Asker::new(&terminal), setup.draft());
    let kind = kind_of(asker, draft, kind.as_deref())?;
    let id = id_of(asker, draft, kind, id)?;
    saving.run(&authoring::Remove { setup: setup.into(), kind, id, uses }, &terminal, out)
}
