//! `tiltyard edit`: one menu over the other commands. Nothing is written before it is saved.

mod form;
pub mod team;
mod triggers;

use std::io::Write;
use std::path::Path;

use tiltyard_author::templates::QUESTIONS;
use tiltyard_author::{Describer, Draft};
use tiltyard_compile::parts::DataFile;
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::{block_of, rules};
use tiltyard_project::files::Finder;
use tiltyard_report::findings::{write_error, write_full};
use tiltyard_report::play::write_description;
use tiltyard_report::printable_lines;

use super::add::Order;
use super::ask::Asker;
use super::change::remove_from;
use super::questions::{Answers, ask};
use super::{Saving, SetupFolder, admit, patch_of};
use crate::cli::{Exit, Failure, notice};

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

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let ((folder, before), asker) = (it.setup.open_native()?, Asker::new(false));
    let mut draft = before.clone();
    if it.answers.0.is_empty() {
        asker.need("a terminal for its menus, or the answer to a question such as `--damage flat`")?;
        if !main_menu(asker, &folder, &before, &mut draft)? {
            notice("nothing was written");
            return Ok(Exit::Done);
        }
    }
    for (question, answer) in
        QUESTIONS.iter().filter_map(|question| Some((question, it.answers.0.get(&question.flag)?)))
    {
        let what = format!("the rule that `--{}` sets was written by hand", question.flag);
        if question.current(&before.catalog()).is_none()
            && !it.replace
            && !asker.confirm(&format!("{what}. Replace it?"), false)?
        {
            return Err(Failure::faults(|out| {
                write_error(out, &format!("{what}, so it stays"), Some("`--replace` replaces it"))
            }));
        }
        draft.answer(question, answer)?;
    }
    if !it.answers.0.is_empty() {
        admit(&before, &draft)?;
    }
    let changes = Finder::default().changes_between(&folder, &before.0, &draft.0);
    it.saving.finish(&changes, false, out).or_else(|failure| {
        notice("these changes are not saved; `git apply` or `patch -p1` takes them");
        out.write_all(printable_lines(&patch_of(&changes)).as_bytes())?;
        Err(failure)
    })
}

/// Esc goes back, and a refusal is shown; only a lost terminal or Ctrl-C ends the session.
fn survive<T>(result: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(fatal @ (Failure::Interrupted | Failure::Output(_))) => Err(fatal),
        Err(Failure::Cancelled) => Ok(None),
        Err(failure) => Ok(failure.write(&mut anstream::stderr()).map(|()| None)?),
    }
}

/// Makes a change to a copy, and keeps it only if it is finished and brings no error.
fn attempt<T>(
    draft: &mut Draft,
    change: impl FnOnce(&mut Draft) -> Result<T, Failure>,
) -> Result<Option<T>, Failure> {
    let mut trial = draft.clone();
    let result = survive(change(&mut trial).and_then(|value| admit(draft, &trial).map(|()| value)))?;
    if result.is_some() {
        *draft = trial;
    }
    Ok(result)
}

