//! A progress bar, which shows only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tiltyard_study::Progress;

/// It is cleared when it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{bar:40} {msg}: {human_pos}/{human_len} battles, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &str, battles: u64) {
        self.0.reset();
        self.0.set_length(battles);
        self.0.set_message(stage.to_string());
    }

    fn advance(&self, battles: u64) {
        self.0.inc(battles);
    }
}

/// For work of no known length, such as tests that stop when they are sure.
pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn new(message: String) -> Self {
        let style = ProgressStyle::with_template("{spinner} {msg}: {human_pos} battles")
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self(
            ProgressBar::no_length()
                .with_style(style)
                .with_message(tiltyard_report::printable(&message))
                .with_finish(ProgressFinish::AndClear),
        )
    }
}

impl Progress for Spinner {
    fn advance(&self, battles: u64) {
        self.0.inc(battles);
    }
}
