//! Questions and answers, a line at a time, so that a pipe can play as well as a person.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use tiltyard_report::{printable, short};

use crate::cli::streams;

const MAX_LINE_BYTES: u64 = 4096;

pub struct Console<'a> {
    pub out: &'a mut dyn Write,
}

impl<'a> Console<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out }
    }

    /// `None` at the end of the input or of the output, or if the answer is to quit.
    pub fn ask(&mut self) -> io::Result<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        if streams::is_unheard() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_string();
        // A terminal has shown what was typed.
        if bytes.is_empty() || !io::stdin().is_terminal() {
            writeln!(self.out, "{}", printable(&line))?;
        }
        let quits =
            bytes.is_empty() || ["q", "quit", "exit"].iter().any(|word| word.eq_ignore_ascii_case(&line));
        Ok((!quits).then_some(line))
    }

    pub fn offer(&mut self, title: &str, options: &[String]) -> io::Result<()> {
        writeln!(self.out, "\n{}", printable(title))?;
        let mut numbered = options.iter().zip(1..);
        numbered.try_for_each(|(option, number)| writeln!(self.out, "{number:>3}  {}", short(option)))
    }

    pub fn choose(&mut self, title: &str, options: &[String]) -> io::Result<Option<usize>> {
        self.offer(title, options)?;
        while let Some(line) = self.ask()? {
            if let Some(at) = pick(options, &line) {
                return Ok(Some(at));
            }
            writeln!(self.out, "Type a number from 1 to {}, or `quit`.", options.len())?;
        }
        Ok(None)
    }
}

/// By number or by name; an empty line takes the first.
pub fn pick(options: &[String], line: &str) -> Option<usize> {
    let by_name = || options.iter().position(|option| option.to_lowercase() == line.to_lowercase());
    let by_number = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    by_number.filter(|&at| at < options.len()).or_else(by_name).or(line.is_empty().then_some(0))
}
