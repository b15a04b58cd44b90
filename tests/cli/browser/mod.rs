//! Opens pages in headless Chromium and Firefox, and acts on them as a reader would.

mod chromium;
mod firefox;

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::processes::wait_for;

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub width: u32,
    pub runs_scripts: bool,
    pub is_dark: bool,
}

impl Screen {
    pub const DESKTOP: Self = Self { width: 1280, runs_scripts: true, is_dark: false };
    pub const PHONE: Self = Self { width: 360, ..Self::DESKTOP };
    /// Both widths, with and without scripts.
    pub const ALL: [Self; 4] = [
        Self::DESKTOP,
        Self::PHONE,
        Self::DESKTOP.without_scripts(),
        Self::PHONE.without_scripts(),
    ];

    pub const fn without_scripts(self) -> Self {
        Self { runs_scripts: false, ..self }
    }
}

/// A key of the keyboard. Each variant but `Character` is named as in `KeyboardEvent.key`.
#[derive(Debug, Clone, Copy)]
pub enum Key {
    Character(char),
    Enter,
    Escape,
    Home,
    End,
    ArrowLeft,
    ArrowRight,
}

/// The operations that each browser implements with its own remote-control protocol.
trait Driver {
    fn set_screen(&mut self, screen: Screen);
    /// Opens `url`, and waits until it has loaded.
    fn navigate(&mut self, url: &str);
    /// Evaluates a JavaScript expression, even where the page's own scripts are off.
    fn eval(&mut self, expression: &str) -> Value;
    fn click_point(&mut self, x: i64, y: i64);
    fn press(&mut self, key: Key);
    /// Prints the page on A4, and returns the PDF in base64.
    fn print_to_pdf(&mut self) -> Value;
    /// Returns the errors, warnings and requests that pages have caused since the last call.
    fn take_complaints(&mut self) -> Vec<String>;
}

pub struct Browser(Box<dyn Driver>);

impl Browser {
    pub fn chromium() -> Self {
        Self(Box::new(chromium::Chromium::start()))
    }

    pub fn firefox() -> Self {
        Self(Box::new(firefox::Firefox::start()))
    }

    /// Starts Chromium, and opens `page` on a desktop screen.
    pub fn open(page: &Path) -> Self {
        let mut browser = Self::chromium();
        browser.visit(page, Screen::DESKTOP);
        browser
    }

    /// Loads a page afresh. Its path may end with a fragment, as in `report.html#solver=a`.
    pub fn visit(&mut self, page: &Path, screen: Screen) {
        self.0.navigate("about:blank");
        self.0.set_screen(screen);
        self.0.navigate(&format!("file://{}", page.display()));
        assert_eq!(self.eval("innerWidth"), screen.width);
        let has_run_scripts = self.eval("document.documentElement.className == 'scripted'");
        assert_eq!(has_run_scripts, screen.runs_scripts);
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        self.0.eval(expression)
    }

    pub fn wait_until(&mut self, condition: &str) {
        wait_for(|| self.eval(condition) == true);
    }

    /// Evaluates `expression` for each visible element that `selector` finds. The expression refers
    /// to the element as `element`.
    pub fn each(&mut self, selector: &str, expression: &str) -> Vec<String> {
        let script = format!(
            "[...document.querySelectorAll({selector:?})]
                .filter(element => element.checkVisibility())
                .map(element => String({expression}))"
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    /// Returns the text of each visible element that `selector` finds.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        self.each(selector, "element.textContent")
    }

    pub fn click(&mut self, selector: &str) {
        self.click_at(selector, 0.5, 0.5);
    }

    /// Clicks with the mouse. `across` and `down` are fractions of the element's width and height.
    pub fn click_at(&mut self, selector: &str, across: f64, down: f64) {
        let point = self.eval(&format!(
            "(element => {{
                element.scrollIntoView({{ block: 'center' }});
                const box = element.getClientRects()[0];
                return [box.x + {across} * box.width, box.y + {down} * box.height].map(Math.round);
            }})(document.querySelector({selector:?}))"
        ));
        self.0.click_point(point[0].as_i64().unwrap(), point[1].as_i64().unwrap());
    }

    pub fn press(&mut self, key: Key) {
        self.0.press(key);
    }

    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press(Key::Character(character));
        }
    }

    /// Prints the page, and returns the text on each sheet without any white space, since a line
    /// may break anywhere. This needs `pdftotext`.
    pub fn printed_sheets(&mut self) -> Vec<String> {
        let pdf = BASE64_STANDARD.decode(self.0.print_to_pdf().as_str().unwrap()).unwrap();
        let mut command = assert_cmd::Command::new("pdftotext");
        let converted = command.args(["-raw", "-", "-"]).write_stdin(pdf).assert().success();
        let text = String::from_utf8_lossy(&converted.get_output().stdout);
        text.split_terminator('\u{c}').map(|sheet| sheet.split_whitespace().collect()).collect()
    }

    /// Asserts that neither the page nor its table needs to be scrolled sideways.
    #[track_caller]
    pub fn assert_fits_width(&mut self) {
        let overflows = self.each("html, .scroll", "element.scrollWidth - element.clientWidth");
        assert!(overflows.iter().all(|pixels| pixels == "0"), "{overflows:?}");
    }

    /// Asserts that no page so far has raised an error, opened a dialog or requested anything.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        assert_eq!(self.0.take_complaints(), [""; 0]);
    }
}
