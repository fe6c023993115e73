//! Definitions, references and renaming.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, ShowMessage};
use lsp_types::{
    DocumentChangeOperation, DocumentChanges, GotoDefinitionResponse, Location, MessageType, OneOf,
    OptionalVersionedTextDocumentIdentifier, PrepareRenameResponse, RenameFile, ResourceOp,
    ShowMessageParams, TextDocumentEdit, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use similar::{DiffTag, TextDiff};
use tiltyard_author::expected::Usage;
use tiltyard_author::index::Mention;
use tiltyard_project::authoring::Rename;
use tiltyard_project::{Host, Progress};
use tiltyard_syntax::diagnostic::Quoting;

use crate::positions::Lines;
use crate::server::Client;
use crate::setups::{Document, Setups};

fn mention_at<'s>(
    setups: &'s Setups,
    at: &TextDocumentPositionParams,
) -> Option<(Document<'s>, &'s Mention)> {
    let (document, offset) = setups.at(&at.text_document.uri, at.position)?;
    let mention = document.setup.index().at(document.file, offset)?;
    Some((document, mention))
}

fn places(
    setups: &Setups,
    at: &TextDocumentPositionParams,
    wanted: impl Fn(Usage) -> bool,
) -> Option<Vec<Location>> {
    let (Document { setup, .. }, mention) = mention_at(setups, at)?;
    let found: Vec<_> = setup
        .index()
        .of(mention.kind, setup.index().resolve(mention))
        .filter(|mention| wanted(mention.usage))
        .collect();
    Some(setups.locations(setup, &found))
}

pub fn definition(setups: &Setups, at: &TextDocumentPositionParams) -> Option<GotoDefinitionResponse> {
    places(setups, at, |usage| usage == Usage::Declares).map(GotoDefinitionResponse::Array)
}

pub fn references(
    setups: &Setups,
    at: &TextDocumentPositionParams,
    with_declaration: bool,
) -> Option<Vec<Location>> {
    places(setups, at, |usage| with_declaration || usage == Usage::Refers)
}

/// Without its quotes.
fn name_range(text: &str, mention: &Mention) -> Range<usize> {
    let quote = if mention.quoting == Quoting::Bare {
        0
    } else {
        1 + usize::from(text[mention.range.clone()].starts_with('\\'))
    };
    text.ceil_char_boundary(mention.range.start + quote)..text.floor_char_boundary(mention.range.end - quote)
}

pub fn prepare_rename(setups: &Setups, at: &TextDocumentPositionParams) -> Option<PrepareRenameResponse> {
    let (document, mention) = mention_at(setups, at)?;
    let placeholder = document.setup.index().resolve(mention).into();
    Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: document.lines.range(name_range(document.text, mention)),
        placeholder,
    })
}

#[derive(Debug, thiserror::Error)]
pub enum RenameError {
    #[error("this editor cannot rename a file; use `tiltyard rename`")]
    EditorCannotRenameFiles,
    #[error(transparent)]
    Refused(#[from] tiltyard_project::Error),
}

/// What a rename has to say.
#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Progress for Notes {}

impl Host for Notes {
    fn note(&self, message: &str) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(message.into());
    }
}

impl Notes {
    /// The first only counts the places, which the editor shows itself.
    fn show(self) {
        for message in self.0.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().skip(1) {
            let params = ShowMessageParams { typ: MessageType::WARNING, message };
            crate::send(Notification::new(ShowMessage::METHOD.into(), params));
        }
    }
}

/// The same change as `tiltyard rename` makes.
pub fn rename(
    setups: &Setups,
    client: Client,
    at: &TextDocumentPositionParams,
    new: &str,
) -> Result<Option<WorkspaceEdit>, RenameError> {
    let Some((Document { setup, .. }, mention)) = mention_at(setups, at) else { return Ok(None) };
    let old = setup.index().resolve(mention);
    if old == new {
        return Ok(Some(WorkspaceEdit::default()));
    }
    let request = Rename {
        setup: setup.snapshot.clone().into(),
        kind: mention.kind,
        old: old.into(),
        new: new.into(),
        force: false,
    };
    let notes = Notes::default();
    let changes = tiltyard_project::run(&request, &notes)?.files;
    // An id that is the name of a file moves that file.
    let moved = [
        changes.iter().find(|change| change.after.is_none()),
        changes.iter().find(|change| change.before.is_none()),
    ];
    if moved[0].is_some() && !client.renames_files {
        return Err(RenameError::EditorCannotRenameFiles);
    }
    notes.show();
    let files = changes.iter().filter_map(|change| {
        Some((
            &change.path,
            setups.uri(&change.path)?,
            edits(setups, change.before.as_ref()?, change.after.as_ref()?),
        ))
    });
    let [Some(old_uri), Some(new_uri)] = moved.map(|change| setups.uri(&change?.path)) else {
        return Ok(Some(WorkspaceEdit::new(
            files.map(|(_, uri, edits)| (uri, edits)).collect::<HashMap<_, _>>(),
        )));
    };
    let operations = files.map(|(path, uri, edits)| {
        let text_document = OptionalVersionedTextDocumentIdentifier {
            uri,
            version: setups.buffers.get(path).map(|buffer| buffer.version),
        };
        DocumentChangeOperation::Edit(TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(OneOf::Left).collect(),
        })
    });
    let rename = DocumentChangeOperation::Op(ResourceOp::Rename(RenameFile {
        old_uri,
        new_uri,
        options: None,
        annotation_id: None,
    }));
    Ok(Some(WorkspaceEdit {
        document_changes: Some(DocumentChanges::Operations(operations.chain([rename]).collect())),
        ..WorkspaceEdit::default()
    }))
}

/// Small edits, so that the editor's marks and folds stay where they are.
fn edits(setups: &Setups, before: &str, after: &str) -> Vec<TextEdit> {
    let lines = Lines::new(before, setups.encoding);
    let [old, new] = [before, after].map(words);
    let mut config = TextDiff::configure();
    let diff = config.timeout(DIFF_TIME).diff_slices(&old, &new);
    let offsets: Vec<_> = old
        .iter()
        .scan(0, |end, word| Some(std::mem::replace(end, *end + word.len())))
        .chain([before.len()])
        .collect();
    let changed = diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal);
    changed
        .map(|op| {
            TextEdit::new(
                lines.range(offsets[op.old_range().start]..offsets[op.old_range().end]),
                new[op.new_range()].concat(),
            )
        })
        .collect()
}

/// After this long, the diff settles for larger edits.
const DIFF_TIME: std::time::Duration = std::time::Duration::from_secs(1);

/// Runs of letters and digits, runs of blank space, and each other character.
fn words(text: &str) -> Vec<&str> {
    let class = |letter: char| {
        if letter.is_alphanumeric() || letter == '_' { 1 } else { 2 * u8::from(letter.is_whitespace()) }
    };
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|letter| class(letter) != class(first)).unwrap_or(rest.len());
        let word;
        (word, rest) = rest.split_at(if class(first) == 0 { first.len_utf8() } else { run });
        words.push(word);
    }
    words
}
