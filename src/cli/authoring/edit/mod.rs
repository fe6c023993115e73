//! `tiltyard edit`: one menu over the other commands. Nothing is written before it is saved.

mod form;
mod triggers;

use std::io::Write;

use tiltyard_author::templates::QUESTIONS;
use tiltyard_author::{Describer, Draft};
use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{block_of, rules};
use tiltyard_project::Error;
use tiltyard_project::authoring::ask::{self, Asker};
use tiltyard_project::authoring::{
    AuthoringError, Changes, Companions, NewEntry, SetRules, check_draft, remove_from, rename_in,
};
use tiltyard_project::setup::Snapshot;
use tiltyard_report::findings::write_full;
use tiltyard_report::play::write_description;
use tiltyard_report::printable_lines;

use super::questions::Answers;
use super::{Saving, SetupFolder};
use crate::cli::{Exit, Failure, Terminal, notice, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Let an answer replace a rule that was written by hand
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    answers: Answers,
}

pub fn run(arguments: Arguments, dialect: Option<Dialect>, out: &mut dyn Write) -> Result<Exit, Failure> {
    let Arguments { replace, setup, saving, answers: Answers(answers) } = arguments;
    let (setup, terminal) = (setup.read(dialect)?, Terminal::asking(false));
    let changes = if answers.is_empty() {
        let (asker, mut draft) = (Asker::new(&terminal), setup.draft().clone());
        draft.require_native()?;
        if replace {
            return Err(Error::from(AuthoringError::NothingToReplace).into());
        }
        asker.need("a terminal for its menus, or the answer to a question such as `--damage flat`")?;
        let mut companions = Companions::read(&setup)?;
        if !main_menu(asker, &setup, &mut draft, &mut companions)? {
            notice("nothing was written");
            return Ok(Exit::Done);
        }
        Changes::between(&setup, &draft).with(&companions)
    } else {
        tiltyard_project::run(&SetRules { setup: setup.into(), answers, replace }, &terminal)?
    };
    saving.finish(&changes, false, out).or_else(|failure| {
        notice("these changes are not saved; `git apply` or `patch -p1` takes them");
        streams::print_exactly(&streams::patch_to_print(&changes), out)?;
        Err(failure)
    })
}

/// Makes a change to a copy, and keeps it only if it is finished and brings no error.
fn attempt<T>(
    asker: Asker,
    draft: &mut Draft,
    change: impl FnOnce(&mut Draft) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let mut trial = draft.clone();
    let result = asker.recover(
        change(&mut trial).and_then(|value| check_draft(draft, &trial, asker.host).map(|()| value)),
    )?;
    if result.is_some() {
        *draft = trial;
    }
    Ok(result)
}

/// Whether to save.
fn main_menu(
    asker: Asker,
    before: &Snapshot,
    draft: &mut Draft,
    companions: &mut Companions,
) -> Result<bool, Error> {
    const OTHERS: [&str; 6] = [
        "Rules: the questions",
        "Rules: one value",
        "Checklist",
        "Changes so far",
        "Save and leave",
        "Discard and leave",
    ];
    loop {
        let (catalog, changes) = (draft.catalog(), Changes::between(before, draft).with(companions));
        let title = |kind: Kind| {
            format!(
                "{} ({})",
                if kind == Kind::Species { "monsters".into() } else { kind.plural() },
                catalog.all(kind).len()
            )
        };
        let picked = asker.recover(asker.select(
            "What next?",
            Kind::ENTRIES.map(title).into_iter().chain(OTHERS.map(String::from)),
            0,
        ))?;
        match picked.map(|at| Kind::ENTRIES.get(at).ok_or(at.wrapping_sub(Kind::ENTRIES.len()))) {
            Some(Ok(&kind)) => section(asker, draft, companions, kind)?,
            Some(Err(0)) => drop(attempt(asker, draft, |draft| questions(asker, draft))?),
            Some(Err(1)) => form::until_valid(
                asker,
                draft,
                None,
                &rules::BLOCK,
                catalog.rules.clone(),
                |draft, value| {
                    draft.change_object(DataFile::Rules, |file| {
                        *file = value;
                        Ok(())
                    })
                },
            )?,
            Some(Err(2)) => checklist(draft)?,
            Some(Err(3)) if changes.files.is_empty() => notice("nothing has changed"),
            Some(Err(3)) => streams::stderr().write_all(printable_lines(&changes.patch()).as_bytes())?,
            Some(Err(4)) => return Ok(true),
            _ if changes.files.is_empty()
                || asker.recover(asker.confirm("Discard your changes?", false))? == Some(true) =>
            {
                return Ok(false);
            }
            _ => {}
        }
    }
}

