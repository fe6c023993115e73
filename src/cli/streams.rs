//! Stdout and stderr. A reader that has gone, as `head` does, is no failure: the command goes on unheard, so it still
//! writes its files and ends with its own exit code.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use tiltyard_project::authoring::Changes;
use tiltyard_report::printable_lines;

static IS_STDOUT_CLOSED: AtomicBool = AtomicBool::new(false);
static IS_STDERR_CLOSED: AtomicBool = AtomicBool::new(false);

struct Stream<W> {
    inner: W,
    is_closed: &'static AtomicBool,
}

impl<W> Stream<W> {
    /// `unheard` is the result once the reader has gone.
    fn attempt<T>(&mut self, unheard: T, action: impl FnOnce(&mut W) -> io::Result<T>) -> io::Result<T> {
        if !self.is_closed.load(Ordering::Relaxed) {
            match action(&mut self.inner) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                    self.is_closed.store(true, Ordering::Relaxed)
                }
                result => return result,
            }
        }
        Ok(unheard)
    }
}

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(bytes.len(), |inner| inner.write_all(bytes).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt((), W::flush)
    }
}

pub fn stdout() -> impl Write {
    let inner: Box<dyn Write> = if io::stdout().is_terminal() {
        Box::new(anstream::stdout())
    } else {
        // Dropping the colours cuts the text into pieces, and stdout would make a system call of each line.
        let whole: Box<dyn Write> = Box::new(BufWriter::new(io::stdout()));
        Box::new(AutoStream::new(whole, AutoStream::choice(&io::stdout())))
    };
    BufWriter::new(Stream { inner, is_closed: &IS_STDOUT_CLOSED })
}

pub fn stderr() -> impl Write {
    Stream { inner: anstream::stderr(), is_closed: &IS_STDERR_CLOSED }
}

/// For a command that would otherwise go on for ever.
pub fn is_unheard() -> bool {
    IS_STDOUT_CLOSED.load(Ordering::Relaxed)
}

/// Prints the bytes of a file as they are. They go round `out`, which drops whatever looks like an escape.
pub fn print_exactly(bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.flush()?;
    let mut stdout = Stream { inner: io::stdout(), is_closed: &IS_STDOUT_CLOSED };
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

/// A patch that is safe to look at on a terminal, and exact anywhere else.
pub fn patch_to_print(changes: &Changes) -> Vec<u8> {
    if io::stdout().is_terminal() { printable_lines(&changes.patch()).into() } else { changes.patch_bytes() }
}
