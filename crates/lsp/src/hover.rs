//! Hover, and signature help.

use std::ops::Range;

use lsp_types::{
    Hover, HoverContents, MarkupContent, MarkupKind, ParameterInformation, ParameterLabel, SignatureHelp,
    SignatureInformation, TextDocumentPositionParams,
};
use tiltyard_author::Describer;
use tiltyard_compile::check::Interval;
use tiltyard_compile::inspect;
use tiltyard_game::vocabulary::{Event, Shape, Type, Word};
use tiltyard_report::document::escaped;
use tiltyard_report::manual::{of_event, of_key};
use tiltyard_syntax::json;
use tiltyard_syntax::json::ValueType;

use crate::cursor::{Cursor, Quotes};
use crate::formula::{pieces, typing};
use crate::server::Client;
use crate::setups::{Document, Setups};

pub fn hover(setups: &Setups, client: Client, at: &TextDocumentPositionParams) -> Option<Hover> {
    let (document, offset) = setups.at(&at.text_document.uri, at.position)?;
    let (range, paragraphs) = of_id(&document, client, offset)
        .or_else(|| of_formula(&document, offset))
        .or_else(|| of_word(&document, offset))?;
    let kind = if client.has_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let value =
        paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n");
    (!value.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(document.lines.range(range)),
    })
}

type HoverText = Option<(Range<usize>, Vec<String>)>;

fn of_id(document: &Document, client: Client, offset: usize) -> HoverText {
    let (index, catalog) = (document.setup.index(), document.setup.catalog());
    let mention = index.at(document.file, offset).filter(|mention| mention.kind.is_described())?;
    let description = Describer::new(catalog).describe(mention.kind, index.resolve(mention));
    catalog.find(mention.kind, &description.id).ok()?;
    let words = [format!("{} ({})", description.name, description.kind)]
        .into_iter()
        .chain(description.flavour)
        .chain(description.lines);
    Some((
        mention.range.clone(),
        words.map(|text| if client.has_markdown { escaped(&text) } else { text }).collect(),
    ))
}

fn of_formula(document: &Document, offset: usize) -> HoverText {
    let (_, string) = document
        .setup
        .index()
        .formulas
        .iter()
        .find(|(file, range)| *file == document.file && range.contains(&offset))?;
    let piece = pieces(document.text, string.clone())
        .into_iter()
        .find(|piece| piece.range.contains(&offset) && !piece.help.is_empty())?;
    let is_whole = !document.text[piece.range.end..].starts_with('.');
    let value = inspect(document.setup.snapshot.input().clone(), document.name, piece.range.clone())
        .filter(|_| is_whole)
        .and_then(|(ty, range)| match ty {
            Type::Unknown | Type::Mixed => None,
            Type::Number if range != Interval::ANY => Some(format!("Here it is a number: {range}.")),
            _ => Some(format!("It is {}.", ty.describe())),
        });
    Some((piece.range, [piece.help].into_iter().chain(value).collect()))
}

fn of_word(document: &Document, offset: usize) -> HoverText {
    let cursor = Cursor::at(document, offset).filter(|cursor| cursor.quotes == Quotes::Closed)?;
    let word = &document.text[cursor.word.clone()];
    let help = match cursor.expected.fitted((!cursor.is_key).then_some(ValueType::Text)).shape {
        _ if cursor.is_key => of_key(
            cursor.expected.keys(&|name| cursor.sibling(name)).into_iter().find(|key| key.name == word)?,
        ),
        Shape::Word(words) if words.name == Event::LIST.name => of_event(Event::find(word)?),
        Shape::Word(words) | Shape::WordOrReference(words, _) => words.helps[words.position(word)?].into(),
        Shape::Open(words) => words.helps[words.position(word.split_inclusive(':').next()?)?].into(),
        _ => return None,
    };
    Some((cursor.word, vec![help]))
}

pub fn signature(setups: &Setups, at: &TextDocumentPositionParams) -> Option<SignatureHelp> {
    let (document, offset) = setups.at(&at.text_document.uri, at.position)?;
    let cursor =
        Cursor::at(&document, offset).filter(|cursor| !cursor.is_key && cursor.quotes != Quotes::None)?;
    cursor.expected.fitted(Some(ValueType::Text)).place()?;
    let (function, argument) = typing(&json::decode(&document.text[cursor.word.start..offset]).ok()?).call?;
    let signatures = function.signature().usage.split(" or ").map(|usage| {
        let mut start = function.text().len() + 1;
        let parameters =
            usage[start..usage.len() - 1].split(", ").filter(|name| !name.is_empty()).map(|name| {
                // Only a last `…` is not ASCII, so bytes and UTF-16 units agree until then.
                let offsets = [start, start + name.chars().count()].map(|at| at as u32);
                start += name.len() + 2;
                ParameterInformation { label: ParameterLabel::LabelOffsets(offsets), documentation: None }
            });
        let documentation = Some(lsp_types::Documentation::String(function.help().into()));
        SignatureInformation {
            label: usage.into(),
            parameters: Some(parameters.collect()),
            documentation,
            active_parameter: None,
        }
    });
    let signatures: Vec<_> = signatures.collect();
    let count = |signature: &SignatureInformation| signature.parameters.as_ref().map_or(0, Vec::len);
    let active =
        signatures.iter().position(|signature| count(signature) > argument).unwrap_or(signatures.len() - 1);
    let parameter = argument.min(count(&signatures[active]).saturating_sub(1));
    Some(SignatureHelp {
        signatures,
        active_signature: Some(active as u32),
        active_parameter: Some(parameter as u32),
    })
}
