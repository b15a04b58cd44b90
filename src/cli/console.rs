//! All output: results on stdout; progress, remarks, warnings and errors on stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use console::{Style, Term};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::interrupt::Interrupt;
use crate::files::printable::escape_controls;
use crate::files::{AtPath, FileError};
use crate::judge::Diagnostics;
use crate::progress::Progress;

const BAR: &str = "{msg} [{wide_bar}] {human_pos}/{human_len} {elapsed}";
/// Keeps the clock moving while a slow build or run brings no step.
const BAR_TICK: Duration = Duration::from_millis(250);

pub struct Console {
    quiet: bool,
    bar: ProgressBar,
    interrupt: Interrupt,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template(BAR).expect("the bar's template is valid");
        Self {
            quiet,
            bar: ProgressBar::hidden().with_style(style.progress_chars("=> ")),
            interrupt: Interrupt::listen(),
        }
    }

    /// Writes a result. A reader that has gone, as `head` does, is no failure.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.clear_bar();
        let mut stdout = io::stdout().lock();
        match stdout
            .write_all(text.as_ref())
            .and_then(|()| stdout.flush())
        {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.at(Path::new("<stdout>")),
        }
    }

    pub fn remark(&self, message: impl Display) {
        if !self.quiet {
            self.tell(message, Style::new());
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.tell(format!("warning: {message}"), Style::new().yellow());
    }

    pub fn error(&self, message: impl Display) {
        self.tell(message, Style::new().red());
    }

    pub fn tell_of(&self, diagnostics: &Diagnostics) {
        diagnostics.warnings.iter().for_each(|it| self.warn(it));
        diagnostics.errors.iter().for_each(|it| self.error(it));
    }

    /// For work that leaves something behind if it is cut off before its first step.
    pub fn defer_interrupts(&self) {
        self.interrupt.defer();
    }

    fn tell(&self, message: impl Display, style: Style) {
        self.clear_bar();
        let line = style
            .for_stderr()
            .apply_to(escape_controls(&message.to_string()));
        // With stderr closed there is nowhere left to complain.
        io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
    }

    /// Text comes between phases, so the first word of it ends the bar.
    fn clear_bar(&self) {
        self.bar.disable_steady_tick();
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

impl Progress for Console {
    fn begin(&self, phase: &'static str, steps: u64) {
        self.defer_interrupts();
        if !self.quiet && Term::stderr().is_term() {
            self.clear_bar();
            self.bar.reset();
            self.bar.set_length(steps);
            self.bar.set_message(phase);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(BAR_TICK);
        }
    }

    fn advance(&self, steps: u64) {
        self.bar.inc(steps);
    }

    fn is_interrupted(&self) -> bool {
        self.interrupt.was_received()
    }
}
