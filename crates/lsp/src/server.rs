//! The server's start and shutdown, and which request goes where.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{InitializeParams, ResourceOperationKind};
use serde_json::{Value, json};
use tiltyard_project::files::Finder;

use crate::diagnostics::Publisher;
use crate::positions::Encoding;
use crate::setups::Setups;
use crate::spellings::Spellings;
use crate::{Event, actions, completion, hover, navigation, send, send_parse_error, symbols, tokens, uri};

type Failed = (ErrorCode, String);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Serving,
    ShutDown,
}

/// What the client said that it can do.
#[derive(Clone, Copy, Default)]
pub struct Client {
    pub has_markdown: bool,
    pub has_outline: bool,
    pub renames_files: bool,
    watches_files: bool,
}

pub struct Server {
    stage: Stage,
    client: Client,
    setups: Setups,
    publisher: Publisher,
    spellings: Spellings,
}

impl Server {
    pub fn new(events: Sender<Event>, finder: Finder) -> Self {
        Self {
            stage: Stage::Waiting,
            client: Client::default(),
            setups: Setups::new(events, finder),
            publisher: Publisher::default(),
            spellings: Spellings::default(),
        }
    }

    /// On leaving, gives whether it had been shut down.
    pub fn take(&mut self, batch: Vec<Event>) -> Option<bool> {
        let cancelled = batch.iter().filter_map(|event| match event {
            Event::Message(Message::Notification(notification))
                if notification.method == note::Cancel::METHOD =>
            {
                serde_json::from_value(notification.params["id"].clone()).ok()
            }
            _ => None,
        });
        let cancelled: HashSet<RequestId> = cancelled.collect();
        for event in batch {
            match event {
                Event::Message(Message::Request(Request { id, method, params })) => {
                    let result = match cancelled.contains(&id) && self.stage == Stage::Serving {
                        true => Err((ErrorCode::RequestCanceled, "cancelled".into())),
                        false => self.catching_panics(|server| server.answer(&method, params)).unwrap_or(
                            Err((ErrorCode::InternalError, "tiltyard failed on this request".into())),
                        ),
                    };
                    send(match result {
                        Ok(value) => Response::new_ok(id, self.spellings.outgoing(value)),
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    });
                }
                Event::Message(Message::Notification(notification))
                    if notification.method == note::Exit::METHOD =>
                {
                    return Some(self.stage == Stage::ShutDown);
                }
                Event::Closed => return Some(self.stage == Stage::ShutDown),
                Event::Unreadable => send_parse_error(),
                _ if self.stage != Stage::Serving => {}
                Event::Message(Message::Notification(notification)) => {
                    drop(self.catching_panics(|server| server.notified(notification)))
                }
                Event::Message(Message::Response(_)) => {}
                Event::Disk(paths) => paths.iter().for_each(|path| self.setups.disk_changed(path)),
            }
        }
        if self.stage == Stage::Serving {
            self.catching_panics(Self::refresh);
        }
        None
    }

    /// A fault in one request must not take the editor's server down.
    fn catching_panics<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn refresh(&mut self) {
        let checked = self.setups.refresh();
        self.publisher.publish(&self.setups, &self.spellings, &checked);
    }

    fn answer(&mut self, method: &str, mut params: Value) -> Result<Value, Failed> {
        self.spellings.incoming(&mut params);
        match (self.stage, method) {
            (Stage::Waiting, ask::Initialize::METHOD) => return self.initialize(params),
            (Stage::Waiting, _) => {
                return Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".into()));
            }
            (Stage::ShutDown, _) => {
                return Err((ErrorCode::InvalidRequest, "the server has been shut down".into()));
            }
            (_, ask::Initialize::METHOD) => {
                return Err((ErrorCode::InvalidRequest, "`initialize` may come only once".into()));
            }
            (_, ask::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                return Ok(Value::Null);
            }
            _ => self.refresh(),
        }
        let (setups, client) = (&self.setups, self.client);
        macro_rules! routes {
            ($($request:ident => $handler:expr,)*) => {
                match method {
                    $(ask::$request::METHOD => route::<ask::$request>(params, $handler),)*
                    _ => Err((ErrorCode::MethodNotFound, format!("there is no method {method}"))),
                }
            };
        }
        routes! {
            Completion => |params| Ok(completion::complete(setups, &params.text_document_position)),
            HoverRequest => |params| Ok(hover::hover(setups, client, &params.text_document_position_params)),
            SignatureHelpRequest => |params| Ok(hover::signature(setups, &params.text_document_position_params)),
            GotoDefinition => |params| Ok(navigation::definition(setups, &params.text_document_position_params)),
            References => |params| Ok(navigation::references(setups, &params.text_document_position, params.context.include_declaration)),
            PrepareRenameRequest => |params| Ok(navigation::prepare_rename(setups, &params)),
            Rename => |params| navigation::rename(setups, client, &params.text_document_position, &params.new_name),
            DocumentSymbolRequest => |params| Ok(symbols::of_document(setups, client, &params.text_document.uri)),
            WorkspaceSymbolRequest => |params| Ok(Some(symbols::of_workspace(setups, &params.query))),
            CodeActionRequest => |params| Ok(actions::actions(setups, &params)),
            SemanticTokensFullRequest => |params| Ok(tokens::tokens(setups, &params.text_document.uri)),
        }
    }

