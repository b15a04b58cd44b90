//! All output: results on stdout; progress, the log, remarks, warnings and errors on stderr.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use console::{Style, Term};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::interrupt::{Interrupt, InterruptFlag};
use super::messages::ConsoleLine;
use crate::files::{AtPath, FileError};
use crate::lock::locked;
use crate::progress::{Phase, Progress};
use crate::text::{Message, ToMessage};

const BAR_TEMPLATE: &str = "{msg} [{wide_bar}] {human_pos}/{human_len} {elapsed}";
/// How often the progress bar is redrawn, so that its timer keeps moving during a slow build or
/// run.
const BAR_TICK: Duration = Duration::from_millis(250);

/// Owns stdout and stderr. It also shows a job's progress, and notifies the job of Ctrl-C.
pub struct Console {
    quiet: bool,
    /// Whether a progress bar is drawn. It is off under `--verbose`, whose log lines would garble
    /// it.
    shows_bar: bool,
    bar: ProgressBar,
    /// The current phase, and when it began.
    phase: Mutex<Option<(Phase, Instant)>>,
    /// The errors that have been printed so far.
    errors: Mutex<Vec<Message>>,
    interrupt: Interrupt,
}

impl Console {
    pub fn new(quiet: bool, verbose: bool) -> Self {
        if verbose {
            start_log();
        }
        let style =
            ProgressStyle::with_template(BAR_TEMPLATE).expect("the bar's template is valid");
        Self {
            quiet,
            shows_bar: !quiet && !verbose && Term::stderr().is_term(),
            bar: ProgressBar::hidden().with_style(style.progress_chars("=> ")),
            phase: Mutex::default(),
            errors: Mutex::default(),
            interrupt: Interrupt::listen(),
        }
    }

    /// Writes a result to stdout. A closed pipe, as after `head`, is not an error.
    pub fn print(&self, text: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.end_phase();
        // After Ctrl-C, baem waits longer if it is saving results. A pager can block this write
        // forever, so the write must not count as saving.
        self.interrupt.set_saving(false);

        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.at(Path::new("<stdout>")),
        }
    }

    /// Prints information on stderr, unless the user passed `--quiet`.
    pub fn remark(&self, remark: impl ToMessage) {
        if !self.quiet {
            self.write_to_stderr(remark, Style::new());
        }
    }

    pub fn warn(&self, warning: impl ToMessage) {
        self.write_to_stderr(ConsoleLine::Warning(warning.to_message()), Style::new().yellow());
    }

    pub fn warn_of_all(&self, warnings: impl IntoIterator<Item: ToMessage>) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Prints an error, and remembers it so that the command can fail at its end.
    pub fn error(&self, error: impl ToMessage) {
        self.write_to_stderr(&error, Style::new().red());
        locked(&self.errors).push(error.to_message());
    }

    /// Returns the line that the user types in answer, or None if nobody is at a terminal.
    pub fn ask(&self, question: impl ToMessage) -> Option<String> {
        if !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
            return None;
        }
        self.write_to_stderr(question, Style::new().bold());
        io::stdin().lines().next()?.ok()
    }

    /// Returns the errors that have been printed so far.
    pub fn errors(&self) -> Vec<Message> {
        locked(&self.errors).clone()
    }

    /// Makes Ctrl-C wait for cleanup. Work that creates files before its first phase must call
    /// this.
    pub fn defer_interrupts(&self) {
        self.interrupt.defer();
    }

    pub fn interrupts(&self) -> InterruptFlag {
        self.interrupt.flag()
    }

    /// Removes the progress bar, so that text can be printed, and logs how long the phase took.
    pub fn end_phase(&self) {
        self.bar.disable_steady_tick();
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
        if let Some((phase, start)) = locked(&self.phase).take() {
            let seconds = format!("{:.3}", start.elapsed().as_secs_f64());
            log::info!("{}", ConsoleLine::PhaseEnded { phase, seconds });
        }
    }

    fn write_to_stderr(&self, text: impl ToMessage, style: Style) {
        self.end_phase();
        let line = style.for_stderr().apply_to(text.to_message());
        // Ignore a write error, since there is nowhere left to report it.
        io::stderr().write_all(format!("{line}\n").as_bytes()).ok();
    }
}

impl Progress for Console {
    fn begin(&self, phase: Phase, steps: u64) {
        self.defer_interrupts();
        self.interrupt.set_saving(phase.saves_results(steps));

        // Keep the timer running if the phase is unchanged. `gen` begins the same phase again for
        // each group of cases.
        if locked(&self.phase).is_none_or(|(current, _)| current != phase) {
            self.end_phase();
            *locked(&self.phase) = Some((phase, Instant::now()));
        }

        if self.shows_bar {
            self.bar.reset();
            self.bar.set_length(steps);
            self.bar.set_message(phase.to_string());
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

/// Starts the log of `--verbose`. Each line begins with the seconds since the command started.
fn start_log() {
    let start = Instant::now();
    let mut logger = env_logger::Builder::new();
    logger.filter_module(env!("CARGO_CRATE_NAME"), log::LevelFilter::Info);
    logger.format(move |out, line| {
        writeln!(out, "[{:8.3}] {}", start.elapsed().as_secs_f64(), line.args())
    });
    // Ignore failure: a program that calls the library may have installed its own logger.
    logger.try_init().ok();
}