fn checklist(draft: &Draft) -> Result<(), Error> {
    let compiled = draft.compile();
    let findings = || compiled.diagnostics.iter().map(|finding| (finding, &compiled.sources));
    write_full(&mut streams::stderr(), findings(), findings().count())?;
    let is_ready =
        !findings().any(|(finding, _)| finding.is_error() && compiled.stops_game(finding.span.file));
    notice(if is_ready {
        "the game is ready to battle"
    } else {
        "the game cannot battle until those errors are mended"
    });
    Ok(())
}

fn questions(asker: Asker, draft: &mut Draft) -> Result<(), Error> {
    for question in QUESTIONS.iter() {
        let current = question.current(&draft.catalog());
        if let Some(answer) =
            ask::rule(asker, question, current.as_deref())?.filter(|answer| Some(answer) != current.as_ref())
        {
            draft.answer(question, &answer)?;
        }
    }
    Ok(())
}

fn section(asker: Asker, draft: &mut Draft, companions: &mut Companions, kind: Kind) -> Result<(), Error> {
    loop {
        let catalog = draft.catalog();
        let ids: Vec<_> = catalog.ids(kind).collect();
        let entries =
            ids.iter().map(|id| format!("{id}: {}", Describer(&catalog).describe(kind, id).lines[0]));
        let chosen = match asker.recover(asker.select(
            &format!("Which {}?", kind.name()),
            ["Back".into(), "Add".into()].into_iter().chain(entries),
            1,
        ))? {
            None | Some(0) => return Ok(()),
            Some(1) => attempt(asker, draft, |draft| NewEntry::default().add(asker, draft, kind))?,
            Some(at) => Some(ids[at - 2].into()),
        };
        chosen.map_or(Ok(()), |id| entry(asker, draft, companions, kind, id))?;
    }
}

fn entry(
    asker: Asker,
    draft: &mut Draft,
    companions: &mut Companions,
    kind: Kind,
    mut id: String,
) -> Result<(), Error> {
    loop {
        let catalog = draft.catalog();
        let Ok(written) = catalog.find(kind, &id) else { return Ok(()) };
        write_description(&mut streams::stderr(), &Describer(&catalog).describe(kind, &id))?;
        let options = ["Back", "Edit", "Copy", "Rename", "Remove"]
            .into_iter()
            .chain((kind == Kind::Type).then_some("Chart"));
        match (asker.recover(asker.select("What about it?", options, 0))?, block_of(kind)) {
            (Some(1), _) if kind == Kind::Team => drop(attempt(asker, draft, |draft| {
                let mut value = written.clone();
                ask::team(asker, &catalog, &mut value)?;
                Ok(draft.put(kind, &id, value)?)
            })?),
            (Some(1), Some(block)) => {
                form::until_valid(asker, draft, Some(kind), block, written.clone(), |draft, value| {
                    draft.put(kind, &id, value)
                })?
            }
            (Some(2), _) => {
                id = attempt(asker, draft, |draft| NewEntry::copy_of(&id).add(asker, draft, kind))?
                    .unwrap_or(id)
            }
            (Some(3), _) => {
                let renamed = asker.given(None, "", "Its new id:").and_then(|new| {
                    rename_in(asker, draft, companions, kind, [&id, &new], false).map(|()| new)
                });
                id = asker.recover(renamed)?.unwrap_or(id);
            }
            (Some(4), _) => drop(asker.recover(remove_from(asker, draft, companions, kind, &id, false))?),
            (Some(5), _) => drop(attempt(asker, draft, |draft| ask::chart(asker, draft, &id))?),
            _ => return Ok(()),
        }
    }
}
