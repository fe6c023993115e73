//! The entries of a file, or of every setup.

use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, Location, SymbolInformation, SymbolKind, Uri,
    WorkspaceSymbolResponse,
};
use tiltyard_author::expected::Usage;
use tiltyard_author::index::Mention;
use tiltyard_game::vocabulary::Kind;

use crate::server::Client;
use crate::setups::{Setup, Setups};

fn entries(setup: &Setup) -> impl Iterator<Item = &Mention> {
    setup
        .index()
        .mentions
        .iter()
        .filter(|mention| mention.usage == Usage::Declares && mention.kind.is_described())
}

fn symbol_kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Species => SymbolKind::CLASS,
        Kind::Move | Kind::Formula => SymbolKind::FUNCTION,
        Kind::Team | Kind::List | Kind::Campaign => SymbolKind::FILE,
        Kind::Stat | Kind::Resource | Kind::Term => SymbolKind::FIELD,
        Kind::Type | Kind::Category | Kind::HitType => SymbolKind::ENUM_MEMBER,
        _ => SymbolKind::OBJECT,
    }
}

#[expect(deprecated, reason = "the protocol's structs have a field that is no longer used")]
fn information(mention: &Mention, location: Location) -> SymbolInformation {
    let container_name = Some(mention.kind.plural());
    SymbolInformation {
        name: mention.id.clone(),
        kind: symbol_kind(mention.kind),
        location,
        container_name,
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the protocol's structs have a field that is no longer used")]
pub fn of_document(setups: &Setups, client: Client, uri: &Uri) -> Option<DocumentSymbolResponse> {
    let document = setups.document(uri)?;
    let own = entries(document.setup).filter(|mention| mention.file == document.file);
    let whole =
        |mention: &Mention| document.lines.range(mention.whole.clone().unwrap_or(0..document.text.len()));
    let outlined = |mention: &Mention| DocumentSymbol {
        name: mention.id.clone(),
        detail: Some(format!(
            "{} {}",
            mention.kind.name(),
            document.setup.catalog().name(mention.kind, &mention.id)
        )),
        kind: symbol_kind(mention.kind),
        range: whole(mention),
        selection_range: document.lines.range(mention.range.clone()),
        children: None,
        tags: None,
        deprecated: None,
    };
    Some(match client.has_outline {
        true => DocumentSymbolResponse::Nested(own.map(outlined).collect()),
        false => DocumentSymbolResponse::Flat(
            own.map(|mention| information(mention, Location::new(uri.clone(), whole(mention)))).collect(),
        ),
    })
}

/// The query's letters must come in order, in the id or the name.
pub fn of_workspace(setups: &Setups, query: &str) -> WorkspaceSymbolResponse {
    let fits = |text: &str| {
        let mut letters = text.chars().flat_map(char::to_lowercase);
        query.chars().flat_map(char::to_lowercase).all(|wanted| letters.any(|letter| letter == wanted))
    };
    let symbols = setups.all().flat_map(|setup| {
        let found: Vec<_> = entries(setup)
            .filter(|mention| fits(&mention.id) || fits(setup.catalog().name(mention.kind, &mention.id)))
            .collect();
        let locations = setups.locations(setup, &found);
        found.into_iter().zip(locations).map(|(mention, location)| information(mention, location))
    });
    WorkspaceSymbolResponse::Flat(symbols.collect())
}
