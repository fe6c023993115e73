//! One connection, with a thread that reads its lines and one that writes them. So no peer can hold up a match.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

/// Each end sends a ping after so long without a word.
const PING: Duration = Duration::from_secs(3);
/// A peer that has said nothing for so long, or heard nothing, is gone.
const SILENCE: Duration = Duration::from_secs(15);
/// The lines that may wait to be written. A peer that falls further behind is cut off.
const BACKLOG: usize = 4096;

pub struct Link {
    stream: TcpStream,
    outbox: SyncSender<Arc<str>>,
}

/// With its line end.
pub fn line_of(message: &impl serde::Serialize) -> Arc<str> {
    (serde_json::to_string(message).unwrap_or_default() + "\n").into()
}

impl Link {
    /// `hear` gets each line, and then `None`; it says whether anybody still listens. A line of more than `most_bytes`
    /// ends the connection.
    pub fn open(
        stream: TcpStream,
        most_bytes: u64,
        hear: impl Fn(Option<Vec<u8>>) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(SILENCE))?;
        stream.set_write_timeout(Some(SILENCE))?;
        let (mut reader, mut writer) = (BufReader::new(stream.try_clone()?), stream.try_clone()?);
        let (outbox, waiting) = sync_channel::<Arc<str>>(BACKLOG);
        std::thread::Builder::new().spawn(move || {
            loop {
                let line = match waiting.recv_timeout(PING) {
                    Ok(line) => line,
                    Err(RecvTimeoutError::Timeout) => "\"ping\"\n".into(),
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                if writer.write_all(line.as_bytes()).is_err() {
                    break;
                }
            }
            writer.shutdown(Shutdown::Both).ok();
        })?;
        std::thread::Builder::new().spawn(move || {
            loop {
                let mut line = Vec::new();
                let is_whole = (&mut reader).take(most_bytes).read_until(b'\n', &mut line).is_ok()
                    && line.ends_with(b"\n");
                if !hear(is_whole.then_some(line)) || !is_whole {
                    break;
                }
            }
        })?;
        Ok(Self { stream, outbox })
    }

    /// Dropping the link closes it once all this has been written.
    pub fn send(&self, lines: Arc<str>) {
        if self.outbox.try_send(lines).is_err() {
            self.cut();
        }
    }

    pub fn cut(&self) {
        self.stream.shutdown(Shutdown::Both).ok();
    }
}