    fn initialize(&mut self, params: Value) -> Result<Value, Failed> {
        let legacy_root = serde_json::from_value(params["rootUri"].clone()).ok();
        let InitializeParams { capabilities, workspace_folders, .. } = parse(params)?;
        let (encoding, kind) = Encoding::agreed(
            &capabilities.general.and_then(|general| general.position_encodings).unwrap_or_default(),
        );
        let (document, workspace) =
            (capabilities.text_document.unwrap_or_default(), capabilities.workspace.unwrap_or_default());
        let (edits, formats) = (
            workspace.workspace_edit.unwrap_or_default(),
            document.hover.and_then(|hover| hover.content_format).unwrap_or_default(),
        );
        self.client = Client {
            has_markdown: formats.contains(&lsp_types::MarkupKind::Markdown),
            has_outline: document
                .document_symbol
                .and_then(|symbols| symbols.hierarchical_document_symbol_support)
                == Some(true),
            renames_files: edits
                .resource_operations
                .is_some_and(|operations| operations.contains(&ResourceOperationKind::Rename)),
            watches_files: workspace
                .did_change_watched_files
                .and_then(|watching| watching.dynamic_registration)
                == Some(true),
        };
        (self.stage, self.setups.encoding) = (Stage::Serving, encoding);
        let roots = workspace_folders.map_or_else(
            || Vec::from_iter(legacy_root),
            |folders| folders.into_iter().map(|folder| folder.uri).collect(),
        );
        roots.iter().filter_map(uri::to_path).for_each(|root| self.setups.discover(&root));
        Ok(json!({
            "serverInfo": { "name": "tiltyard", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": kind,
                "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL, "save": true },
                "completionProvider": { "triggerCharacters": ["\"", "'", ".", "{"] },
                "hoverProvider": true,
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix"] },
                "semanticTokensProvider": { "full": true, "legend": { "tokenTypes": tokens::LEGEND, "tokenModifiers": [] } },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            },
        }))
    }

    /// A notification that cannot be read is dropped, as it has no response to put an error in.
    fn notified(&mut self, Notification { method, mut params }: Notification) -> Result<(), Failed> {
        self.spellings.incoming(&mut params);
        let setups = &mut self.setups;
        match &*method {
            note::Initialized::METHOD if self.client.watches_files => {
                let watchers = json!({ "watchers": [{ "globPattern": "**/*.json" }, { "globPattern": "**/tiltyard.toml" }, { "globPattern": "**/[Tt]eams/*.txt" }] });
                let registration = json!({ "id": "files", "method": note::DidChangeWatchedFiles::METHOD, "registerOptions": watchers });
                send(Request::new(
                    0.into(),
                    ask::RegisterCapability::METHOD.into(),
                    json!({ "registrations": [registration] }),
                ));
            }
            note::DidOpenTextDocument::METHOD => {
                let opened = parse::<lsp_types::DidOpenTextDocumentParams>(params)?.text_document;
                setups.open(opened.uri, opened.version, opened.text);
            }
            note::DidChangeTextDocument::METHOD => {
                let changed: lsp_types::DidChangeTextDocumentParams = parse(params)?;
                setups.edit(
                    &changed.text_document.uri,
                    changed.text_document.version,
                    changed.content_changes,
                );
            }
            note::DidCloseTextDocument::METHOD => {
                setups.close(&parse::<lsp_types::DidCloseTextDocumentParams>(params)?.text_document.uri)
            }
            note::DidSaveTextDocument::METHOD => {
                let saved = parse::<lsp_types::DidSaveTextDocumentParams>(params)?.text_document.uri;
                uri::to_path(&saved).into_iter().for_each(|path| setups.disk_changed(&path));
            }
            note::DidChangeWatchedFiles::METHOD => {
                let changes = parse::<lsp_types::DidChangeWatchedFilesParams>(params)?.changes;
                changes
                    .iter()
                    .filter_map(|change| uri::to_path(&change.uri))
                    .for_each(|path| setups.disk_changed(&path));
            }
            note::DidChangeWorkspaceFolders::METHOD => {
                let event = parse::<lsp_types::DidChangeWorkspaceFoldersParams>(params)?.event;
                event
                    .removed
                    .iter()
                    .filter_map(|folder| uri::to_path(&folder.uri))
                    .for_each(|root| setups.forget_under(&root));
                event
                    .added
                    .iter()
                    .filter_map(|folder| uri::to_path(&folder.uri))
                    .for_each(|root| setups.discover(&root));
            }
            _ => {}
        }
        Ok(())
    }
}

fn parse<T: serde::de::DeserializeOwned>(params: Value) -> Result<T, Failed> {
    serde_json::from_value(params).map_err(|why| (ErrorCode::InvalidParams, why.to_string()))
}

fn route<R: ask::Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> Result<R::Result, navigation::RenameError>,
) -> Result<Value, Failed> {
    handler(parse(params)?)
        .map(|result| json!(result))
        .map_err(|why| (ErrorCode::RequestFailed, why.to_string()))
}
