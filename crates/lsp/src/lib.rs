//! The language server, over stdio: one file for each sort of request, on the same checker as `check`.
#![allow(clippy::disallowed_methods, reason = "the language server owns stdin and stdout")]
#![allow(
    clippy::mutable_key_type,
    reason = "the protocol's maps go by URI, whose cache is no part of its hash"
)]

mod actions;
mod completion;
mod cursor;
mod diagnostics;
mod formula;
mod hover;
mod navigation;
mod positions;
mod server;
mod setups;
mod spellings;
mod symbols;
mod tokens;
mod uri;

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, Sender};

use lsp_server::{ErrorCode, Message};
use serde_json::json;
use server::Server;
use tiltyard_compile::dialect::Dialect;
use tiltyard_project::files::Finder;

/// Formulas and JSON nest 500 deep.
const STACK_BYTES: usize = 16 << 20;

enum Event {
    Message(Message),
    /// Something that was no message of the protocol.
    Unreadable,
    Disk(Vec<std::path::PathBuf>),
    Closed,
}

/// Reads every setup as `dialect`, if one is given. Gives whether it was shut down before it exited, as the protocol asks.
pub fn serve(dialect: Option<Dialect>) -> bool {
    let (sender, events) = mpsc::channel();
    let for_disk = sender.clone();
    std::thread::spawn(move || {
        // A length that no memory can hold makes the reader panic.
        std::panic::catch_unwind(|| listen(&sender)).ok();
        sender.send(Event::Closed).ok();
    });
    let work = move || {
        let mut server = Server::new(for_disk, Finder { dialect });
        loop {
            // Whatever is waiting is taken together, so that a burst of keys is checked once and a cancellation is seen in time.
            let batch: Vec<_> = events.recv().into_iter().chain(events.try_iter()).collect();
            if let Some(was_orderly) = server.take(batch) {
                return was_orderly;
            }
        }
    };
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .is_ok_and(|thread| thread.join().unwrap_or(false))
}

fn listen(events: &Sender<Event>) {
    let mut stdin = io::stdin().lock();
    loop {
        let event = match Message::read(&mut stdin) {
            Ok(Some(message)) => Event::Message(message),
            Err(error) if error.kind() == ErrorKind::InvalidData => Event::Unreadable,
            Ok(None) | Err(_) => return,
        };
        events.send(event).ok();
    }
}

/// If the client has gone, so has its end of stdin, and that ends the server.
fn send(message: impl Into<Message>) {
    message.into().write(&mut io::stdout().lock()).ok();
}

/// The library has no response without an id.
fn send_parse_error() {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": "this is not a JSON-RPC message" });
    let (text, mut out) =
        (json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string(), io::stdout().lock());
    write!(out, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| out.flush()).ok();
}