/// Whether to save.
fn main_menu(asker: Asker, folder: &Path, before: &Draft, draft: &mut Draft) -> Result<bool, Failure> {
    const OTHERS: [&str; 6] = [
        "Rules: the questions",
        "Rules: one value",
        "Checklist",
        "Changes so far",
        "Save and leave",
        "Discard and leave",
    ];
    loop {
        let (catalog, changes) =
            (draft.catalog(), Finder::default().changes_between(folder, &before.0, &draft.0));
        let title = |kind: Kind| {
            format!(
                "{} ({})",
                if kind == Kind::Species { "monsters".into() } else { kind.plural() },
                catalog.all(kind).len()
            )
        };
        let picked = survive(asker.select(
            "What next?",
            Kind::ENTRIES.map(title).into_iter().chain(OTHERS.map(String::from)),
            0,
        ))?;
        match picked.map(|at| Kind::ENTRIES.get(at).ok_or(at.wrapping_sub(Kind::ENTRIES.len()))) {
            Some(Ok(&kind)) => section(asker, draft, kind)?,
            Some(Err(0)) => drop(attempt(draft, |draft| questions(asker, draft))?),
            Some(Err(1)) => form::until_sound(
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
            Some(Err(3)) if changes.is_empty() => notice("nothing has changed"),
            Some(Err(3)) => anstream::stderr().write_all(printable_lines(&patch_of(&changes)).as_bytes())?,
            Some(Err(4)) => return Ok(true),
            _ if changes.is_empty()
                || survive(asker.confirm("Discard your changes?", false))? == Some(true) =>
            {
                return Ok(false);
            }
            _ => {}
        }
    }
}

fn checklist(draft: &Draft) -> Result<(), Failure> {
    let compiled = draft.compile();
    let findings = || compiled.diagnostics.iter().map(|it| (it, &compiled.sources));
    write_full(&mut anstream::stderr(), findings(), findings().count())?;
    let is_ready = !findings().any(|(it, _)| it.is_error() && compiled.stops_game(it.span.file));
    notice(if is_ready {
        "the game is ready to battle"
    } else {
        "the game cannot battle until those errors are mended"
    });
    Ok(())
}

fn questions(asker: Asker, draft: &mut Draft) -> Result<(), Failure> {
    for question in QUESTIONS.iter() {
        let current = question.current(&draft.catalog());
        if let Some(answer) =
            ask(asker, question, current.as_deref())?.filter(|answer| Some(answer) != current.as_ref())
        {
            draft.answer(question, &answer)?;
        }
    }
    Ok(())
}

fn section(asker: Asker, draft: &mut Draft, kind: Kind) -> Result<(), Failure> {
    loop {
        let catalog = draft.catalog();
        let ids: Vec<_> = catalog.ids(kind).collect();
        let entries =
            ids.iter().map(|id| format!("{id}: {}", Describer(&catalog).describe(kind, id).lines[0]));
        let chosen = match survive(asker.select(
            &format!("Which {}?", kind.name()),
            ["Back".into(), "Add".into()].into_iter().chain(entries),
            1,
        ))? {
            None | Some(0) => return Ok(()),
            Some(1) => attempt(draft, |draft| Order::default().add(asker, draft, kind))?,
            Some(at) => Some(ids[at - 2].into()),
        };
        chosen.map_or(Ok(()), |id| entry(asker, draft, kind, id))?;
    }
}

fn entry(asker: Asker, draft: &mut Draft, kind: Kind, mut id: String) -> Result<(), Failure> {
    loop {
        let catalog = draft.catalog();
        let Ok(written) = catalog.find(kind, &id) else { return Ok(()) };
        write_description(&mut anstream::stderr(), &Describer(&catalog).describe(kind, &id))?;
        let options = ["Back", "Edit", "Copy", "Rename", "Remove"]
            .into_iter()
            .chain((kind == Kind::Type).then_some("Chart"));
        match (survive(asker.select("What about it?", options, 0))?, block_of(kind)) {
            (Some(1), _) if kind == Kind::Team => drop(attempt(draft, |draft| {
                let mut value = written.clone();
                team::build(asker, &catalog, &mut value)?;
                Ok(draft.put(kind, &id, value)?)
            })?),
            (Some(1), Some(block)) => {
                form::until_sound(asker, draft, Some(kind), block, written.clone(), |draft, value| {
                    draft.put(kind, &id, value)
                })?
            }
            (Some(2), _) => {
                id = attempt(draft, |draft| Order::copy_of(&id).add(asker, draft, kind))?.unwrap_or(id)
            }
            (Some(3), _) => {
                let rename = |draft: &mut Draft| {
                    asker
                        .given(None, "", "Its new id:")
                        .and_then(|new| Ok(draft.rename(kind, &id, &new).map(|_| new)?))
                };
                id = attempt(draft, rename)?.unwrap_or(id);
            }
            (Some(4), _) => drop(attempt(draft, |draft| remove_from(asker, draft, kind, &id, false))?),
            (Some(5), _) => drop(attempt(draft, |draft| chart(asker, draft, &id))?),
            _ => return Ok(()),
        }
    }
}

/// Sets a type's row and column of the chart, a cell at a time.
pub fn chart(asker: Asker, draft: &mut Draft, id: &str) -> Result<(), Failure> {
    loop {
        let catalog = draft.catalog();
        let others = || catalog.ids(Kind::Type);
        let cells: Vec<_> = others()
            .map(|other| (id, other))
            .chain(others().filter(|&other| other != id).map(|other| (other, id)))
            .collect();
        let rows = cells.iter().map(|&(attacker, defender)| {
            format!("{attacker} against {defender}: ×{}", catalog.multiplier(attacker, defender))
        });
        let Some(at) =
            asker.select("Which match-up?", ["Done".into()].into_iter().chain(rows), 0)?.checked_sub(1)
        else {
            return Ok(());
        };
        let read = |text: &str| {
            text.parse()
                .ok()
                .filter(|it: &f64| it.is_finite() && *it >= 0.0)
                .ok_or_else(|| "give a number from 0".into())
        };
        let times = asker.text(
            "Its multiplier; 2 is strong, 0.5 weak and 0 immune:",
            &catalog.multiplier(cells[at].0, cells[at].1).to_string(),
            read,
        )?;
        draft.chart(&[(cells[at].0, cells[at].1, times)])?;
    }
}
