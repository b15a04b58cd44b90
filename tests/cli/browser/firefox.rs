//! Drives headless Firefox through Marionette, its protocol of JSON messages on a loopback port.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Driver, Key, Screen};
use crate::processes::{Started, wait_for};

/// Firefox picks a free port for Marionette. It is offline and resolves no host name, so even its
/// background services cannot reach the network.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("dom.ipc.processPrelaunch.enabled", false);
"#;
/// `--remote-allow-system-access` lets a test change the preferences and the size of the tab.
const FLAGS: [&str; 5] =
    ["--headless", "--offline", "--no-remote", "--marionette", "--remote-allow-system-access"];

pub struct Firefox {
    connection: BufReader<TcpStream>,
    process: Started,
    _profile: TempDir,
}

impl Firefox {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let program = which::which("firefox-esr").or_else(|_| which::which("firefox")).unwrap();
        let mut command = Command::new(program);
        command.args(FLAGS).arg("--profile").arg(profile.path()).env("HOME", profile.path());
        let mut process = Started::quietly(command.env("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1"));

        let port_file = profile.path().join("MarionetteActivePort");
        let port = || fs::read_to_string(&port_file).ok()?.trim().parse::<u16>().ok();
        wait_for(|| {
            assert_eq!(process.0.try_wait().unwrap(), None, "Firefox has ended");
            port().is_some()
        });
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port().unwrap())).unwrap();

        let mut browser = Self { connection: BufReader::new(stream), process, _profile: profile };
        let _greeting = browser.receive();
        browser.call("WebDriver:NewSession", json!({}));
        browser
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(command, &parameters);
        let [_kind, _id, error, mut result]: [Value; 4] =
            serde_json::from_value(self.receive()).unwrap();
        assert!(error.is_null(), "{command} {parameters}: {error}");
        result["value"].take()
    }

    /// Sends a command. A message consists of the length of its JSON, a colon, and the JSON.
    fn send(&mut self, command: &str, parameters: &Value) {
        let request = json!([0, 1, command, parameters]).to_string();
        let message = format!("{}:{request}", request.len());
        self.connection.get_mut().write_all(message.as_bytes()).ok();
    }

    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.connection.read_until(b':', &mut length).unwrap();
        assert_eq!(length.pop(), Some(b':'), "Firefox has ended");
        let mut message = vec![0; str::from_utf8(&length).unwrap().parse().unwrap()];
        self.connection.read_exact(&mut message).unwrap();
        serde_json::from_slice(&message).unwrap()
    }

    fn execute(&mut self, script: &str) -> Value {
        self.call("WebDriver:ExecuteScript", json!({ "script": script, "args": [] }))
    }

    /// Runs a script in Firefox's own window, instead of in the page.
    fn execute_in_window(&mut self, script: &str) -> Value {
        self.call("Marionette:SetContext", json!({ "value": "chrome" }));
        let result = self.execute(script);
        self.call("Marionette:SetContext", json!({ "value": "content" }));
        result
    }

    /// Performs the actions of one input device, which is `key` or `pointer`.
    fn perform(&mut self, device: &str, actions: Value) {
        let source = json!({ "type": device, "id": device, "actions": actions });
        self.call("WebDriver:PerformActions", json!({ "actions": [source] }));
    }
}

impl Driver for Firefox {
    fn set_screen(&mut self, Screen { width, runs_scripts, is_dark }: Screen) {
        let scheme = if is_dark { 0 } else { 1 };
        // A window cannot be as narrow as a phone, so this sets the width of the tab within it.
        self.execute_in_window(&format!(
            "Services.prefs.setBoolPref('javascript.enabled', {runs_scripts});
            Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', {scheme});
            Object.assign(gBrowser.selectedBrowser.style, {{ minWidth: '{width}px', maxWidth: '{width}px' }});"
        ));
    }

    fn navigate(&mut self, url: &str) {
        self.call("WebDriver:Navigate", json!({ "url": url }));
    }

    fn eval(&mut self, expression: &str) -> Value {
        self.execute(&format!("return ({expression});"))
    }

    fn click_point(&mut self, x: i64, y: i64) {
        let actions = json!([
            { "type": "pointerMove", "x": x, "y": y },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerUp", "button": 0 },
        ]);
        self.perform("pointer", actions);
    }

    fn press(&mut self, key: Key) {
        // WebDriver writes the special keys as characters of Unicode's private area.
        let value = match key {
            Key::Character(character) => character,
            Key::Enter => '\u{E006}',
            Key::Escape => '\u{E00C}',
            Key::End => '\u{E010}',
            Key::Home => '\u{E011}',
            Key::ArrowLeft => '\u{E012}',
            Key::ArrowRight => '\u{E014}',
        };
        let actions = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": value }));
        self.perform("key", json!(actions));
    }

    fn print_to_pdf(&mut self) -> Value {
        let a4_in_centimetres = json!({ "width": 21.0, "height": 29.7 });
        self.call("WebDriver:Print", json!({ "page": a4_in_centimetres, "shrinkToFit": false }))
    }

    /// Reading the console is enough, since the page's security policy logs any network request
    /// there as an error. Dialogs need no check, since an open one makes the next command fail.
    fn take_complaints(&mut self) -> Vec<String> {
        let messages = self.execute_in_window(
            "const ofPages = Services.console.getMessageArray().filter(entry =>
                entry instanceof Ci.nsIScriptError && entry.sourceName.startsWith('file:'));
            Services.console.reset();
            return ofPages.map(entry => entry.message);",
        );
        serde_json::from_value(messages).unwrap()
    }
}

impl Drop for Firefox {
    /// Asks the browser to close, so that its child processes end before its profile is removed.
    fn drop(&mut self) {
        self.send("Marionette:Quit", &json!({ "flags": ["eForceQuit"] }));
        self.process.0.wait().ok();
    }
}
